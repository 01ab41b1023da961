// Who is at the other end of a message, and what the message is.
#include "sequences/diagram.hpp"
#include "structure/data.hpp"

namespace archec::xmi {
namespace {

const Element* lifeline_at(const Element* end) { return end != nullptr ? end->one("covered") : nullptr; }

const Element* type_of(const Element& lifeline) {
  return lifeline.one("represents") != nullptr ? lifeline.one("represents")->one("type") : nullptr;
}

/// A gate with no name goes by its message.
std::string name_of_gate(const Scene& scene, const Element& gate) {
  const Element* message = scene.message_at(&gate);
  if (!gate.name.empty() || message == nullptr) return gate.name;
  return message->one("signature") != nullptr ? message->one("signature")->name : message->name;
}

/// The latest call that went the other way.
const Element* call_before(const Element& reply) {
  const Element* found = nullptr;
  for (const Element* earlier : reply.parent->all("message")) {
    if (earlier == &reply) break;
    if (earlier->value("messageSort") != "reply" && !earlier->value("messageSort").starts_with("asynch") &&
        lifeline_at(earlier->one("sendEvent")) == lifeline_at(reply.one("receiveEvent")) &&
        lifeline_at(earlier->one("receiveEvent")) == lifeline_at(reply.one("sendEvent")))
      found = earlier;
  }
  return found;
}

} // namespace

Scene::Scene(const Element& interaction) : interaction_(interaction) {
  for (const Element* message : interaction.all("message"))
    for (const char* role : {"sendEvent", "receiveEvent"})
      if (const Element* end = message->one(role)) messages_.emplace(end, message);
}

Scene::Scene(const Element& use, const Scene& outer) : Scene(*use.one("refersTo")) {
  use_ = &use;
  outer_ = &outer;
}

bool Scene::lies_in(const Element& interaction) const {
  return &interaction_ == &interaction || (outer_ != nullptr && outer_->lies_in(interaction));
}

/// Two lifelines are one if they stand for the same property; or else if they alone share a name, or a type.
const Element* Scene::outermost(const Element* lifeline) const {
  if (lifeline == nullptr || lifeline->parent != &interaction_) return nullptr;
  if (outer_ == nullptr) return lifeline;
  std::array<Elements, 3> alike;
  for (const Element* other : outer_->interaction_.all("lifeline")) {
    const Element* property = other->one("represents");
    if (property != nullptr && property == lifeline->one("represents")) alike[0].push_back(other);
    if (name_of_lifeline(*other) == name_of_lifeline(*lifeline)) alike[1].push_back(other);
    if (type_of(*other) != nullptr && type_of(*other) == type_of(*lifeline)) alike[2].push_back(other);
  }
  for (const Elements& candidates : alike)
    if (candidates.size() == 1) return outer_->outermost(candidates.front());
  return nullptr;
}

const Element* Scene::message_at(const Element* end) const {
  const auto found = messages_.find(end);
  return found == messages_.end() ? nullptr : found->second;
}

Scene::Counterpart Scene::beyond(Translation& t, const Element& message, bool sends) const {
  const Element* end = message.one(sends ? "receiveEvent" : "sendEvent");
  const auto through = [&](const Scene& other, const Elements& gates) -> Counterpart {
    const Nested nested(t, *end);
    for (const Element* gate : gates) {
      const Element* onward = other.message_at(gate);
      if (onward == nullptr || name_of_gate(other, *gate) != name_of_gate(*this, *end) ||
          onward->one(sends ? "sendEvent" : "receiveEvent") != gate)
        continue;
      t.ledger.take(*end);
      t.ledger.take(*onward);
      const Counterpart found = other.beyond(t, *onward, sends);
      return {found.lifeline, sends ? &message : found.message};
    }
    return {nullptr, &message};
  };
  if (end == nullptr || !end->is("Gate") || end->parent == nullptr) return {outermost(lifeline_at(end)), &message};
  t.ledger.excuse(*end, "no gate on its other side matches it: its message passes to or from the world outside");
  if (end->role == "formalGate" && use_ != nullptr) return through(*outer_, use_->all("actualGate"));
  if (end->role == "formalGate") t.ledger.take(*end);
  if (end->role == "cfragmentGate") return through(*this, end->parent->all("cfragmentGate"));
  const Element* used = end->parent->one("refersTo");
  if (used == nullptr || lies_in(*used)) return {nullptr, &message};
  return through(Scene(*end->parent, *this), used->all("formalGate"));
}

std::string name_of_lifeline(const Element& lifeline) {
  for (const Element* source : {&lifeline, lifeline.one("represents"), type_of(lifeline)})
    if (source != nullptr && !source->external && !spelt(source->name).empty()) return spelt(source->name);
  return "lifeline";
}

Name message_for(Translation& t, const Element& message) {
  const bool is_reply = message.value("messageSort") == "reply";
  const std::string name = spelt(message.name.substr(0, message.name.find('(')));
  const Element* call = is_reply && name.empty() && message.all("signature").empty() ? call_before(message) : nullptr;
  const Element* signature = (call != nullptr ? *call : message).one("signature");
  if (signature != nullptr && signature->is({"Signal", "Operation"}))
    return is_reply && signature->is("Operation") ? reply_of(t, *signature) : message_of(t, *signature);
  if (call != nullptr) return message_called(t, {message_for(t, *call).text + "_reply", message.where});
  if (!name.empty()) return message_called(t, {name, message.where});
  const Elements& all = message.parent->all("message");
  const std::string number = std::to_string(std::ranges::find(all, &message) - all.begin() + 1);
  return message_called(t, {(is_reply ? "reply_" : "message_") + number, message.where});
}

} // namespace archec::xmi

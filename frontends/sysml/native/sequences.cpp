#include "native/sequences.hpp"

#include "native/ordering.hpp"

namespace archec::sysml {
namespace {

using Kind = model::Interaction::Kind;

class Sequence {
public:
  Sequence(Translation& t, Data& data, const Element& owner)
      : t_(t), data_(data), root_(t.frames.make(owner, nullptr)) {}

  /// Throws Unfit, and then has added no component.
  void add(const Element& named_after) {
    gather(root_);
    for (const Frame* message : messages_) t_.attempt(*message->element, [&] { add_message(*message); });
    if (lifelines_.empty()) return;
    for (const Frame* event : events_) add_other_event(*event);
    for (const Frame* member : ordered_) add_order(*member);
    ordering_.close();
    for (Lifeline& lifeline : lifelines_) lifeline.component.protocol = ordering_.protocol(lifeline.events);

    system_.name = t_.systems.claim(named_after);
    system_.doc = text_of(named_after).text;
    for (Lifeline& lifeline : lifelines_) {
      lifeline.component.name =
          t_.components.claim({system_.name.text + "_" + lifeline.name.text, lifeline.name.where});
      system_.parts.push_back({.name = lifeline.name, .component = lifeline.component.name});
      t_.file.components.push_back(std::move(lifeline.component));
    }
    t_.file.systems.push_back(std::move(system_));
    t_.ledger.carry(named_after);
    t_.ledger.carry(*root_.element);
  }

private:
  struct Lifeline {
    const Frame* part = nullptr;
    Name name;
    model::Component component;
    std::vector<std::size_t> events;
  };

  void gather(const Frame& frame) {
    for (const Frame* around = frame.outer; around != nullptr; around = around->outer)
      if (around->element == frame.element) return;
    const Deeper deeper(depth_, frame.element->name.where);
    for (const Frame* member : t_.frames.members(frame)) {
      const Element& element = *member->element;
      if (element.kind == "message" && &frame == &root_) messages_.push_back(member);
      if (element.role == "event") events_.push_back(member);
      if (element.kind == "succession" || element.has("then")) ordered_.push_back(member);
      if (element.is_usage({"part", "port", "actor"})) gather(*member);
    }
  }

  /// `from a.sent to b.got`, or else the events that say `event m.sourceEvent` and `event m.targetEvent`.
  const Frame& end_of(const Frame& message, std::size_t which) {
    const std::vector<const Term*> ends = ends_of(*message.element);
    const Frame* found = ends.size() == 2 ? t_.frames.find(*ends[which], site_of(message)) : nullptr;
    for (const Frame* event : events_) {
      const std::vector<Term>& paths = event->element->referenced;
      if (!paths.empty() && paths[0].kind == Term::Kind::Member &&
          paths[0].text == (which == 0 ? "sourceEvent" : "targetEvent") &&
          t_.frames.find(paths[0].operands[0], site_of(*event)) == &message)
        found = event;
    }
    if (t_.frames.part_of(found) == nullptr) throw Unfit{"one of its ends is on no part"};
    return *found;
  }

  Lifeline& lifeline_of(const Frame& end) {
    const Frame* part = t_.frames.part_of(&end);
    for (const Frame* step = &end; step != nullptr; step = step->outer) t_.carry(*step->element);
    const auto known = std::ranges::find(lifelines_, part, &Lifeline::part);
    return known != lifelines_.end() ? *known : lifelines_.emplace_back(Lifeline{part, names_.claim(*part->element)});
  }

  std::size_t add_event(Lifeline& lifeline, Kind kind, const Name& name, std::initializer_list<const Frame*> known_as) {
    const std::size_t event = lifeline.events.emplace_back(ordering_.add({kind, name.where, name}));
    for (const Frame* frame : known_as) numbers_[frame].push_back(event);
    return event;
  }

  /// False if the port was there already.
  static bool pass(Lifeline& lifeline, const Name& port, model::Direction direction, const Name& message) {
    std::vector<model::Port>& ports = lifeline.component.ports;
    const auto known = std::ranges::find(ports, port.text, [](const model::Port& it) { return it.name.text; });
    const bool is_new = known == ports.end();
    model::Port& own = is_new ? ports.emplace_back(model::Port{.name = port, .direction = direction}) : *known;
    std::vector<Name>& listed = direction == model::Direction::Out ? own.sends : own.receives;
    if (std::ranges::count(listed, message.text, &Name::text) == 0) listed.push_back(message);
    return is_new;
  }

  void add_message(const Frame& message) {
    const Element* payload = child_of(*message.element, "payload");
    const Location where = message.element->span.where;
    const Frame& source = end_of(message, 0);
    const Frame& target = end_of(message, 1);
    const Name name{data_.signal_of(payload != nullptr ? *payload : *message.element).name.text, where};
    Lifeline& sender = lifeline_of(source);
    Lifeline& receiver = lifeline_of(target);
    t_.ledger.carry_all(*message.element);
    if (&sender == &receiver) {
      add_event(sender, Kind::Internal, name, {&message, &source, &target});
      return;
    }
    const Name out{"to_" + receiver.name.text, where};
    const Name in{"from_" + sender.name.text, where};
    pass(receiver, in, model::Direction::In, name);
    if (pass(sender, out, model::Direction::Out, name))
      system_.links.push_back(
          {.item = model::Link{where, member(named(sender.name), out), member(named(receiver.name), in)}});
    const std::size_t sent = add_event(sender, Kind::Send, {out.text + "." + name.text, where}, {&message, &source});
    ordering_.put_before(sent,
                         add_event(receiver, Kind::Receive, {in.text + "." + name.text, where}, {&message, &target}));
  }

  void add_other_event(const Frame& event) {
    const auto lifeline = std::ranges::find(lifelines_, t_.frames.part_of(&event), &Lifeline::part);
    if (numbers_.contains(&event)) return;
    if (lifeline != lifelines_.end())
      add_event(lifeline_of(event), Kind::Internal, Namer::name_for(*event.element), {&event});
    else // It can still order others.
      numbers_[&event].push_back(ordering_.add({}));
  }

  void add_order(const Frame& member) {
    const Element& element = *member.element;
    const Element* before = element.source ? nullptr : predecessor_of(element);
    if (before != nullptr) before = t_.names.counterpart(*member.outer->element, *before);
    const Frame* first = element.source      ? t_.frames.find(*element.source, site_of(member))
                         : before != nullptr ? &t_.frames.make(*before, member.outer)
                                             : nullptr;
    const Frame* second =
        element.kind == "succession" && element.target ? t_.frames.find(*element.target, site_of(member)) : &member;
    if (!numbers_.contains(first) || !numbers_.contains(second) || element.guard) {
      if (numbers_.contains(first) || numbers_.contains(second))
        t_.ledger.skip("order in a sequence", {element.name.text, element.span.where},
                       "it has a guard, or one end is no event or message");
      return;
    }
    for (const std::size_t earlier : numbers_[first])
      for (const std::size_t later : numbers_[second])
        if (earlier != later) ordering_.put_before(earlier, later);
    t_.ledger.carry(element);
  }

  Translation& t_;
  Data& data_;
  const Frame& root_;
  std::vector<const Frame*> messages_;
  std::vector<const Frame*> events_;
  std::vector<const Frame*> ordered_; ///< Successions, and what starts with `then`.
  std::map<const Frame*, std::vector<std::size_t>> numbers_;
  std::deque<Lifeline> lifelines_;
  Ordering ordering_;
  Namer names_;
  model::Component system_;
  int depth_ = 0;
};

} // namespace

void add_sequences(Translation& t, Data& data) {
  std::set<const Element*> owners;
  for (const Element* message : t.all({"message"})) {
    const Element& owner = *message->owner;
    if (message->is_definition() || !owners.insert(&owner).second) continue;
    const bool is_scene =
        owner.owner != nullptr && owner.owner->kind == "occurrence" && child_of(*owner.owner, "message") == nullptr;
    try {
      Sequence(t, data, owner).add(is_scene ? *owner.owner : owner);
    } catch (const Unfit& unfit) {
      t.ledger.skip("sequence", Namer::name_for(owner), unfit.why);
    }
  }
}

} // namespace archec::sysml

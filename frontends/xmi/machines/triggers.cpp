// Signals, calls, times, changes, and a state's completion.
#include "machines/machine.hpp"

#include "code/code.hpp"
#include "structure/data.hpp"

namespace archec::xmi {
namespace {

using Trigger = model::Trigger;

model::Action raising(const Name& event) { return perform({"raise", event.where}, {named(event)}); }

/// Enterprise Architect may give only the trigger's name.
std::vector<Name> messages_for(Translation& t, const Element& trigger, const Element* event) {
  if (event != nullptr && !event->is({"SignalEvent", "CallEvent", "ReceiveSignalEvent", "ReceiveOperationEvent"}))
    return {};
  for (const char* role : {"signal", "operation"})
    if (const Element* signature = event != nullptr ? event->one(role) : nullptr) return messages_of(t, *signature);
  const std::string name = spelt(trigger.name, event != nullptr ? spelt(event->name) : "");
  if (name.empty() || trigger.external) return {};
  return {message_called(t, {name, trigger.where})};
}

void add_names(const Elements& elements, std::set<std::string>& names) {
  for (const Element* element : elements) names.insert(spelt(element->name));
}

void add_fields(const Element& trigger, std::set<std::string>& fields) {
  const Element* event = trigger.one("event");
  if (event == nullptr) return;
  for (const Element* operation : event->all("operation")) add_names(operation->all("ownedParameter"), fields);
  for (const Element* signal : event->all("signal")) add_names(attributes_of(*signal), fields);
}

} // namespace

/// The triggers are those of all the transitions that lead to it through pseudostates.
Scope Machine::scope_of(const Edge& edge) const {
  Scope scope;
  std::set<const Vertex*> seen;
  for (std::vector<const Edge*> open{&edge}; !open.empty();) {
    const Edge& way = *open.back();
    open.pop_back();
    for (const Element* trigger : way.element->all("trigger")) add_fields(*trigger, scope.fields);
    if (!way.source->is_state() && seen.insert(way.source).second) append(open, way.source->incoming);
  }
  for (const Element* effect : edge.element->all("effect")) add_names(effect->all("ownedParameter"), scope.fields);
  if (scope.fields.empty()) return scope;
  for (const Block* layer = &block_; layer != nullptr; layer = layer->base)
    for (const auto* values : {&layer->made.variables, &layer->made.parameters})
      for (const model::Variable& value : *values) scope.attributes.insert(value.name.text);
  return scope;
}

std::vector<Trigger> Machine::triggers_of(const Element& transition, Vertex& source) {
  std::vector<Trigger> triggers;
  for (const Element* trigger : transition.all("trigger")) {
    const Element* event = trigger->one("event");
    t_.ledger.take(*trigger);
    if (event != nullptr) t_.ledger.take_whole(*event);
    if (const std::vector<Name> messages = messages_for(t_, *trigger, event); !messages.empty()) {
      for (const Name& message : messages) add_message_triggers(*trigger, message, triggers);
    } else if (event != nullptr && event->is("ChangeEvent")) {
      triggers.push_back(change_trigger(*event, source));
    } else if (event == nullptr || !event->is("TimeEvent")) {
      triggers.push_back(unknown_trigger(*trigger, "it names no signal, call, time or change in this file"));
    } else if (event->value("isRelative") != "true") {
      triggers.push_back(unknown_trigger(*trigger, "its time event is not marked as relative"));
    } else if (std::optional<Expr> delay =
                   duration_of(t_, event->one("when") != nullptr ? *event->one("when") : *event)) {
      triggers.push_back({.kind = Trigger::Kind::After, .delay = std::move(delay)});
    } else {
      triggers.push_back(unknown_trigger(*trigger, "its time is no duration such as `20 ms`"));
    }
  }
  return triggers;
}

/// UML lets a message reach a block without a port. Without one here, nothing could ever take the transition.
void Machine::add_message_triggers(const Element& trigger, const Name& message, std::vector<Trigger>& triggers) {
  Members& members = block_.members;
  const auto add = [&](const std::string& name) { triggers.push_back({Trigger::Kind::On, {name, trigger.where}}); };
  const std::size_t before = triggers.size();
  for (const Element* port : trigger.all("port"))
    if (const auto known = members.port_for.find(port); known != members.port_for.end())
      add(members.ports[known->second].name + "." + message.text);
    else
      t_.ledger.loosen("port of a trigger", trigger, "its block has no such port: the message may come at any");
  if (triggers.size() > before) return;

  const auto receives = [&](const KnownPort& port) {
    return port.can_receive(message.text) && (!members.direct_port || &port != &members.ports[*members.direct_port]);
  };
  if (std::ranges::none_of(members.ports, receives)) {
    if (!signal_port_) {
      signal_port_ = block_.made.ports.size();
      members.ports.push_back({members.names.unique("signals"), model::Direction::In});
      block_.made.ports.push_back({.name = {members.ports.back().name, block_.machine->where},
                                   .doc = "Added for the triggers that no other port receives."});
    }
    members.ports.back().traffic.receives.push_back(message);
    block_.made.ports[*signal_port_].receives.push_back(message);
  }
  if (std::ranges::count(members.ports, message.text, &KnownPort::name) == 0) return add(message.text);
  for (const KnownPort& port : members.ports) // The bare name would be ambiguous.
    if (port.can_receive(message.text)) add(port.name + "." + message.text);
}

/// It happens when its condition turns true, and not while that stays so.
Trigger Machine::change_trigger(const Element& event, Vertex& source) {
  if (const auto known = changes_.find({&source, &event}); known != changes_.end())
    return {Trigger::Kind::On, known->second};
  const Element* written = event.one("changeExpression");
  const std::optional<Expr> condition = written != nullptr ? expression_of(t_, *written) : std::nullopt;
  if (!condition) return unknown_trigger(event, "its condition is no expression over its block's attributes");
  const std::string text = spelt(code_of(*written).text);
  const Name change = changes_[{&source, &event}] = new_event("(when " + text + ")", event.where);
  const Name was = new_variable("(was " + text + ")", "bool", written->where);
  source.made.entry.push_back(assign(was, *condition));
  transitions_.push_back({.where = event.where,
                          .doc = "Watches for a change.",
                          .source = reference(source, event.where),
                          .guard = operate(Op::NotEqual, *condition, named(was)),
                          .preempts = true,
                          .effect = {assign(was, *condition), only_if(named(was), {raising(change)})}});
  return {Trigger::Kind::On, change};
}

/// A proof then covers each moment at which the real trigger might come.
Trigger Machine::unknown_trigger(const Element& trigger, const std::string& why) {
  t_.ledger.loosen("Trigger", trigger, why + ": the transition is `maybe`, so it is taken at any time or never");
  return {Trigger::Kind::Maybe};
}

/// UML tries a transition with no trigger once, when its state completes. Arche would go on trying, which is the same
/// only if the first try is sure to leave.
Departure Machine::on_completion(Vertex& state, const std::vector<const Edge*>& ways) {
  Departure departure{&state, ways.front()->element->where};
  std::vector<Expr> finals = regions_are_final(state, departure.where);
  if (state.element->one("doActivity") != nullptr) {
    departure.triggers = {{Trigger::Kind::Sometime}};
    for (Expr& condition : finals) departure.conditions.push_back({std::move(condition)});
    return departure;
  }
  const auto stays = [](const Edge* edge) { return edge->element->value("kind") == "internal"; };
  if (state.children.empty() && always_leads_on(ways) && std::ranges::none_of(ways, stays)) return departure;

  const Name event = new_event("(" + state.made.name.text + " completes)", departure.where);
  departure.triggers = {{Trigger::Kind::On, event}};
  if (state.children.empty()) state.made.entry.push_back(raising(event));
  for (const Vertex* region : state.children)
    for (Vertex* inner : region->children)
      if (inner->kind == Vertex::Kind::Final)
        inner->made.entry.push_back(finals.size() == 1 ? raising(event)
                                                       : only_if(*joined(Op::And, finals), {raising(event)}));
  return departure;
}

std::vector<Expr> Machine::regions_are_final(const Vertex& state, Location where) const {
  std::vector<Expr> conditions;
  for (const Vertex* region : state.children) {
    std::vector<Expr> finals;
    for (const Vertex* inner : region->children)
      if (inner->kind == Vertex::Kind::Final) finals.push_back(is_active(*inner, where));
    conditions.push_back(joined(Op::Or, std::move(finals)).value_or(truth(false, where)));
  }
  return conditions;
}

Name Machine::new_event(const std::string& name, Location where) {
  return block_.made.events.emplace_back(block_.members.names.unique(name), where);
}

} // namespace archec::xmi

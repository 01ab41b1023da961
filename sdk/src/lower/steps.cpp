// A component's steps: one for its start, and one for each message, timer and spontaneous transition.
#include "lower/refusal.hpp"
#include "lower/transitions.hpp"

namespace archec::lower {
namespace {

using Role = Procedure::Role;
using Kind = sys::Trigger::Kind;

std::string name_of(const sys::Machine& machine, const sys::Transition& transition) {
  std::string name = machine.states[transition.source].path;
  if (transition.from_any) name += name.empty() ? "*" : ".*";
  if (transition.target) name += " -> " + machine.states[transition.target].path;
  return transition.trigger.text.empty() ? name : name + " " + transition.trigger.text;
}

std::vector<Transition> transitions_of(const sys::Machine& machine) {
  std::map<std::string, std::size_t> namesakes;
  for (const sys::Transition& transition : machine.transitions) ++namesakes[name_of(machine, transition)];
  std::vector<Transition> all;
  Names names;
  for (const sys::TransitionId id : machine.transitions.ids()) {
    const sys::Transition& transition = machine.transitions[id];
    const std::string name = name_of(machine, transition);
    all.push_back({names.unique(namesakes[name] > 1 ? name + text_of(transition.guard) : name),
                   transition.where,
                   id,
                   {},
                   transition.trigger.kind});
  }
  return all;
}

class Steps {
public:
  explicit Steps(Inside& inside)
      : inside_(inside), written_(inside.written), made_(inside.made), states_(inside), transitions_(inside, states_) {}

  void lower() {
    for (const sys::FunctionId id : written_.functions.ids())
      made_.functions.push_back(takes_sequence(inside_.types, written_.functions[id])
                                    ? ProcedureId()
                                    : function_in(inside_, written_.functions[id], id.index(), {}));
    if (written_.protocol && inside_.machine.states.empty()) protocol_.emplace(inside_);
    add_settling();
    Block timers = add_periodic_functions();
    for (const sys::PortId port : written_.ports.ids()) add_port(port, timers);
    add_machine_timers();
    for (std::size_t i = 0; i < made_.transitions.size(); ++i) add_attempt(i);
    add_start(std::move(timers));
  }

private:
  /// Ends the step, and adds it.
  ProcedureId add_step(Procedure step) {
    step.role = Role::Step;
    if (made_.settle) step.body.push_back(call({made_.settle}));
    return inside_.unit.add(std::move(step));
  }

  void on_expiry(TimerId timer, Block body) {
    const Timer& which = made_.timers[timer];
    inside_.unit.set_expiry(timer,
                            add_step({.name = "timer " + which.name, .where = which.where, .body = std::move(body)}));
  }

  /// The handlers and then the transitions whose trigger `matches`.
  template <class Test>
  Block react(const std::string& trigger, const Test& matches, const std::optional<Expr>& fields = {}) {
    Block block;
    for (std::uint32_t i = 0; i < written_.handlers.size(); ++i)
      if (matches(written_.handlers[i].trigger)) block.push_back(handle(i, fields));
    const auto takes_it = [&](const sys::Transition& transition) { return matches(transition.trigger); };
    append(block, transitions_.offer(trigger, transitions_.where(takes_it), fields));
    return block;
  }

  Statement handle(std::uint32_t index, const std::optional<Expr>& fields) {
    const sys::Handler& handler = written_.handlers[index];
    const bool needs_fields = reads_trigger(handler.body);
    if (!handlers_.contains(index)) {
      Procedure made{
          .name = handler.trigger.text, .role = Role::Handler, .element = index, .where = handler.trigger.where};
      BodyLowering lowering(inside_, made, handler.body);
      if (needs_fields) lowering.set_trigger(inside_.unit.add_parameter(made, "msg", fields.value().type));
      made.body = lowering.actions(handler.body.actions);
      handlers_[index] = inside_.unit.add(std::move(made));
    }
    return call({handlers_[index]}, needs_fields ? std::vector{*fields} : std::vector<Expr>());
  }

  void add_settling() {
    std::vector<Block> takers;
    for (const sys::EventId event : written_.events.ids())
      if (inside_.events)
        takers.push_back(react(written_.events[event].name, [&](const sys::Trigger& t) { return t.event == event; }));
    made_.settle = lower_settling(inside_, states_, transitions_, std::move(takers));
  }

  /// Gives what starts their timers.
  Block add_periodic_functions() {
    Block starts;
    for (const sys::FunctionId id : written_.functions.ids()) {
      const sys::Function& function = written_.functions[id];
      if (!function.every) continue;
      const TimerId timer = inside_.unit.add_timer(function.name, function.where);
      starts.push_back(start_timer(timer, *function.every));
      on_expiry(timer, {starts.back(), call({function_in(inside_, function, id.index(), {})})});
    }
    return starts;
  }

  void add_port(sys::PortId id, Block& timer_starts) {
    const sys::Port& port = written_.ports[id];
    Block restart;
    if (port.stale_after && port.input) {
      const TimerId timer = inside_.unit.add_timer("stale " + port.name, port.where, true);
      restart = {start_timer(timer, *port.stale_after)};
      append(timer_starts, restart);
      on_expiry(timer, react("stale " + port.name,
                             [&](const sys::Trigger& t) { return t.kind == Kind::Stale && t.port == id; }));
    }
    const std::set<sys::MessageId> named = named_messages();
    ProcedureId for_any_other;
    for (const sys::MessageId message : messages_at(inside_.program.system, port, false)) {
      const bool is_named = protocol_ || !port.takes_any() || named.contains(message);
      if (!is_named && !for_any_other) for_any_other = add_reaction(id, {}, restart);
      made_.reactions.push_back({id, message, is_named ? add_reaction(id, message, restart) : for_any_other});
    }
  }

  std::set<sys::MessageId> named_messages() const {
    std::set<sys::MessageId> named;
    for (const sys::Handler& handler : written_.handlers) named.insert(handler.trigger.message);
    for (const sys::Transition& transition : inside_.machine.transitions) named.insert(transition.trigger.message);
    return named;
  }

  /// With no message, it is for those that no trigger names.
  ProcedureId add_reaction(sys::PortId port, sys::MessageId message, const Block& first) {
    const sys::System& system = inside_.program.system;
    const std::string trigger = written_.ports[port].name + (message ? "." + system.messages[message].name : "");
    const auto matches = [&](const sys::Trigger& t) {
      return t.kind == Kind::Message && (!t.port || t.port == port) && (!t.message || t.message == message);
    };
    Procedure step{.name = "receive " + trigger, .where = written_.ports[port].where, .body = first};
    const bool needs_fields =
        std::ranges::any_of(written_.handlers,
                            [&](const auto& h) { return matches(h.trigger) && reads_trigger(h.body); }) ||
        std::ranges::any_of(inside_.machine.transitions,
                            [&](const auto& t) { return matches(t.trigger) && reads_trigger(t); });
    std::optional<Expr> fields;
    if (needs_fields) fields = inside_.unit.add_parameter(step, "msg", inside_.types.of(message));
    append(step.body, react(trigger, matches, fields));
    if (protocol_) append(step.body, protocol_->receive(port, message, step));
    return add_step(std::move(step));
  }

  void add_machine_timers() {
    for (const Timeout& timeout : states_.timeouts())
      on_expiry(timeout.timer, transitions_.offer(made_.timers[timeout.timer].name, timeout.transitions));
    for (const auto& [id, debounce] : states_.debounces())
      on_expiry(debounce.timer, {assign(debounce.progress, Debounce::Yes)});
  }

  void add_attempt(std::size_t index) {
    Transition& transition = made_.transitions[index];
    if (transition.trigger != Kind::Sometime && transition.trigger != Kind::Maybe) return;
    const sys::TransitionId id = transition.element;
    Frame frame{{.name = "try " + transition.name,
                 .role = Role::Step,
                 .where = transition.where,
                 .result = sys::types::boolean}};
    Block testing;
    Expr holds = id ? transitions_.guard(id, frame, testing) : protocol_->is_enabled(index);
    if (inside_.unit.has_effects(testing))
      throw Refusal(inside_.machine.transitions[id].guard.where,
                    "this guard calls a function that changes something, and may be tried at any time",
                    "make the change in the transition's `do`");
    Block firing{id ? transitions_.fire(id) : call({transition.fire})};
    if (made_.settle) firing.push_back(call({made_.settle}));
    firing.push_back(give(truth(true)));
    append_when(testing, std::move(holds), std::move(firing));
    append_when(frame.procedure.body, id ? inside_.is_active(inside_.machine.transitions[id].source) : truth(true),
                std::move(testing));
    frame.procedure.body.push_back(give(truth(false)));
    transition.attempt = inside_.unit.add(std::move(frame.procedure));
  }

  void add_start(Block timer_starts) {
    Procedure start{.name = "start", .where = written_.where, .body = std::move(timer_starts)};
    inside_.add_actions(written_.init, start, start.body);
    append(start.body, states_.start());
    for (std::uint32_t i = 0; i < written_.tasks.size(); ++i) {
      const TaskCode task = lower_task(inside_, i);
      start.body.push_back(call({task.run}));
      if (task.wait) on_expiry(task.wait, {call({task.run})});
    }
    made_.start = add_step(std::move(start));
  }

  Inside& inside_;
  const sys::Component& written_;
  Component& made_;
  States states_;
  Transitions transitions_;
  std::optional<Protocol> protocol_;
  std::map<std::uint32_t, ProcedureId> handlers_;
};

} // namespace

Component lower_component(Program& program, sys::ComponentId id) {
  const sys::Component& written = program.system.components[id];
  Component made;
  made.name = written.name;
  made.element = id;
  made.transitions = transitions_of(written.machine);
  UnitBuilder unit(program.types, made, &program);
  Inside inside(program, unit, written, made);
  Steps(inside).lower();
  return made;
}

} // namespace archec::lower

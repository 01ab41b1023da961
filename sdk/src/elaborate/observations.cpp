#include "elaborate/observations.hpp"

#include "base/warning_codes.hpp"
#include "elaborate/contracts.hpp"
#include "elaborate/conversions.hpp"
#include "elaborate/expressions.hpp"
#include "elaborate/paths.hpp"

namespace archec::elaborate {
namespace {

using sys::Expr;
using sys::Op;
using Kind = sys::Observable::Kind;
namespace types = sys::types;

Expr outside_only(const Scope& scope, Location where, std::string_view what) {
  return scope.cx.error("misplaced", where, fmt::format("only requirements and test cases can see {}", what));
}

/// Whether a port of the part could ever pass the message that way.
bool has_port_for(const Context& cx, sys::PartId part, sys::MessageId message, bool sends) {
  return std::ranges::any_of(cx.system.component_of(part).ports,
                             [&](const sys::Port& port) { return may_pass(cx, port, message, sends); });
}

Expr previous(const Scope& scope, const model::Expr& argument, Location where) {
  if (scope.previous) return scope.cx.error("misplaced", where, "`prev` goes back one message, and does not nest");
  Scope before = scope;
  before.previous = true;
  Expr result = value(before, argument);
  if (result.op == Op::Constant && !is_invalid(result))
    return scope.cx.error("misplaced", argument.where, "`prev` takes a message's field");
  return result;
}

Expr captured(const Scope& scope, const model::Expr& argument, Location where) {
  Context& cx = scope.cx;
  if (scope.captures == nullptr)
    return cx.error("misplaced", where, "`trigger()` stands only in a response", "use it after `leads to` or `shall`");
  Scope at_trigger = scope;
  at_trigger.captures = nullptr;
  // A quantifier's variable has no value at the trigger.
  std::erase_if(at_trigger.bindings, [](const Binding& binding) { return binding.value.op == Op::Local; });
  Expr kept = value(at_trigger, argument);
  const sys::TypeId type = kept.type;
  if (is_invalid(kept)) return kept;
  if (!cx.type(type).is_scalar())
    return cx.error("type-mismatch", argument.where,
                    fmt::format("`trigger()` keeps one number, and this is {}", described(cx, type)));
  scope.captures->push_back(std::move(kept));
  return {.op = Op::Captured,
          .type = type,
          .index = static_cast<std::uint32_t>(scope.captures->size() - 1),
          .where = where};
}

/// `valid(M.field)` and `raw(M.field)`
Expr of_field(const Scope& scope, const model::Name& function, const model::Expr& argument, Location where) {
  Context& cx = scope.cx;
  Expr read = value(scope, argument);
  if (is_invalid(read)) return read;
  sys::Observable what =
      read.op == Op::Observed ? cx.system.observables[sys::ObservableId(read.index)] : sys::Observable();
  if (what.kind != Kind::Field || !cx.type_of(read).is_scalar())
    return cx.error("type-mismatch", argument.where,
                    fmt::format("`{}` takes a message's field that is one number", function.text));
  what.kind = function.text == "valid" ? Kind::Valid : Kind::Raw;
  if (what.kind == Kind::Valid) return observed(scope, what, types::boolean, where);
  const std::vector<wire::Signal>& signals = cx.system.messages[what.message].fields[what.field].signals;
  const bool real = signals.empty() ? cx.type_of(read).kind == sys::Type::Kind::Real
                                    : signals[0].encoding == wire::Signal::Encoding::Float;
  return observed(scope, what, real ? types::real : types::integer, where);
}

Expr of_message(const Scope& scope, const std::string& function, const model::Expr& argument, Location where) {
  const sys::MessageId message = require_message(scope, argument);
  if (!message) return {.where = where};
  const auto read = [&](Kind kind, sys::TypeId type) {
    return observed(scope, {.kind = kind, .message = message}, type, where);
  };
  if (function == "sent") return read(Kind::SentCount, types::integer);
  if (function == "received") return read(Kind::ReceivedCount, types::integer);
  if (function == "interval") return read(Kind::Interval, types::duration);
  if (function == "log_time") return read(Kind::LogTime, types::duration);
  return make(scope.cx, Op::Subtract, types::duration, where,
              observed(scope, {.kind = Kind::Time}, types::duration, where), read(Kind::SentAt, types::duration));
}

/// For an editor: what may follow `part.`, besides its variables.
void offer_members(const Scope& scope, sys::PartId part, const std::string& written) {
  const Notes& notes = scope.cx.notes;
  const sys::Component& component = scope.cx.system.component_of(part);
  notes.offer_all(written, "parameter", component.parameters);
  if (scope.place == Place::Case) notes.offer_all(written, "function", component.functions);
  if (!component.machine.states.empty()) notes.offer(written, "keyword", "state");
}

} // namespace

Expr observed(const Scope& scope, const sys::Observable& what, sys::TypeId type, Location where) {
  Context& cx = scope.cx;
  if (scope.previous && what.kind != Kind::Previous)
    return cx.error("misplaced", where, "`prev` takes a message's field",
                    "`previous C` is a condition at the step before");
  sys::ObservableId& id = cx.observables[what];
  if (!id) id = cx.system.observables.add(what);
  return {.op = Op::Observed, .type = type, .index = id.index(), .where = where};
}

Expr message_event(const Scope& scope, sys::MessageId message, Location where) {
  if (!message) return {.where = where};
  return observed(scope, {.kind = Kind::Sent, .message = message}, types::boolean, where);
}

Expr field_value(const Scope& scope, sys::MessageId message, const model::Name& name, Location where) {
  const sys::FieldId field = require_field(scope.cx, message, name);
  if (!field) return {.where = where};
  return observed(scope, {.kind = scope.previous ? Kind::Previous : Kind::Field, .message = message, .field = field},
                  scope.cx.system.messages[message].fields[field].type, where);
}

Expr part_event(const Scope& scope, const model::Expr& part_name, bool sends, const model::Expr& message_name) {
  Context& cx = scope.cx;
  const Location where = part_name.where.through(message_name.where);
  if (!scope.observes()) return outside_only(scope, where, "what a part sends and receives");
  const sys::PartId part = require_part(scope, part_name);
  if (part && cx.notes.seeks(message_name.text)) {
    for (const sys::Port& port : cx.system.component_of(part).ports)
      cx.notes.offer_messages(path_of(scope, message_name, "message").value_or(last_name(message_name)).text, cx.system,
                              port, sends);
    cx.notes.close_offers(message_name.text);
  }
  const sys::MessageId message = require_message(scope, message_name);
  if (!part || !message) return {.where = where};
  // `never p sends M` would pass for ever, and check nothing.
  if (!has_port_for(cx, part, message, sends))
    cx.warning(warning_code::impossible_event, where,
               fmt::format("`{}` has no port that {} `{}`, so this never happens", cx.system.parts[part].name,
                           sends ? "sends" : "receives", cx.system.messages[message].name));
  return observed(scope, {.kind = sends ? Kind::Sent : Kind::Received, .message = message, .part = part},
                  types::boolean, where);
}

Expr part_in_state(const Scope& scope, const model::Expr& part_name, const model::Expr& state_name) {
  const Location where = part_name.where.through(state_name.where);
  if (state_name.op == model::Op::Invalid) return {.where = where};
  if (!scope.observes())
    return scope.cx.error("misplaced", where, "`in` needs a range here",
                          "`in State` alone tests the component's own machine");
  const sys::PartId part = require_part(scope, part_name);
  const sys::StateId state =
      part ? require_state(scope, scope.cx.system.component_of(part), state_name) : sys::StateId();
  if (!state) return {.where = where};
  return observed(scope, {.kind = Kind::InState, .part = part, .state = state}, types::boolean, where);
}

Expr in_own_state(const Scope& scope, const model::Expr& expr) {
  if (scope.component == nullptr)
    return scope.cx.error("misplaced", expr.where, "there is no machine here whose state this could be",
                          "write `PART in STATE`");
  const sys::StateId state = require_state(scope, *scope.component, expr.operands[0]);
  if (!state) return {.where = expr.where};
  if (scope.contract == nullptr)
    return {.op = Op::InState, .type = types::boolean, .index = state.index(), .where = expr.where};
  return observed(scope, {.kind = Kind::InState, .part = scope.contract->part, .state = state}, types::boolean,
                  expr.where);
}

std::optional<Expr> state_by_name(const Scope& scope, const model::Expr& left, const model::Expr& right) {
  const auto names_state = [&](const model::Expr& side) {
    if (!scope.observes() || side.op != model::Op::Member || side.text != "state") return false;
    const std::optional<sys::PartId> part = find_part(scope, side.operands[0]);
    if (!part || !*part) return part.has_value();
    const sys::Component& component = scope.cx.system.component_of(*part);
    return !component.variables.find("state") && !component.machine.states.empty();
  };
  if (names_state(left)) return part_in_state(scope, left.operands[0], right);
  if (names_state(right)) return part_in_state(scope, right.operands[0], left);
  return std::nullopt;
}

Expr part_variable(const Scope& scope, sys::PartId part, const model::Expr& member) {
  if (!part) return {.where = member.where};
  const sys::Component& component = scope.cx.system.component_of(part);
  if (scope.cx.notes.seeks(member.text)) offer_members(scope, part, member.text);
  if (const sys::VariableId id = component.parameters.find(member.text)) {
    scope.cx.notes.use(member.where, component.parameters[id].where);
    return literal(component.parameters[id].initial, component.parameters[id].type, member.where);
  }
  if (member.text == "state" && !component.variables.find("state") && !component.machine.states.empty())
    return scope.cx.error("misplaced", member.where, "a part's state can only be compared with a state's name",
                          "write `PART in STATE`");
  const sys::VariableId id = require(scope.cx, component.variables, "variable", last_name(member));
  if (!id) return {.where = member.where};
  return observed(scope, {.kind = Kind::Variable, .part = part, .variable = id}, component.variables[id].type,
                  member.where);
}

const std::vector<std::string>& observer_names() {
  static const std::vector<std::string> names{"prev",     "trigger", "valid",    "raw",   "interval", "age",
                                              "log_time", "sent",    "received", "rises", "falls",    "changes"};
  return names;
}

Expr observer(const Scope& scope, const model::Name& function, const model::Expr& argument, Location where) {
  const std::string& name = function.text;
  if (!scope.observes()) return outside_only(scope, where, "`" + name + "()`");
  if (name == "rises" || name == "falls" || name == "changes")
    return scope.cx.error("misplaced", where, fmt::format("`{}()` is an event, and a value is needed here", name),
                          "join it to the rest with `and`, `or`, `not` or `implies`");
  if (name == "prev") return previous(scope, argument, where);
  if (name == "trigger") return captured(scope, argument, where);
  if (name == "valid" || name == "raw") return of_field(scope, function, argument, where);
  return of_message(scope, name, argument, where);
}

} // namespace archec::elaborate

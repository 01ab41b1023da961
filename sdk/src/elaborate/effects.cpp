// The actions that are written as calls: `send`, `raise`, `goto` and `print`.
#include "elaborate/conversions.hpp"
#include "elaborate/expressions.hpp"
#include "elaborate/functions.hpp"
#include "elaborate/paths.hpp"
#include "elaborate/types.hpp"

namespace archec::elaborate {
namespace {

using sys::Action;
using Arguments = std::span<const model::Expr>;

sys::Expr field_argument(const Scope& scope, const sys::Field& field, const model::Expr* given, Location where) {
  if (given != nullptr) return sent_value(scope, *given, field.type);
  const sys::Type& type = scope.cx.type(field.type);
  if (!scope.cx.spend(where, size_of(scope.cx, field.type).scalars)) return {.where = where};
  if (type.is_scalar())
    return literal(type.kind == sys::Type::Kind::Real ? Value::real(0) : Value::integer(0), field.type, where);
  return literal(zero_of(scope.cx, field.type), field.type, where);
}

/// `MSG(1, mode = Auto)`, `MSG`, or `msg` to pass the trigger on.
void add_message(const Scope& scope, const model::Expr& written, Action& action) {
  Context& cx = scope.cx;
  const bool names_trigger = written.op == model::Op::Name && written.text == "msg" && scope.trigger != nullptr;
  if (names_trigger && scope.lost_trigger()) return;
  const bool forwards = names_trigger && scope.trigger->fields_of;
  const bool called = written.op == model::Op::Call;
  action.message = forwards ? scope.trigger->fields_of : require_message(scope, called ? written.operands[0] : written);
  const Arguments arguments = called ? Arguments(written.operands).subspan(1) : Arguments();
  if (!action.message || cx.is_incomplete(cx.system.messages[action.message].where)) {
    check_arguments(scope, arguments);
    return;
  }
  const sys::Message& message = cx.system.messages[action.message];
  if (message.log_only)
    cx.error("type-mismatch", written.where,
             fmt::format("`{}` holds a string or a sequence, and can only be read from logs", message.name));
  const auto declared = [&](std::size_t i) { return message.fields[sys::FieldId(i)].where; };
  const auto given =
      match_arguments(scope, arguments, names_in(message.fields), message.name, "field", declared).values;
  for (const sys::FieldId id : message.fields.ids()) {
    const sys::Field& field = message.fields[id];
    if (given[id.index()] != nullptr) {
      const Notes::Pause only_its_value_stands_there(cx.notes);
      require_field(cx, action.message, {field.name, given[id.index()]->where});
    }
    if (given[id.index()] == nullptr && !forwards) action.left_out.push_back(id);
    action.operands.push_back(
        forwards ? sys::Expr{.op = sys::Op::Field, .type = field.type, .index = id.index(), .where = written.where}
                 : field_argument(scope, field, given[id.index()], written.where));
  }
}

/// For an editor. A case may also send what the port receives.
void offer_sendable(const Scope& scope, const sys::Port& port, const model::Expr& written) {
  const std::optional<model::Name> name = dotted(written.op == model::Op::Call ? written.operands[0] : written);
  if (!name) return;
  scope.cx.notes.offer_messages(name->text, scope.cx.system, port, true);
  if (scope.place == Place::Case) scope.cx.notes.offer_messages(name->text, scope.cx.system, port, false);
  scope.cx.notes.close_offers(name->text);
}

void send(const Scope& scope, Arguments arguments, Action& action) {
  Context& cx = scope.cx;
  action.kind = Action::Kind::Send;
  const sys::Component* component = scope.component;
  if (scope.place == Place::Case) {
    const PartPort at = require_port(scope, arguments[0]);
    action.part = at.part;
    action.port = at.port;
    if (at.part) component = &cx.system.component_of(at.part);
  } else if (const std::optional<model::Name> name = path_of(scope, arguments[0], "port")) {
    action.port = require(cx, component->ports, "port", *name);
  }
  if (action.port && cx.notes) offer_sendable(scope, component->ports[action.port], arguments[1]);
  add_message(scope, arguments[1], action);
  if (!action.port || !action.message) return;
  const sys::Port& port = component->ports[action.port];
  if (may_pass(cx, port, action.message, true) || (scope.place == Place::Case && port.can_receive(action.message)))
    return;
  const std::string& name = cx.system.messages[action.message].name;
  cx.error("wrong-port", action.where,
           fmt::format("the port `{}` does not {} `{}`", port.name, scope.place == Place::Case ? "take" : "send", name),
           port.output ? fmt::format("add `sends {}` to the port", name) : "it is an input");
}

bool is_allowed(const Scope& scope, const std::string& verb, const model::Expr& call) {
  const bool in_component = scope.place == Place::Component;
  if (!in_component && (scope.place != Place::Case || verb == "raise" || verb == "goto")) {
    scope.cx.error("misplaced", call.where, fmt::format("`{}` stands only in a component", verb),
                   scope.place == Place::Function ? "a function at top level is pure" : "");
    return false;
  }
  if (verb == "print" || call.operands.size() == (verb == "send" ? 3 : 2)) return true;
  const char* form = verb == "goto" ? "goto(\"State\")" : "raise(event)";
  scope.cx.error("wrong-arguments", call.where,
                 fmt::format("write `{}`", verb == "send" ? "send(port, MESSAGE(...))" : form));
  return false;
}

} // namespace

Action call_action(const Scope& scope, const model::Expr& call) {
  Action action{.where = call.where};
  const bool named = call.op == model::Op::Call && call.operands[0].op == model::Op::Name;
  const std::string verb = named ? call.operands[0].text : "";
  // The other three take what is no value, and so cannot be mistaken for a function of their name.
  const bool prints = verb == "print" && !declares_function(scope, verb);
  if (verb != "send" && verb != "raise" && verb != "goto" && !prints) {
    action.operands.push_back(value(scope, call));
    return action;
  }
  const Arguments arguments = Arguments(call.operands).subspan(1);
  if (!is_allowed(scope, verb, call)) {
    action.operands.emplace_back();
  } else if (verb == "send") {
    send(scope, arguments, action);
  } else if (verb == "goto") {
    action.kind = Action::Kind::Goto;
    action.state = require_state(scope, *scope.component, arguments[0]);
  } else if (verb == "raise") {
    action.kind = Action::Kind::Raise;
    if (const auto name = path_of(scope, arguments[0], "event"))
      action.event = require(scope.cx, scope.component->events, "event", *name);
  } else {
    action.kind = Action::Kind::Print;
    for (const model::Expr& argument : arguments) {
      const sys::Expr& printed = action.operands.emplace_back(value(scope, argument));
      if (printed.type == sys::types::nothing)
        scope.cx.error("type-mismatch", printed.where, "this call gives nothing");
    }
  }
  return action;
}

} // namespace archec::elaborate

#include "elaborate/names.hpp"

#include "elaborate/constants.hpp"
#include "elaborate/contracts.hpp"
#include "elaborate/conversions.hpp"
#include "elaborate/expressions.hpp"
#include "elaborate/observations.hpp"
#include "elaborate/paths.hpp"
#include "elaborate/types.hpp"

namespace archec::elaborate {
namespace {

using sys::Expr;
using sys::Op;

Expr trigger_field(const Scope& scope, const model::Name& name) {
  const sys::FieldId field = require_field(scope.cx, scope.trigger->fields_of, name);
  if (!field) return {.where = name.where};
  return {
      .op = Op::Field, .type = trigger_message(scope)->fields[field].type, .index = field.index(), .where = name.where};
}

/// A local, or something of the component's or the trigger's.
std::optional<Expr> near_value(const Scope& scope, const model::Name& name) {
  const auto binding = std::ranges::find(scope.bindings.rbegin(), scope.bindings.rend(), name.text, &Binding::name);
  if (binding != scope.bindings.rend()) {
    scope.cx.notes.use(name.where, binding->declared);
    Expr bound = binding->value;
    bound.where = name.where;
    return bound;
  }
  // An interface's clause means the same at every port, whatever the component around it has.
  if (scope.component == nullptr || (scope.contract != nullptr && scope.contract->source.port)) return std::nullopt;
  if (const sys::VariableId id = scope.component->variables.find(name.text)) {
    scope.cx.notes.use(name.where, scope.component->variables[id].where);
    const sys::TypeId type = scope.component->variables[id].type;
    if (scope.contract == nullptr)
      return Expr{.op = Op::Variable, .type = type, .index = id.index(), .where = name.where};
    return observed(scope, {.kind = sys::Observable::Kind::Variable, .part = scope.contract->part, .variable = id},
                    type, name.where);
  }
  if (const sys::VariableId id = scope.component->parameters.find(name.text)) {
    const sys::Variable& parameter = scope.component->parameters[id];
    scope.cx.notes.use(name.where, parameter.where);
    return Expr{.op = Op::Parameter, .type = parameter.type, .value = parameter.initial, .where = name.where};
  }
  const sys::Message* message = trigger_message(scope);
  if (message != nullptr && message->fields.find(name.text)) return trigger_field(scope, name);
  return std::nullopt;
}

bool starts_near(const Scope& scope, const model::Expr& expr) {
  const Notes::Pause only_trying(scope.cx.notes);
  const model::Expr* head = &expr;
  while (head->op == model::Op::Member) head = head->operands.data();
  return head->op == model::Op::Name && near_value(scope, {head->text, head->where});
}

std::optional<Expr> declared_value(const Scope& scope, const model::Name& name, sys::TypeId hint) {
  Context& cx = scope.cx;
  if (auto* entry = cx.constants.find(scope.prefix, name.text)) {
    if (require(scope, cx.constants, name) == nullptr) return Expr{.where = name.where};
    Expr constant = declared_constant(cx, *entry, name.where);
    const auto* message = scope.observes() ? cx.messages.find(scope.prefix, name.text) : nullptr;
    if (message == nullptr || cx.type_of(constant).kind != sys::Type::Kind::Bool) return constant;
    return cx.error("ambiguous-name", name.where, fmt::format("`{}` is both a constant and a message", name.text),
                    "rename the constant");
  }
  if (auto* entry = cx.defines.find(scope.prefix, name.text)) {
    if (require(scope, cx.defines, name) == nullptr) return Expr{.where = name.where};
    Expr meaning = expand(scope, *entry, name.where, [&](const Scope& inside, const model::Expr& written) {
      return value(inside, written, hint);
    });
    meaning.where = name.where;
    return meaning;
  }
  if (!scope.observes()) return std::nullopt;
  if (cx.messages.find(scope.prefix, name.text) != nullptr)
    return message_event(scope, require_message(scope, name), name.where);
  if (name.text == "time")
    return observed(scope, {.kind = sys::Observable::Kind::Time}, sys::types::duration, name.where);
  return std::nullopt;
}

/// The `sec` and `nanosec` of a ROS stamp, which is read as a duration.
Expr stamp_member(Context& cx, const Expr& stamp, const model::Expr& expr) {
  const auto apply = [&](Op op, Expr left, Expr right) {
    return make(cx, op, sys::types::integer, expr.where, std::move(left), std::move(right));
  };
  const Expr second = literal(Value::integer(one_second), sys::types::integer, expr.where);
  Expr nanoseconds = apply(Op::Modulo, stamp, second);
  return expr.text == "sec" ? apply(Op::Divide, apply(Op::Subtract, stamp, nanoseconds), second) : nanoseconds;
}

Expr struct_member(const Scope& scope, Expr whole, const model::Expr& expr) {
  Context& cx = scope.cx;
  if (is_invalid(whole)) return whole;
  const sys::Type& type = cx.type_of(whole);
  if (type.kind == sys::Type::Kind::Duration && (expr.text == "sec" || expr.text == "nanosec" || expr.text == "nsec"))
    return stamp_member(cx, whole, expr);
  if (type.kind != sys::Type::Kind::Struct)
    return cx.error("type-mismatch", expr.where,
                    fmt::format("{} has no member `{}`", described(cx, whole.type), expr.text));
  const auto member = std::ranges::find(type.members, expr.text, &sys::Member::name);
  if (member == type.members.end()) return cx.unresolved("member", last_name(expr), names_in(type.members));
  cx.notes.use_in_type(cx.system, whole.type, last_name(expr));
  return make(cx, Op::Member, member->type, expr.where, {std::move(whole)},
              static_cast<std::uint32_t>(member - type.members.begin()));
}

Expr message_member(const Scope& scope, const model::Name& message, const model::Expr& expr) {
  const sys::MessageId id = require_message(scope, message);
  if (scope.observes()) return field_value(scope, id, last_name(expr), expr.where);
  if (id && scope.trigger != nullptr && scope.trigger->fields_of == id) return trigger_field(scope, last_name(expr));
  if (!id || scope.lost_trigger()) return {.where = expr.where};
  return scope.cx.error("misplaced", expr.where,
                        fmt::format("`{}` is not the message that triggers this", message.text),
                        "keep the field in a variable when the message comes");
}

/// `Mode.Auto`, `msg.force`, `BRAKE_CMD.force` or `brakes.applied`.
std::optional<Expr> declared_member(const Scope& scope, const model::Expr& expr) {
  Context& cx = scope.cx;
  const std::optional<model::Name> of = dotted(expr.operands[0]);
  if (of && of->text == "msg" && scope.place == Place::Component) {
    if (trigger_message(scope) != nullptr) return trigger_field(scope, last_name(expr));
    if (scope.trigger != nullptr && scope.trigger->kind == sys::Trigger::Kind::Message)
      return unknown_name(scope, last_name(expr), {});
    return cx.error("misplaced", of->where, "`msg` stands only where a message is the trigger");
  }
  const auto* message = of ? cx.messages.find(scope.prefix, of->text) : nullptr;
  const bool is_field =
      message != nullptr && message->result && cx.system.messages[message->result].fields.find(expr.text);
  if (is_field) return message_member(scope, *of, expr);
  const auto* declared = of ? cx.types.find(scope.prefix, of->text) : nullptr;
  // A ROS message is a type too, and then a name that it lacks was meant as a field.
  if (declared != nullptr && (message == nullptr || !message->declaration->fingerprint)) {
    const sys::TypeId type = find_type(scope, *of);
    if (std::optional<Expr> label = label_value(scope, type, last_name(expr))) return label;
    if (type == sys::types::invalid) return Expr{.where = expr.where};
    if (message == nullptr) return cx.unresolved("value", last_name(expr), names_in(cx.type(type).labels));
  }
  if (message != nullptr) return message_member(scope, *of, expr);
  if (scope.observes() && cx.notes.seeks(expr.text)) find_part(scope, expr); // That offers the parts inside.
  const std::optional<sys::PartId> part = scope.observes() ? find_part(scope, expr.operands[0]) : std::nullopt;
  if (part) return part_variable(scope, *part, expr);
  return std::nullopt;
}

bool is_import_prefix(const Scope& scope, const model::Expr& expr) {
  const std::optional<model::Name> name = dotted(expr);
  return name && std::ranges::any_of(scope.cx.model.units, [&](const model::Unit& unit) {
           return unit.prefix == name->text + "." || unit.prefix == std::string(scope.prefix) + name->text + ".";
         });
}

/// `STATUS_FIX` for the ROS constant `NavSatStatus.STATUS_FIX`, if all of that name have one value.
std::optional<Expr> constant_of_a_type(const Scope& scope, const model::Name& name) {
  Context& cx = scope.cx;
  std::optional<Expr> found;
  std::string first;
  for (auto& entry : cx.constants) {
    if (!entry.declaration->fingerprint || !entry.declaration->name.text.ends_with("." + name.text)) continue;
    const Expr constant = declared_constant(cx, entry, name.where);
    if (found && found->value != constant.value)
      return cx.error("ambiguous-name", name.where,
                      fmt::format("`{}` could be `{}` or `{}`, which differ", name.text, first, entry.name),
                      "write it with its type");
    cx.notes.use(name.where, entry.where);
    found = constant;
    first = entry.name;
  }
  return found;
}

Expr plain_name(const Scope& scope, const model::Expr& expr, sys::TypeId hint, bool before_dot) {
  const model::Name name{expr.text, expr.where};
  std::optional<Expr> found = near_value(scope, name);
  if (!found && hint) found = label_value(scope, hint, name);
  if (!found && scope.contract != nullptr) found = port_value(scope, expr);
  if (!found) found = declared_value(scope, name, hint);
  if (!found && scope.observes() && find_part(scope, expr) == sys::PartId()) found = Expr{.where = expr.where};
  if (!found && !before_dot) found = constant_of_a_type(scope, name);
  return found ? *found : unknown_name(scope, name, hint, before_dot);
}

} // namespace

const sys::Message* trigger_message(const Scope& scope) {
  const bool has_fields = scope.trigger != nullptr && scope.trigger->fields_of;
  return has_fields ? &scope.cx.system.messages[scope.trigger->fields_of] : nullptr;
}

const sys::Type* type_with_label(const Context& cx, const std::string& label) {
  const auto owner = cx.label_owners.find(label);
  return owner != cx.label_owners.end() ? &cx.type(owner->second) : nullptr;
}

Expr reference(const Scope& scope, const model::Expr& expr, sys::TypeId hint) {
  if (expr.op == model::Op::Name) return plain_name(scope, expr, hint, false);
  if (!starts_near(scope, expr)) {
    const std::optional<model::Name> name = dotted(expr);
    std::optional<Expr> found = scope.contract != nullptr ? port_value(scope, expr) : std::nullopt;
    if (!found && name) found = declared_value(scope, *name, hint);
    if (!found) found = declared_member(scope, expr);
    if (found) return *found;
    if (name && is_import_prefix(scope, expr.operands[0])) return unknown_name(scope, *name, {});
  }
  const model::Expr& of = expr.operands[0];
  return struct_member(scope, of.op == model::Op::Name ? plain_name(scope, of, {}, true) : value(scope, of), expr);
}

bool needs_hint(const Scope& scope, const model::Expr& expr) {
  if (expr.op != model::Op::Name) return expr.op == model::Op::Text || expr.op == model::Op::Array;
  return !starts_near(scope, expr) && scope.cx.constants.find(scope.prefix, expr.text) == nullptr &&
         find_define(scope, expr) == nullptr && type_with_label(scope.cx, expr.text) != nullptr;
}

DefineSymbols::Entry* find_define(const Scope& scope, const model::Expr& expr) {
  const std::optional<model::Name> name = dotted(expr);
  auto* define = name && !starts_near(scope, expr) ? scope.cx.defines.find(scope.prefix, name->text) : nullptr;
  return define != nullptr && !define->rival ? define : nullptr;
}

} // namespace archec::elaborate

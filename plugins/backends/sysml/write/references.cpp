// The names in an expression, looked up in Arche's order. One that is not certain stays Arche text.
#include "write/writers.hpp"

#include <fmt/core.h>

namespace archec::sysml {
namespace {

using namespace model;

/// The type of one value, and not of an array.
Declared<TypeRef> single(const Scope& scope, const Typing& type) {
  if (!type.written || type.written->lengths.size() != (type.is_item ? 1 : 0)) return {};
  const Declared<TypeRef> found = underlying(scope.all.directory, type.written);
  return found && (found.declaration == type.written.declaration || found->lengths.empty()) ? found
                                                                                            : Declared<TypeRef>();
}

const Local* local_named(const Scope& scope, const std::string& name) {
  const auto found = std::ranges::find(scope.locals.rbegin(), scope.locals.rend(), name, &Local::own_name);
  return found == scope.locals.rend() ? nullptr : &*found;
}

bool is_variable(const Scope& scope, const std::string& name) {
  return local_named(scope, name) != nullptr || (scope.has_index && name == "index") ||
         (scope.members != nullptr && scope.members->attributes.contains(name));
}

Declared<std::vector<Field>> payload_fields(const Scope& scope) {
  return fields_of(scope.all.directory, scope.payload != nullptr ? scope.payload->message : Declared<Message>());
}

/// Whether it is a variable's name or that of a field of the trigger: those come before any other.
bool is_near(const Scope& scope, const std::string& name) {
  return is_variable(scope, name) || scope.is_declared_later(name) ||
         field_named(payload_fields(scope), name) != nullptr ||
         (scope.payload != nullptr && scope.all.directory.added_fields.contains(name));
}

bool is_hidden(const Scope& scope, const std::string& given) {
  return scope.callee != nullptr && scope.callee->has(given);
}

std::optional<Spelt> payload_field(const Scope& scope, const std::string& name) {
  const Declared<std::vector<Field>> fields = payload_fields(scope);
  const Field* field = field_named(fields, name);
  if (field == nullptr || is_near(scope, "msg") || scope.is_declared_later(name)) return std::nullopt;
  scope.payload->is_read = true;
  return spell_field(scope, scope.payload->path, *field, *fields.package);
}

std::optional<Spelt> near_value(const Scope& scope, const std::string& name) {
  if (const Local* local = local_named(scope, name)) {
    if (is_hidden(scope, local->name)) return std::nullopt;
    return Spelt{.text = spell_name(local->name), .type = local->type, .is_feature = true};
  }
  if (scope.has_index && name == "index") return Spelt{scope.library("index")};
  if (!is_variable(scope, name)) return payload_field(scope, name);
  const auto& [variable, type] = scope.members->attributes.at(name);
  const bool needs_owner = is_hidden(scope, scope.all.directory.given(&variable->name));
  const std::string owner = needs_owner ? scope.reference(scope.members->component->name, scope.package) + "::" : "";
  return Spelt{.text = owner + scope.name(variable->name), .type = typing_of(scope, type), .is_feature = true};
}

std::optional<Spelt> label_of(const Scope& scope, const Declared<Enum>& type, const std::string& name) {
  // It is read back as `Mode.Auto`, so nothing else may be called `Mode`.
  if (!type || is_near(scope, type->name.text) || scope.all.directory.messages.find(scope.package, type->name.text))
    return std::nullopt;
  for (const Label& label : type->labels)
    if (label.name.text == name)
      return Spelt{scope.reference(type->name, *type.package) + "::" + scope.name(label.name)};
  return std::nullopt;
}

std::optional<Spelt> bare_label(const Scope& scope, const std::string& name, const Typing& expected) {
  const Directory& directory = scope.all.directory;
  if (directory.constants.find(scope.package, name) || directory.defines.find(scope.package, name) ||
      (scope.in_contract && directory.messages.find(scope.package, name)))
    return std::nullopt;
  if (directory.label_owners.count(name) == 1) return label_of(scope, directory.label_owners.find(name)->second, name);
  const Declared<TypeRef> type = single(scope, expected);
  return type ? label_of(scope, directory.enums.find(*type.package, type->name.text), name) : std::nullopt;
}

std::optional<Spelt> constant_named(const Scope& scope, const std::string& name) {
  static const TypeRef duration{.name = {"duration"}};
  const Declared<Constant> constant = scope.all.directory.constants.find(scope.package, name);
  if (!constant) return std::nullopt;
  const TypeRef* type = constant->type ? &*constant->type : constant->value.op == Op::Duration ? &duration : nullptr;
  Spelt spelt{.text = scope.reference(constant->name, *constant.package),
              .type = typing_of(scope, {type, constant.package})};
  if (type == nullptr) spelt.type.is_real = constant->value.op == Op::Number && constant->value.value.is_real();
  return spelt;
}

std::optional<Spelt> struct_member(const Scope& scope, const Expr& expr) {
  const std::optional<Spelt> whole = spell_reference(scope, expr.operands[0], {});
  const Declared<TypeRef> type = whole ? single(scope, whole->type) : Declared<TypeRef>();
  const auto declared = type ? scope.all.directory.structs.find(*type.package, type->name.text) : Declared<Struct>();
  const Field* member = declared ? field_named({&declared->members}, expr.text) : nullptr;
  if (member == nullptr) return std::nullopt;
  Spelt spelt = spell_field(scope, whole->text, *member, *declared.package);
  spelt.is_feature = whole->is_feature;
  return spelt;
}

std::optional<Spelt> member(const Scope& scope, const Expr& expr) {
  const Directory& directory = scope.all.directory;
  const std::optional<std::vector<std::string>> steps = steps_of(expr);
  if (!steps || is_near(scope, steps->front())) return struct_member(scope, expr);
  if (speaks_of_port(scope, expr)) {
    std::optional<Spelt> field = spell_port_field(scope, expr);
    return field ? field : struct_member(scope, expr);
  }
  if (std::optional<Spelt> constant = constant_named(scope, dotted(expr))) return constant;
  if (directory.defines.find(scope.package, dotted(expr))) return std::nullopt;
  const std::string of = dotted(expr.operands[0]);
  const Declared<Message> message = directory.messages.find(scope.package, of);
  if (of == "msg" || (message && scope.payload != nullptr && message.declaration == scope.payload->message.declaration))
    return payload_field(scope, expr.text);
  if (message) return std::nullopt;
  if (const Declared<Enum> type = directory.enums.find(scope.package, of)) return label_of(scope, type, expr.text);
  return struct_member(scope, expr);
}

/// SysML counts from 1.
std::optional<Spelt> array_item(const Scope& scope, const Expr& expr) {
  const std::optional<Spelt> array = spell_reference(scope, expr.operands[0], {});
  if (!array || array->type.is_item || !array->type.written || array->type.written->lengths.size() != 1)
    return std::nullopt;
  const Expr& index = expr.operands[1];
  const bool is_literal = index.op == Op::Number && index.unit.empty() && !index.value.is_real() &&
                          index.value.as_integer() < std::numeric_limits<std::int32_t>::max();
  const std::string position =
      is_literal ? std::to_string(index.value.as_integer() + 1) : spell(scope, index).at_least(Binding::Sum) + " + 1";
  return Spelt{.text = fmt::format("{}#({})", array->text, position),
               .type = {array->type.written, true, array->type.is_real}};
}

} // namespace

std::optional<Spelt> spell_reference(const Scope& scope, const Expr& expr, const Typing& expected) {
  if (expr.op == Op::Member) return member(scope, expr);
  if (expr.op == Op::Index) return array_item(scope, expr);
  if (expr.op != Op::Name) return std::nullopt;
  if (is_near(scope, expr.text)) return near_value(scope, expr.text);
  const bool is_label = scope.all.directory.label_owners.contains(expr.text);
  if (speaks_of_port(scope, expr)) return is_label ? std::nullopt : spell_port_field(scope, expr);
  return is_label ? bare_label(scope, expr.text, expected) : constant_named(scope, expr.text);
}

Typing typing_of(const Scope& scope, const Declared<TypeRef>& type) {
  const Declared<TypeRef> basic = underlying(scope.all.directory, type);
  return {.written = type, .is_real = basic && (basic->name.text == "f32" || basic->name.text == "f64")};
}

Spelt spell_field(const Scope& scope, const std::string& of, const Field& field, const Package& owner) {
  Spelt spelt{.text = of + "." + scope.name(field.name), .type = typing_of(scope, {&field.type, &owner})};
  spelt.type.is_real = spelt.type.is_real || (field.scale && field.scale->value.is_real());
  return spelt;
}

} // namespace archec::sysml

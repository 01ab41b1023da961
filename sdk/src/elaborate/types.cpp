#include "elaborate/types.hpp"

#include "base/text.hpp"
#include "base/units.hpp"
#include "elaborate/constants.hpp"
#include "elaborate/conversions.hpp"
#include "elaborate/expressions.hpp"
#include "eval/arithmetic.hpp"

#include <cmath>

namespace archec::elaborate {
namespace {

using sys::Type;
using sys::TypeId;
using Kind = Type::Kind;

/// Types that have no declaration are made once, and known by `key`.
TypeId made(Context& cx, const std::string& key, Type type) {
  TypeId& id = cx.made_types[key];
  if (!id) id = cx.system.types.add(std::move(type));
  return id;
}

TypeId sized_integer(Context& cx, const std::string& name) {
  if (name.size() < 2 || (name[0] != 'u' && name[0] != 'i') || name[1] == '0') return {};
  std::uint8_t bits = 0;
  if (read_all(std::string_view(name).substr(1), bits) != std::errc() || bits > 64) return {};
  return made(cx, name, {.kind = Kind::Integer, .name = name, .bits = bits, .is_signed = name[0] == 'i'});
}

TypeId unless_too_large(Context& cx, TypeId id, Location where) {
  const TypeSize size = size_of(cx, id);
  if (size.scalars > limits::array_length)
    return cx
        .error("too-large", where, fmt::format("a type may hold at most {} values", limits::array_length),
               "shorten its arrays")
        .type;
  if (size.levels > limits::levels)
    return cx
        .error("too-large", where, fmt::format("types may nest at most {} deep", limits::levels),
               "merge some of the levels")
        .type;
  return id;
}

void add_labels(Scope scope, const model::Enum& declaration, Type& type, bool foreign) {
  Value next = Value::integer(0);
  UniqueNames names(scope.cx, "enum value");
  std::map<std::string, std::string> names_by_number;
  for (const model::Label& label : declaration.labels) {
    if (label.value) next = constant(scope, *label.value, sys::types::integer).value;
    if (!foreign && names.add(label.name) && next.known()) {
      if (const auto [first, is_new] = names_by_number.emplace(to_text(next), label.name.text); !is_new)
        scope.cx.warning(warning_code::duplicate_value, label.name.where,
                         fmt::format("`{}` is {}, and so is `{}`", label.name.text, first->first, first->second),
                         "give each value a number of its own");
    }
    if (declaration.type && next.known() && !limits_of(type).contains(next))
      scope.cx.error("out-of-range", label.name.where,
                     fmt::format("`{}` is {}, which does not fit `{}`", label.name.text, to_text(next),
                                 declaration.type->name.text));
    type.labels.push_back({label.name.text, next});
    const sys::Expr number = next.known() ? literal(next, sys::types::integer, label.name.where) : sys::Expr();
    scope.bindings.push_back({label.name.text, number, false, label.name.where});
    eval::RunError ignored{}; // The check above finds a value that does not fit.
    next = eval::apply(sys::Op::Add, next, Value::integer(1), ignored);
  }
}

/// An enum that names no type takes the fewest whole bytes that hold its values.
void fit_to_labels(Type& type) {
  type.is_signed = std::ranges::any_of(type.labels, [](const auto& label) { return label.value < Value::integer(0); });
  const auto fits = [&](const sys::Label& label) { return limits_of(type).contains(label.value); };
  for (type.bits = 8; type.bits < 64 && !std::ranges::all_of(type.labels, fits);) type.bits *= 2;
}

TypeId enum_type(const Scope& scope, const TypeSymbols::Entry& entry) {
  const model::Enum& declaration = *entry.declaration.enumeration;
  Type type{.kind = Kind::Enum, .name = entry.name, .where = entry.where, .bits = 64, .is_signed = true};
  if (declaration.type) {
    const Type& base = scope.cx.type(type_of(scope, *declaration.type));
    if (base.kind == Kind::Integer) {
      type.bits = base.bits;
      type.is_signed = base.is_signed;
      type.range = base.range;
    } else if (base.kind != Kind::Invalid) {
      scope.cx.error("type-mismatch", declaration.type->name.where, "an enum needs an integer type, such as `u8`");
    }
  }
  add_labels(scope, declaration, type, entry.unit->file->foreign);
  if (!declaration.type) fit_to_labels(type);
  type.origin = TypeId(scope.cx.system.types.size());
  for (const sys::Label& label : type.labels) scope.cx.label_owners.emplace(label.name, type.origin);
  return scope.cx.system.types.add(std::move(type));
}

TypeId struct_type(const Scope& scope, const model::Struct& declaration, const std::string& name) {
  Type type{.kind = Kind::Struct, .name = name, .where = declaration.name.where};
  UniqueNames names(scope.cx, "member");
  for (const model::Field& member : declaration.members) {
    names.add(member.name);
    if (member.start_bit || member.big_endian || member.scale || member.offset || member.when || member.counter ||
        member.checksum || !member.invalid.empty())
      scope.cx.error("misplaced", member.name.where, "a struct's member takes only a type, a range and a unit",
                     "make it a field of the message");
    type.members.push_back({member.name.text, type_of(scope, member.type)});
  }
  if (std::ranges::count(type.members, sys::types::invalid, &sys::Member::type) > 0) return sys::types::invalid;
  type.origin = TypeId(scope.cx.system.types.size());
  return unless_too_large(scope.cx, scope.cx.system.types.add(std::move(type)), declaration.name.where);
}

TypeId alias_type(const Scope& scope, const TypeSymbols::Entry& entry) {
  const TypeId target = type_of(scope, entry.declaration.alias->type);
  if (target == sys::types::invalid) return target;
  Type type = scope.cx.type(target);
  type.name = entry.name;
  type.where = entry.where;
  return scope.cx.system.types.add(std::move(type));
}

/// The unit in which the upper bound was written: `0..500ms` on a `u16` counts milliseconds.
std::string unit_of_range(const Scope& scope, const model::Expr& range) {
  const model::Expr* high = &range.operands[1];
  if (high->op == model::Op::Negate) high = high->operands.data();
  if (high->op == model::Op::Duration) return high->unit;
  const Type& type = scope.cx.type_of(value(scope, range.operands[1]));
  return type.kind == Kind::Duration ? "ns" : type.unit;
}

/// An integer's bounds are whole numbers.
void round_inward(Range& range, const Type& narrowed) {
  const Type type{.kind = Kind::Integer, .bits = narrowed.bits, .is_signed = narrowed.is_signed};
  eval::RunError ignored{};
  if (range.low.is_real()) range.low = eval::cast(type, Value::real(std::ceil(range.low.as_real())), ignored);
  if (range.high.is_real()) range.high = eval::cast(type, Value::real(std::floor(range.high.as_real())), ignored);
}

TypeId built_in_type(Context& cx, const std::string& name) {
  const auto basic = cx.made_types.find(name);
  return basic != cx.made_types.end() ? basic->second : sized_integer(cx, name);
}

} // namespace

void add_basic_types(Context& cx) {
  cx.system.types.add({.kind = Kind::Invalid, .name = "?"});
  cx.system.types.add({.kind = Kind::Nothing, .name = "nothing"});
  made(cx, "bool", {.kind = Kind::Bool, .name = "bool", .bits = 1});
  sized_integer(cx, "i64");
  made(cx, "f64", {.kind = Kind::Real, .name = "f64", .bits = 64, .is_signed = true});
  made(cx, "duration", {.kind = Kind::Duration, .name = "duration", .bits = 64, .is_signed = true});
  made(cx, "string", {.kind = Kind::Text, .name = "string"});
  made(cx, "f32", {.kind = Kind::Real, .name = "f32", .bits = 32, .is_signed = true});
}

TypeId find_type(const Scope& scope, const model::Name& name) {
  Context& cx = scope.cx;
  if (const TypeId basic = built_in_type(cx, name.text)) return basic;
  if (cx.types.find(scope.prefix, name.text) == nullptr) return {};
  auto* entry = require(scope, cx.types, name);
  return entry != nullptr ? declared_type(cx, *entry, name.where) : sys::types::invalid;
}

TypeId declared_type(Context& cx, TypeSymbols::Entry& entry, Location used_at) {
  const TypeId id = once(cx, entry, used_at, [&](const Scope& scope) {
    if (!entry.unit->file->foreign && built_in_type(cx, entry.name))
      return cx.error("duplicate-name", entry.where, fmt::format("`{}` is a built-in type", entry.name), "rename it")
          .type;
    if (entry.declaration.enumeration != nullptr) return enum_type(scope, entry);
    if (entry.declaration.alias != nullptr) return alias_type(scope, entry);
    return struct_type(scope, *entry.declaration.structure, entry.name);
  });
  return id ? id : sys::types::invalid;
}

TypeId named_type(const Scope& scope, const model::TypeRef& ref) {
  const model::Name& name = ref.name;
  if (ref.structure) {
    TypeId& id = scope.cx.made_types[fmt::format("{} of {}", name.text, ref.structure->fingerprint.value_or(0))];
    if (!id) id = struct_type(scope, *ref.structure, name.text);
    return id;
  }
  if (const TypeId id = find_type(scope, name)) return id;
  const auto names = [&] {
    return scope.cx.types.names(
        {"bool", "u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64", "f32", "f64", "string", "duration"});
  };
  return scope.cx.unresolved("type", name, names).type;
}

TypeId type_of(const Scope& scope, const model::TypeRef& ref) {
  const TypeId named = named_type(scope, ref);
  return with_lengths(scope, narrowed(scope, named, ref, values_of(scope.cx, named)), ref);
}

std::optional<Range> values_of(const Context& cx, TypeId id) {
  const Type& type = cx.type(id);
  if (type.is_list()) return values_of(cx, type.element);
  if (!type.is_scalar()) return std::nullopt;
  return type.range ? type.range : limits_of(type);
}

TypeId narrowed(const Scope& scope, TypeId id, const model::TypeRef& ref, const std::optional<Range>& limits) {
  Context& cx = scope.cx;
  if (id == sys::types::invalid || (!ref.range && !ref.unit)) return id;
  Type type = cx.type(id);
  if (type.is_list()) {
    type.element = narrowed(scope, type.element, ref, limits);
    return type.element == sys::types::invalid ? type.element : cx.system.types.add(std::move(type));
  }
  if (!type.is_scalar() || type.kind == Kind::Bool)
    return cx
        .error("type-mismatch", ref.range ? ref.range->where : ref.name.where,
               fmt::format("a `{}` has no range and no unit", type.name))
        .type;
  if (ref.unit) type.unit = *ref.unit;
  if (ref.range && ref.range->op == model::Op::Range && type.unit.empty() && type.is_number())
    type.unit = unit_of_range(scope, *ref.range);
  id = cx.system.types.add(std::move(type));
  if (!ref.range) return id;
  std::optional<Range> range = constant_range(scope, *ref.range, id);
  if (range && limits) warn_if_outside(cx, *range, *limits, ref.range->where, "its type");
  if (range && cx.type(id).kind != Kind::Real) round_inward(*range, cx.type(id));
  cx.system.types[id].range = range;
  return id;
}

TypeId with_lengths(const Scope& scope, TypeId element, const model::TypeRef& ref) {
  for (auto length = ref.lengths.rbegin(); length != ref.lengths.rend() && element != sys::types::invalid; ++length) {
    if (const std::optional<model::Expr>& written = *length; !written) {
      element = scope.cx.system.types.add(
          {.kind = Kind::Sequence, .name = scope.cx.type(element).name + "[]", .element = element});
      element = unless_too_large(scope.cx, element, ref.name.where);
    } else if (const auto count = constant_integer(scope, *written, "an array's length", 1, limits::array_length)) {
      element = array_of(scope.cx, element, static_cast<std::uint32_t>(*count), written->where);
    } else {
      element = sys::types::invalid;
    }
  }
  return element;
}

TypeId array_of(Context& cx, TypeId element, std::uint32_t length, Location where) {
  Type type{.kind = Kind::Array, .name = cx.type(element).name, .element = element, .length = length};
  type.name.insert(std::min(type.name.find('['), type.name.size()), fmt::format("[{}]", length));
  return unless_too_large(cx, made(cx, fmt::format("{} × {}", element.index(), length), std::move(type)), where);
}

TypeId with_unit(Context& cx, TypeId id, const std::string& unit) {
  if (cx.type(id).unit == unit) return id;
  Type type = cx.type(id);
  type.unit = unit;
  return made(cx, fmt::format("{} in {}", id.index(), unit), std::move(type));
}

TypeSize size_of(Context& cx, TypeId id) {
  const Type& type = cx.type(id);
  if (!type.is_list() && type.members.empty()) return {};
  if (const auto known = cx.type_sizes.find(id); known != cx.type_sizes.end()) return known->second;
  TypeSize size{.scalars = 0};
  const auto add = [&](TypeId inner, std::int64_t count) {
    const TypeSize one = size_of(cx, inner);
    size = {size.scalars + count * one.scalars, std::max(size.levels, one.levels + 1)};
  };
  if (type.is_list()) add(type.element, std::max(type.length, 1U));
  for (const sys::Member& member : type.members) add(member.type, 1);
  return cx.type_sizes[id] = size;
}

bool is_log_only(const Context& cx, TypeId id) {
  const Type& type = cx.type(id);
  if (type.kind == Kind::Text || type.kind == Kind::Sequence) return true;
  if (type.kind == Kind::Array) return is_log_only(cx, type.element);
  return std::ranges::any_of(type.members, [&](const sys::Member& member) { return is_log_only(cx, member.type); });
}

Value zero_of(Context& cx, TypeId id) {
  const Type& type = cx.type(id);
  eval::RunError ignored{};
  if (type.is_scalar()) return eval::store(type, Value::integer(0), ignored);
  if (type.kind == Kind::Text) return Value::text("");
  if (type.kind == Kind::Invalid) return {};
  std::vector<Value> items(type.length, type.length > 0 ? zero_of(cx, type.element) : Value());
  for (const sys::Member& member : type.members) items.push_back(zero_of(cx, member.type));
  return Value::list(cx.system.lists.emplace_back(std::move(items)));
}

} // namespace archec::elaborate

#include "code/types.hpp"

namespace archec::embassy {
namespace {

using Kind = sys::Type::Kind;

/// A variant stands behind its enum's name, so only `Self` is taken.
std::string add_variant(codegen::Identifiers& variants, std::string_view name) {
  return add_type_name(variants, name, is_keyword);
}

} // namespace

Types::Types(const prog::Program& program, Items& items)
    : system_(program.system), model_(program.types), items_(items) {
  // In the model's order, so that no name depends on which options were given.
  for (const sys::MessageId message : system_.messages.ids())
    if (model_.of(message)) struct_of(model_.of(message), "model::messages");
  for (const sys::MessageId message : system_.messages.ids())
    for (std::size_t i = 0; model_.of(message) && i < model_.pieces_in(model_.of(message)); ++i)
      name_of(model_.piece_of(model_.of(message), i));
  message_id_ = items.add_type("message id", "model::messages");
}

Scalar Types::scalar_of(prog::TypeId type) const {
  switch (model_[type].kind) {
  case Kind::Bool: return Scalar::Bool;
  case Kind::Real: return model_[type].bits == 32 && model_.grid_of(type) == nullptr ? Scalar::F32 : Scalar::F64;
  case Kind::Duration: return Scalar::I64;
  case Kind::Integer: return raw_of(type);
  case Kind::Enum: return Scalar::Enum;
  case Kind::Text: return Scalar::Text;
  default: return Scalar::Compound;
  }
}

Scalar Types::raw_of(prog::TypeId type) const {
  const unsigned doublings = std::bit_width((std::max<unsigned>(model_[type].bits, 8) - 1) / 8);
  return static_cast<Scalar>((model_[type].is_signed ? 4 : 0) + doublings);
}

std::string Types::name_of(prog::TypeId id) {
  const sys::Type& type = model_[id];
  switch (type.kind) {
  case Kind::Nothing: return "";
  case Kind::Duration: return "Time";
  case Kind::Enum: return enum_of(id).path();
  case Kind::Struct: return struct_of(id).name;
  case Kind::Array: return fmt::format("[{}; {}]", name_of(type.element), type.length);
  default: return embassy::name_of(scalar_of(id));
  }
}

const std::string& Types::member_of(prog::TypeId whole, std::size_t index) { return struct_of(whole).members[index]; }

std::string Types::id_of(sys::MessageId message) {
  identified_.insert(message);
  return message_id_ + "::" + name_of(message);
}

/// Equal for the types that are one in Rust.
std::string Types::key_of(prog::TypeId id) const {
  const sys::Type& type = model_[id];
  std::string key = fmt::format("{} {} {}", (type.origin ? type.origin : id).index(), type.bits, type.is_signed);
  if (type.is_scalar() && type.kind != Kind::Enum) return embassy::name_of(scalar_of(id));
  if (type.kind == Kind::Array) return fmt::format("[{}; {}]", key_of(type.element), type.length);
  for (const sys::Member& member : type.members) key += "(" + key_of(member.type) + ")";
  return key;
}

bool Types::is_made_by_lowering(prog::TypeId id) const {
  return model_[id].kind == Kind::Enum && model_[id].origin && model_[id].origin.index() >= system_.types.size();
}

Types::Enum& Types::enum_of(prog::TypeId id) {
  if (const auto known = enums_by_key_.find(key_of(id)); known != enums_by_key_.end()) return *known->second;
  const sys::Type& type = model_[id];
  return add_enum(id, "", items_.add_type(model_[type.origin ? type.origin : id].name, "model::types"));
}

Types::Enum& Types::add_enum(prog::TypeId id, std::string module, std::string name) {
  const sys::Type& type = model_[id];
  const Range limits = sys::limits_of(type);
  Enum& made = enums_.emplace_back(Enum{id, std::move(module), std::move(name)});
  codegen::Identifiers variants(is_keyword);
  for (const sys::Label& label : type.labels) {
    const bool is_alias =
        std::ranges::count(made.variants, label.value, [](const auto& each) { return each.first; }) > 0;
    if (limits.contains(label.value) && !is_alias)
      made.variants.emplace_back(label.value, add_variant(variants, label.name));
  }
  // A frame may hold any value that its bits can.
  if (!is_made_by_lowering(id) && made.variants.size() <= limits.high.as_bits() - limits.low.as_bits())
    made.other = add_variant(variants, "other");
  return *(enums_by_key_[key_of(id)] = &made);
}

void Types::adopt(prog::TypeId id, const std::string& module, codegen::Identifiers& scope) {
  if (model_[id].is_list()) return adopt(model_[id].element, module, scope);
  if (!is_made_by_lowering(id) || enums_by_key_.contains(key_of(id))) return;
  // Each debounced guard has an enum of its own, and all are alike.
  const auto is_twin = [&](const Enum& other) {
    return other.module == module && model_[other.type].name == model_[id].name &&
           std::ranges::equal(model_[other.type].labels, model_[id].labels, {}, &sys::Label::name, &sys::Label::name);
  };
  if (const auto twin = std::ranges::find_if(enums_, is_twin); twin != enums_.end())
    enums_by_key_[key_of(id)] = &*twin;
  else
    add_enum(id, module, items_.add_inner_type(model_[id].name, scope));
}

Types::Struct& Types::struct_of(prog::TypeId id, const char* module) {
  Struct*& known = structs_by_key_[key_of(id)];
  if (known != nullptr) return *known;
  const sys::Type& type = model_[id];
  known = &structs_.emplace_back(Struct{id, items_.add_type(model_[type.origin ? type.origin : id].name, module)});
  codegen::Identifiers members(is_keyword);
  for (const sys::Member& member : type.members) known->members.push_back(members.add(identifier(member.name)));
  return *known;
}

Code Types::code(std::string place, prog::TypeId type) const {
  const Binding binding = place.starts_with('*') ? Binding::Unary : Binding::Primary;
  return {std::move(place), scalar_of(type), binding, {}, type};
}

Code Types::piece_at(const Code& whole, prog::TypeId type, std::size_t position) {
  // Rust follows a reference by itself to reach a piece.
  const std::string outer = whole.text.starts_with('*') ? whole.text.substr(1) : whole.bound(Binding::Primary);
  return code(model_[type].is_list() ? fmt::format("{}[{}]", outer, position) : outer + "." + member_of(type, position),
              model_.piece_of(type, position));
}

Code Types::assembled(prog::TypeId type, const std::function<Code(std::size_t)>& piece) {
  Texts pieces;
  for (std::size_t i = 0; i < model_.pieces_in(type); ++i) {
    // The first item says what type all have.
    const std::string text = model_[type].is_list() && i == 0 ? piece(i).typed().text : piece(i).text;
    const std::string member = model_[type].is_list() ? text : member_of(type, i);
    pieces.push_back(member == text ? text : joined({member, text}, ": "));
  }
  if (model_[type].is_list()) return {"[" + joined(pieces) + "]", Scalar::Compound};
  if (pieces.empty()) return {name_of(type), Scalar::Compound};
  // In the head of an `if`, its brace would open the block.
  return {name_of(type) + " { " + joined(pieces) + " }", Scalar::Compound, Binding::Block};
}

Code Types::constant(prog::TypeId type, const Value& value) {
  if (value.kind() == Value::Kind::Text) return {string_literal(value.as_text()), Scalar::Text};
  const Scalar scalar = scalar_of(type);
  if (scalar == Scalar::Bool) return {truth_text(value.is_true())};
  if (value.is_real() || is_float(scalar)) return literal(value, Scalar::F64);
  const Scalar own = scalar == Scalar::Enum ? raw_of(type) : scalar;
  const Code number = literal(value, holds(own, {value, value}) ? own : narrowest({value, value}));
  if (model_[type].kind == Kind::Duration && number.type == Scalar::I64 && value < limits_of(Scalar::I64).high) {
    std::string text = duration_text(value.as_integer());
    if (text.ends_with(')')) return {std::move(text), Scalar::I64};
  }
  return scalar == Scalar::Enum && sys::limits_of(model_[type]).contains(value) ? as(number, type) : number;
}

Code Types::as(const Code& code, Scalar to) const {
  if (code.type != Scalar::Enum) return cast(code, to);
  const Scalar raw = raw_of(code.enumeration);
  if (code.value.known()) return cast(literal(code.value, raw), to);
  if (!is_made_by_lowering(code.enumeration)) return cast(method(code, "raw", {}, raw), to);
  return cast({code.bound(Binding::Cast) + " as " + embassy::name_of(raw), raw, Binding::Cast}, to);
}

Code Types::as(const Code& given, prog::TypeId to) {
  if (scalar_of(to) != Scalar::Enum) return as(given, scalar_of(to));
  const Enum& wanted = enum_of(to);
  if (given.type == Scalar::Enum && &enum_of(given.enumeration) == &wanted) return given;
  const Code raw = as(given, raw_of(to));
  if (!raw.value.known() && is_made_by_lowering(to)) throw std::logic_error("a number is made a state");
  if (!raw.value.known()) return code(call(wanted.path() + "::from_raw", {raw.text}, Scalar::Enum).text, to);
  const auto found = std::ranges::find(wanted.variants, raw.value, [](const auto& each) { return each.first; });
  const std::string variant = found != wanted.variants.end() ? found->second : wanted.other + "(" + raw.text + ")";
  return {wanted.path() + "::" + variant, Scalar::Enum, Binding::Primary, raw.value, to};
}

} // namespace archec::embassy

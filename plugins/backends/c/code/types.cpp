#include "code/types.hpp"

namespace archec::c {
namespace {

using Kind = sys::Type::Kind;

/// C promises no more of an enum's constants than that an int holds them.
bool fits_int(const Value& value) { return holds(Scalar::I32, {value, value}); }

std::string without_ending(std::string name) { return name.ends_with("_t") ? name.erase(name.size() - 2) : name; }

} // namespace

Types::Types(const prog::Program& program, codegen::Identifiers& names)
    : system_(program.system), model_(program.types), names_(names) {
  codegen::Identifiers stems(is_reserved_inside);
  stems.add("id"); // It stands beside messages, in what passes a port.
  for (const sys::MessageId message : system_.messages.ids()) {
    stems_.push_back(stems.add(c::stem_of(system_.messages[message].name)));
    if (model_.of(message)) messages_[model_.of(message)] = message;
  }
  for (const sys::TypeId id : system_.types.ids()) {
    const sys::Type& type = system_.types[id];
    if (type.kind != Kind::Enum || type.origin != id) continue;
    for (const sys::Label& label : type.labels)
      labels_[id].push_back(names.add(codegen::upper_case(c::stem_of(type.name + " " + label.name))));
  }
  for (const auto& [type, message] : messages_)
    if (!is_empty(type)) compound(type);
}

Scalar Types::scalar_of(prog::TypeId type) const {
  const bool is_whole = is_integer(by_bits(type)) && model_[type].kind != Kind::Duration;
  return is_whole && model_[type].range ? std::min(narrowest(model_.range_of(type)), by_bits(type),
                                                   [](Scalar a, Scalar b) { return bits_of(a) < bits_of(b); })
                                        : by_bits(type);
}

Scalar Types::by_bits(prog::TypeId type) const {
  if (enums_.contains(type)) return Scalar::Enum;
  if (model_.is_compound(type)) return Scalar::Bool;
  switch (model_[type].kind) {
  case Kind::Bool: return Scalar::Bool;
  case Kind::Text: return Scalar::Text;
  case Kind::Duration: return Scalar::I64;
  case Kind::Real: return model_[type].bits == 32 && model_.grid_of(type) == nullptr ? Scalar::Single : Scalar::Double;
  default: return !model_[type].is_signed && model_[type].bits > 32 ? Scalar::U64 : narrowest(limits_of(model_[type]));
  }
}

std::string Types::name_of(prog::TypeId type) {
  const bool is_plain = model_[type].is_scalar() && !enums_.contains(type) && model_[type].kind != Kind::Duration;
  return is_plain ? c::name_of(scalar_of(type)) : name_by_bits(type);
}

std::string Types::name_by_bits(prog::TypeId type) {
  if (is_empty(type)) return "void";
  if (model_.is_compound(type)) return compound(type);
  if (const auto known = enums_.find(type); known != enums_.end()) return known->second.name;
  return model_[type].kind == Kind::Duration ? "arche_time_t" : c::name_of(by_bits(type));
}

const std::string& Types::member_of(prog::TypeId whole, std::size_t position) {
  Texts& members = member_names_[whole];
  codegen::Identifiers taken(is_reserved_inside);
  if (members.empty())
    for (const sys::Member& member : model_[whole].members) members.push_back(taken.add(c::stem_of(member.name)));
  return members[position];
}

std::string Types::piece_at(const std::string& place, prog::TypeId whole, std::size_t position) {
  return member_text(place, model_[whole].is_list() ? fmt::format("at[{}]", position) : member_of(whole, position));
}

std::string Types::fields_parameter(sys::MessageId message) const {
  return has_fields(message) ? "const " + name_of(message) + " *msg" : "";
}

Texts Types::members_of(prog::TypeId type) {
  const sys::Type& whole = model_[type];
  if (whole.is_list()) return {declared(name_by_bits(whole.element), fmt::format("at[{}];", whole.length))};
  Texts members;
  for (const sys::Member& member : whole.members)
    members.push_back(
        is_empty(member.type) ? "" : declared(name_by_bits(member.type), member_of(type, members.size())) + ";");
  return members;
}

std::string Types::compound(prog::TypeId type) {
  if (const auto known = named_.find(type); known != named_.end()) return known->second;
  const sys::Type& whole = model_[type];
  const Texts members = members_of(type);
  // Only its module knows such an enum, and never copies the array.
  if (whole.is_list() && enums_.contains(whole.element))
    return named_[type] =
               fmt::format("struct {} {{ {} }}",
                           names_.add(without_ending(name_by_bits(whole.element)) + "_list", "_s"), members[0]);
  std::string stem = c::stem_of(model_[whole.origin ? whole.origin : type].name) + "_struct";
  if (whole.is_list())
    stem = fmt::format("{}_x{}", codegen::snake_case(without_ending(name_by_bits(whole.element))), whole.length);
  if (const auto message = messages_.find(type); message != messages_.end()) stem = stem_of(message->second) + "_msg";
  std::string& name = known_[stem + joined(members)];
  if (name.empty()) {
    name = names_.add(stem, "_t");
    compounds_.push_back({name, type, members});
  }
  return named_[type] = name;
}

void Types::make_enum(prog::TypeId type, std::string name, Texts constants) {
  enums_[type] = {std::move(name), std::move(constants)};
}

Code Types::constant(prog::TypeId type, const Value& value) const {
  if (value.kind() == Value::Kind::Text) return {string_literal(value.as_text()), Scalar::Text};
  if (const auto own = enums_.find(type); own != enums_.end())
    return {own->second.constants.at(value.as_bits()), Scalar::Enum};
  if (model_[type].kind == Kind::Bool) return {value.is_true() ? "true" : "false", Scalar::Bool};
  if (value.is_real() || model_.is_real(type)) return literal(value, Scalar::Double);
  if (model_[type].kind == Kind::Duration)
    return {duration_text(value.as_integer()), Scalar::I64, Code::Form::Literal, value};
  const Scalar narrow = narrowest({value, value});
  if (const auto labels = labels_.find(model_[type].origin); labels != labels_.end() && fits_int(value)) {
    const std::vector<sys::Label>& all = model_[labels->first].labels;
    if (const auto label = std::ranges::find(all, value, &sys::Label::value); label != all.end())
      return {labels->second[static_cast<std::size_t>(label - all.begin())], narrow, Code::Form::Label};
  }
  return literal(value, narrow);
}

std::string Types::about(prog::TypeId declared) const {
  const sys::Type& type = model_[declared];
  if (type.kind == Kind::Enum) return type.name;
  const std::string range = type.range ? to_text(type.range->low) + ".." + to_text(type.range->high) : "";
  const bool is_odd = type.kind == Kind::Integer && type.bits != bits_of(by_bits(declared));
  return joined({is_odd ? fmt::format("{} bits", type.bits) : "", joined({range, type.unit}, " ")});
}

void Types::declare(const Compound& compound, Source& out) const {
  const auto message = messages_.find(compound.type);
  const sys::Message* written = message != messages_.end() ? &system_.messages[message->second] : nullptr;
  const Source::From from(out, model_[compound.type].where);
  out.comment(joined({model_[compound.type].name, written != nullptr ? written->doc : ""}, ": "));
  out.open("typedef struct");
  for (std::size_t i = 0; i < compound.members.size(); ++i) {
    const sys::Field* field = written != nullptr ? &written->fields[sys::FieldId(i)] : nullptr;
    const std::string note = field == nullptr
                                 ? about(model_.piece_of(compound.type, i))
                                 : joined({about(field->type), field->counter ? "a counter" : "",
                                           field->checksum ? "a checksum" : "", field->unusable, field->doc},
                                          "; ");
    if (!compound.members[i].empty()) out.add(joined({compound.members[i], remark(note)}, " "));
  }
  out.close(" " + compound.name + ";");
  out.blank();
}

void Types::declare_all(Source& out) const {
  for (const auto& [id, labels] : labels_) {
    const Source::From from(out, model_[id].where);
    Texts items;
    for (std::size_t i = 0; i < labels.size(); ++i)
      if (const Value& value = model_[id].labels[i].value; fits_int(value))
        items.push_back(labels[i] + " = " + to_text(value));
    if (items.empty()) continue;
    out.comment(
        fmt::format("{}. It is kept in an integer, since its bits can hold other values too.", model_[id].name));
    const std::string stem = c::stem_of(model_[id].name);
    const std::string type = names_.add(stem + "_label", "_t");
    out.enumeration(type, items);
    out.line("static inline {0} {1}({2} label) {{ return ({0})label; }}", c::name_of(by_bits(id)),
             names_.add(stem + "_value"), type);
    out.blank();
  }
  for (const Compound& compound : compounds_) declare(compound, out);
}

std::string member_text(const std::string& place, const std::string& member) {
  return place.starts_with('*') ? place.substr(1) + "->" + member : place + "." + member;
}

std::string address_of(const std::string& place) { return place.starts_with('*') ? place.substr(1) : "&" + place; }

} // namespace archec::c

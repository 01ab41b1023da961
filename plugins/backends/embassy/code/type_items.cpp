// The declarations of enums and structs.
#include "code/types.hpp"

namespace archec::embassy {
namespace {

using Kind = sys::Type::Kind;

/// Rust has a Default for arrays up to this long.
constexpr std::uint32_t longest_with_default = 32;

} // namespace

bool Types::has_any(prog::TypeId id, bool (*test)(const sys::Type&)) const {
  const sys::Type& type = model_[id];
  return test(type) || (type.is_list() && has_any(type.element, test)) ||
         std::ranges::any_of(type.members, [&](const sys::Member& member) { return has_any(member.type, test); });
}

/// What its Rust type does not say.
std::string Types::about(prog::TypeId id) const {
  const sys::Type& type = model_[id];
  if (type.is_list()) return about(type.element);
  if (!type.is_number()) return "";
  const bool is_narrower = type.kind == Kind::Integer && type.bits != bits_of(raw_of(id));
  const std::string range = type.range ? to_text(type.range->low) + " to " + to_text(type.range->high) : "";
  return joined(
      {is_narrower ? fmt::format("{} bits", type.bits) : "", range, type.unit.empty() ? "" : "in " + type.unit});
}

std::string Types::zero_text(prog::TypeId id) {
  const sys::Type& type = model_[id];
  if (type.is_list()) return fmt::format("[{}; {}]", zero_text(type.element), type.length);
  if (type.kind == Kind::Struct) return name_of(id) + (type.members.empty() ? "" : "::default()");
  return as(constant(id, type.kind == Kind::Text ? Value::text("") : Value::integer(0)), id).text;
}

void Types::declare(Source& out, const Enum& declared) {
  const Source::From from(out, model_[declared.type].where);
  const bool is_models = declared.module.empty();
  const auto is_zero = [](const auto& variant) { return variant.first == Value::integer(0); };
  const bool has_zero = is_models && std::ranges::any_of(declared.variants, is_zero);
  out.line("#[derive(Clone, Copy, Debug, {}PartialEq, Eq)]", has_zero ? "Default, " : "");
  out.open("pub enum {}", declared.name);
  for (const auto& variant : declared.variants) {
    if (has_zero && is_zero(variant)) out.add("#[default]");
    out.line("{},", variant.second);
  }
  if (!declared.other.empty()) {
    out.doc("A value that has no label. `from_raw` gives it for no other.");
    out.line("{}({}),", declared.other, embassy::name_of(raw_of(declared.type)));
  }
  out.close_item();
  if (is_models) define_raw(out, declared);
  if (is_models && !has_zero) {
    out.open("impl Default for {}", declared.name);
    out.begin({"default", {}, "Self"});
    out.add("Self::from_raw(0)");
    out.end();
    out.close_item();
  }
  if (declared.is_shown) define_display(out, declared);
}

void Types::define_raw(Source& out, const Enum& declared) const {
  const Scalar raw = raw_of(declared.type);
  out.open("impl {}", declared.name);
  out.begin({"from_raw", {"raw: " + embassy::name_of(raw)}, "Self", "pub const"});
  if (!declared.variants.empty()) out.open("match raw");
  for (const auto& variant : declared.variants) {
    const bool takes_rest = declared.other.empty() && &variant == &declared.variants.back();
    out.line("{} => Self::{},", takes_rest ? "_" : literal(variant.first, raw).text, variant.second);
  }
  if (!declared.other.empty())
    out.line("{1}Self::{0}(raw){2}", declared.other, declared.variants.empty() ? "" : "_ => ",
             declared.variants.empty() ? "" : ",");
  if (!declared.variants.empty()) out.close();
  out.end();
  out.begin({"raw", {"self"}, embassy::name_of(raw), "pub const"});
  out.open("match self");
  for (const auto& [value, name] : declared.variants) out.line("Self::{} => {},", name, literal(value, raw).text);
  if (!declared.other.empty()) out.line("Self::{}(raw) => raw,", declared.other);
  out.close();
  out.end();
  out.close_item();
}

void Types::define_display(Source& out, const Enum& declared) {
  out.open("impl fmt::Display for {}", declared.name);
  out.begin({"fmt", {"&self", "f: &mut fmt::Formatter<'_>"}, "fmt::Result"});
  out.open("match self");
  for (const auto& [value, name] : declared.variants)
    out.line("Self::{} => f.write_str({}),", name, string_literal(model_.text_of(declared.type, value)));
  if (!declared.other.empty()) out.line("Self::{}(raw) => raw.fmt(f),", declared.other);
  out.close();
  out.end();
  out.close_item();
}

void Types::declare(Source& out, const Struct& declared, const sys::Message* message) {
  const sys::Type& type = model_[declared.type];
  const Source::From from(out, type.where);
  const bool has_reals = has_any(declared.type, [](const sys::Type& each) { return each.kind == Kind::Real; });
  const bool derives_default =
      !has_any(declared.type, [](const sys::Type& each) { return each.length > longest_with_default; });
  out.line("#[derive(Clone, Copy, Debug, {}PartialEq{})]", derives_default ? "Default, " : "", has_reals ? "" : ", Eq");
  if (type.members.empty()) {
    out.line("pub struct {};", declared.name);
    return out.blank();
  }
  Texts zeros;
  out.open("pub struct {}", declared.name);
  for (std::size_t i = 0; i < type.members.size(); ++i) {
    const sys::Field* field = message != nullptr ? &message->fields[sys::FieldId(i)] : nullptr;
    const Source::From from_field(out, field != nullptr ? field->where : Location());
    out.doc(joined({about(field != nullptr ? field->type : type.members[i].type), field != nullptr ? field->doc : ""},
                   ". "));
    out.line("pub {}: {},", declared.members[i], name_of(type.members[i].type));
    zeros.push_back(declared.members[i] + ": " + zero_text(type.members[i].type));
  }
  out.close_item();
  if (derives_default) return;
  out.open("impl Default for {}", declared.name);
  out.begin({"default", {}, "Self"});
  out.line("Self {{ {} }}", joined(zeros));
  out.end();
  out.close_item();
}

void Types::declare_adopted(Source& out, const std::string& module) {
  for (const Enum& declared : enums_)
    if (declared.module == module) declare(out, declared);
}

void Types::declare_message(Source& out, sys::MessageId id) {
  const sys::Message& message = system_.messages[id];
  const Source::From from(out, message.where);
  out.doc(joined({fmt::format("The message `{}`.", message.name), message.doc}, " "));
  declare(out, struct_of(model_.of(id)), &message);
}

void Types::declare_message_id(Source& out) {
  if (identified_.empty()) return;
  out.doc("A message that a protocol waits to send until there is room for it.");
  out.add("#[derive(Clone, Copy, Debug, PartialEq, Eq)]");
  out.open("pub enum {}", message_id_);
  for (const sys::MessageId message : identified_) out.line("{},", name_of(message));
  out.close_item();
}

GeneratedFile Types::file() {
  Source out(items_, "model/src/types.rs", "The model's enums and structs.");
  // A struct's members may add to both lists.
  for (std::size_t i = 0; i < structs_.size(); ++i) // NOLINT(modernize-loop-convert)
    if (*items_.module_of(structs_[i].name) == "model::types") declare(out, structs_[i], nullptr);
  declare_adopted(out, "");
  return out.finish();
}

} // namespace archec::embassy

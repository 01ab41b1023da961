#include "text.hpp"

#include "eval/arithmetic.hpp"
#include "syntax/print.hpp"

#include <cmath>
#include <fmt/core.h>
#include <ranges>

namespace archec::replay {
namespace {

using Kind = sys::Type::Kind;

/// "wheel", "wheel[2]"
bool is_plain_step(std::string_view step) {
  const std::string name(step.substr(0, step.find('[')));
  const std::string_view index = step.substr(name.size());
  const bool is_index = index.size() > 2 && index.find_first_not_of("0123456789", 1) == index.size() - 1;
  return name_text(name) == name && (index.empty() || (is_index && index.back() == ']'));
}

/// The language has no literal for what is not finite, but its arithmetic is IEEE's.
std::string real_text(double real) {
  if (std::isnan(real)) return "0.0 / 0.0";
  if (std::isinf(real)) return real > 0 ? "1.0 / 0.0" : "-1.0 / 0.0";
  const std::string digits = fmt::format("{}", real);
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

} // namespace

std::string name_text(const std::string& name) {
  // In a case, `at` starts a time, also after `expect`.
  return name == "at" ? "`at`" : syntax::print({.op = model::Op::Name, .text = name});
}

std::string path_text(const std::string& path) {
  for (const auto step : std::views::split(path, '.'))
    if (!is_plain_step({step.begin(), step.end()})) return "`" + path + "`";
  return path;
}

std::string port_text(const sys::System& system, const sys::LinkEnd& port) {
  return path_text(system.parts[port.part].name) + "." + name_text(system.port_at(port).name);
}

std::string string_text(const std::string& text) { return syntax::print({.op = model::Op::Text, .text = text}); }

std::string ValueWriter::text(sys::TypeId type, const Value& value) {
  ++values_;
  const sys::Type& of = system_.types[type];
  if (of.is_scalar()) return scalar(of, value);
  const bool is_array = of.kind == Kind::Array;
  std::string items;
  for (std::size_t i = 0; i < (is_array ? of.length : of.members.size()); ++i) {
    if (i > 0) items += ", ";
    if (!is_array) items += name_text(of.members[i].name) + " = ";
    items += text(is_array ? of.element : of.members[i].type, value.known() ? value.as_list()[i] : Value());
  }
  return is_array ? "[" + items + "]" : fmt::format("{}({})", path_text(system_.types[of.origin].name), items);
}

std::string ValueWriter::scalar(const sys::Type& type, const Value& given) {
  // A send does not enforce the declared range, so only the bits limit the value.
  eval::RunError error{};
  const Value zero = type.kind == Kind::Real ? Value::real(0) : Value::integer(0);
  const Value value = eval::store({.kind = type.kind, .bits = type.bits, .is_signed = type.is_signed},
                                  given.known() ? given : zero, error);
  inexact_ = inexact_ || !given.known() || error != eval::RunError::None;

  if (type.kind == Kind::Bool) return value.is_true() ? "True" : "False";
  if (type.kind == Kind::Real) return real_text(value.as_real());
  if (type.kind == Kind::Duration) return format_duration(value.as_integer());
  // In quotes, a label cannot be taken for a constant of its name.
  const auto label = std::ranges::find(type.labels, value, &sys::Label::value);
  return type.kind == Kind::Enum && label != type.labels.end() ? string_text(label->name) : to_text(value);
}

} // namespace archec::replay

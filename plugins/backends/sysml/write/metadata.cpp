// The settings that SysML has no word for.
#include "syntax/print.hpp"
#include "write/writers.hpp"

#include <fmt/ranges.h>

namespace archec::sysml {

using namespace model;

Lines tag(const Scope& scope, const std::string& name, const Settings& settings) {
  Lines body;
  for (const auto& [key, value] : settings)
    if (!value.empty()) body += element(fmt::format("{} = {}", key, value));
  return body.empty() ? body : braces("@" + scope.library(name), body);
}

Lines mark(const Scope& scope, const std::string& name, bool applies) {
  return applies ? element("@" + scope.library(name)) : Lines();
}

/// SysML tools evaluate metadata, and can do that with no unit.
std::string setting(const std::optional<Expr>& value) {
  if (!value) return "";
  const bool is_negative = value->op == Op::Negate;
  const Expr& size = is_negative ? value->operands[0] : *value;
  const std::optional<std::string> digits =
      size.op == Op::Number && size.unit.empty() ? spell_number(size.value) : std::nullopt;
  if (digits) return is_negative ? "-" + *digits : *digits;
  return spell_string(syntax::print(*value));
}

std::string setting(const std::vector<Expr>& values) {
  std::vector<std::string> texts(values.size());
  std::ranges::transform(values, texts.begin(), [](const Expr& value) { return setting(value); });
  return list_setting(texts);
}

std::string list_setting(const std::vector<std::string>& values) {
  const std::string list = fmt::to_string(fmt::join(values, ", "));
  return values.size() > 1 ? "(" + list + ")" : list;
}

std::string text_setting(const std::string& text) { return text.empty() ? "" : spell_string(text); }

std::string flag_setting(bool is_set) { return is_set ? "true" : ""; }

Lines preamble(const Scope& scope, const Name& name, const std::string& doc) {
  return comment("doc", doc) + own_name(scope, name.text, scope.all.directory.given(&name));
}

Lines own_name(const Scope& scope, const std::string& own, const std::string& given) {
  return tag(scope, "Named", {{"name", own == given ? "" : spell_string(own)}});
}

std::string heading(const Scope& scope, const Name& name) {
  const bool redefines = scope.members != nullptr && scope.members->redefining.contains(&name);
  return (redefines ? ":>> " : "") + scope.name(name);
}

} // namespace archec::sysml

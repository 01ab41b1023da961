#include "testing/prose.hpp"

#include "base/text.hpp"

namespace archec::test {
namespace {

/// Prose that starts as an EARS sentence does may be one with a slip in it.
bool starts_like_sentence(const std::string& text) {
  const std::string words = lower_case(text);
  return words.find(" shall ") != std::string::npos &&
         std::ranges::any_of(std::array{"when ", "while ", "if ", "where "},
                             [&](const char* start) { return words.starts_with(start); });
}

/// So may prose that says what a part shall do.
bool has_part_as_subject(const sys::System& system, const std::string& text) {
  const std::string before = text.substr(0, lower_case(text).find(" shall "));
  return before != text && system.parts.find(before.substr(before.find_last_of(" ,") + 1));
}

} // namespace

std::string slip_in_text(const sys::System& system, const sys::Check& check) {
  const std::string& text = system.requirements[system.requirements.find(check.id)].text;
  const bool is_of_part = has_part_as_subject(system, text);
  if (check.properties.empty())
    return is_of_part || starts_like_sentence(text) ? "which is not checkable: " + check.not_checkable : "";
  return is_of_part && !check.unchecked_text.empty() ? "but only by its formulas: " + check.unchecked_text : "";
}

} // namespace archec::test

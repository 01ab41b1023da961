#include "codegen/names.hpp"

#include "base/free_name.hpp"
#include "base/scanning.hpp"

#include <fmt/core.h>
#include <iterator>
#include <sstream>

namespace archec::codegen {
namespace {

// Not those of <cctype>, which go by the locale.
bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

/// As the `E` of "BrakeEcu", and the `S` of "ABSStatus".
bool starts_word(std::string_view name, std::size_t at) {
  if (at == 0 || !is_upper(name[at])) return false;
  return is_lower(name[at - 1]) || (at + 1 < name.size() && is_lower(name[at + 1]));
}

std::string words_of(std::string_view name, bool is_snake) {
  std::string words;
  const auto end_word = [&] { words += words.empty() || words.ends_with('_') ? "" : "_"; };
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char c = name[i];
    const auto byte = static_cast<unsigned char>(c);
    if (is_snake && starts_word(name, i)) end_word();
    if (is_upper(c) || is_lower(c) || is_digit(c))
      words += is_snake && is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
    else if (byte >= 0x80)
      words += fmt::format("x{:02x}", byte);
    else
      end_word();
    if (name.substr(i).starts_with("->")) words += "to";
    if (name.substr(i).starts_with("* ->")) words += "any";
  }
  if (words.ends_with('_')) words.pop_back();
  return words.empty() || is_digit(words[0]) ? "n" + words : words;
}

} // namespace

std::string snake_case(std::string_view name) { return words_of(name, true); }
std::string identifier_for(std::string_view name) { return words_of(name, false); }

Words words_in(const char* text) {
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

std::string upper_case(std::string text) {
  for (char& c : text)
    if (is_lower(c)) c = static_cast<char>(c - 'a' + 'A');
  return text;
}

std::string name_of(const sys::System& system, sys::ComponentId component) {
  if (std::ranges::count(system.parts, component, &sys::Part::component) != 1) return system.components[component].name;
  return std::ranges::find(system.parts, component, &sys::Part::component)->name;
}

std::string Identifiers::add(const std::string& stem, std::string_view ending) {
  const auto is_taken = [&](const std::string& name) { return has(name) || is_reserved_(name); };
  std::string name = free_name(stem, is_taken, {.mark = stem.ends_with('_') ? "" : "_", .ending = ending});
  taken_.insert(name);
  return name;
}

} // namespace archec::codegen

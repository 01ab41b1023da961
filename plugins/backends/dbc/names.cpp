#include "names.hpp"

#include "base/free_name.hpp"
#include "base/scanning.hpp"
#include "codegen/long_names.hpp"

#include <set>

namespace archec::dbc_writer {
namespace {

constexpr std::size_t longest_symbol = 32;

bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
bool fits_in_symbol(char c) { return is_letter_or_underscore(c) || is_digit(c); }

/// All but two of the format's keywords are capitals that end in an underscore, as `BO_` is.
bool is_reserved(std::string_view word) {
  return word == "VERSION" || word == "FILTER" || word == "Vector__XXX" || word == "VECTOR__INDEPENDENT_SIG_MSG" ||
         (word.ends_with('_') && std::ranges::none_of(word, is_lower));
}

template <class Fits>
std::string with_underscores(std::string_view name, const Fits& fits) {
  std::string plain;
  for (const char c : name)
    if (starts_character(c)) plain += fits(c) ? c : '_';
  return plain;
}

std::string symbol_like(std::string_view name) {
  std::string symbol = with_underscores(name, fits_in_symbol);
  if (symbol.empty() || is_digit(symbol.front()) || is_reserved(symbol)) symbol.insert(symbol.begin(), '_');
  return symbol.substr(0, longest_symbol);
}

} // namespace

std::string flattened(std::string_view path) {
  std::string flat;
  for (const char c : path)
    if (c != ']') flat += c == '.' || c == '[' ? '_' : c;
  return flat;
}

void settle(std::span<Name* const> names) {
  std::set<std::string> taken;
  const auto was_taken = [&](const std::string& name) { return !taken.insert(name).second; };
  for (const bool is_made_up : {false, true})
    for (Name* name : names)
      if (name->is_made_up == is_made_up) name->whole = free_name(name->whole, was_taken);
  // No symbol is another's whole name either, so it does not matter which of the two a reader goes by.
  for (Name* name : names) {
    name->symbol = symbol_like(name->whole);
    if (name->symbol != name->whole) name->symbol = free_name(name->symbol, was_taken, {.longest = longest_symbol});
  }
}

std::vector<std::string> file_names(std::span<const std::string> buses) {
  std::set<std::string> taken;
  const auto was_taken = [&](const std::string& name) { return !taken.insert(lower_case(name)).second; };
  const auto fits = [](char c) { return fits_in_symbol(c) || c == '-'; };
  std::vector<std::string> files;
  files.reserve(buses.size());
  for (const std::string& bus : buses)
    files.push_back(free_name(with_underscores(bus, fits), was_taken, {.longest = codegen::longest_file_stem}) +
                    ".dbc");
  return files;
}

} // namespace archec::dbc_writer

#include "names.hpp"

#include "base/text.hpp"

#include <fmt/core.h>
#include <set>

namespace archec::dbc_writer {
namespace {

constexpr std::size_t longest_symbol = 32;
constexpr std::size_t longest_file_stem = 200;

bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool fits_in_symbol(char c) { return is_lower(c) || is_digit(c) || (c >= 'A' && c <= 'Z') || c == '_'; }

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

/// `wanted`, or else the first of `wanted_2`, `wanted_3`, ... that `take` accepts.
template <class Take>
std::string first_free(const std::string& wanted, std::size_t longest, const Take& take) {
  std::string name = wanted.substr(0, longest);
  for (unsigned number = 2; !take(name); ++number) {
    const std::string suffix = fmt::format("_{}", number);
    name = wanted.substr(0, longest - suffix.size()) + suffix;
  }
  return name;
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
  const auto take = [&](const std::string& name) { return taken.insert(name).second; };
  for (const bool is_made_up : {false, true})
    for (Name* name : names)
      if (name->is_made_up == is_made_up) name->whole = first_free(name->whole, std::string::npos, take);
  // No symbol is another's whole name either, so it does not matter which of the two a reader goes by.
  for (Name* name : names) {
    name->symbol = symbol_like(name->whole);
    if (name->symbol != name->whole) name->symbol = first_free(name->symbol, longest_symbol, take);
  }
}

std::vector<std::string> file_names(std::span<const std::string> buses) {
  std::set<std::string> taken;
  const auto take = [&](const std::string& name) { return taken.insert(lower_case(name)).second; };
  const auto fits = [](char c) { return fits_in_symbol(c) || c == '-'; };
  std::vector<std::string> files;
  files.reserve(buses.size());
  for (const std::string& bus : buses)
    files.push_back(first_free(with_underscores(bus, fits), longest_file_stem, take) + ".dbc");
  return files;
}

} // namespace archec::dbc_writer

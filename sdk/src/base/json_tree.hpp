// JSON whose numbers stay text. The library's own tree holds them as doubles, which have too few digits for a time.
#pragma once

#include <archec/time.hpp>

#include <span>
#include <stdexcept>
#include <vector>

namespace archec::json_tree {

/// The text is not JSON, or not the JSON that was expected.
class Malformed : public std::runtime_error {
public:
  explicit Malformed(const std::string& message, std::uint32_t line = 0) : std::runtime_error(message), line_(line) {}
  /// Where it stops being JSON; 0 for any other fault.
  std::uint32_t line() const { return line_; }

private:
  std::uint32_t line_;
};

/// The accessors throw Malformed if it holds something else.
struct Json {
  enum class Kind : std::uint8_t { Null, Boolean, Number, String, List, Object };

  static Json parse(std::string_view text);

  const Json* find(std::string_view name) const;
  const Json& at(std::string_view name) const;
  /// Of a member that may be absent, and is then empty.
  std::string string_at(std::string_view name) const;
  std::span<const Json> list_at(std::string_view name) const;

  const std::string& string() const;
  std::span<const Json> list() const;
  std::span<const Json> members() const;
  std::uint64_t count() const;
  double real() const;
  Nanoseconds seconds() const;
  [[noreturn]] void reject(std::string_view wanted) const;

  Kind kind = Kind::Null;
  std::string key;  ///< Its name in an object, or that of its list.
  std::string text; ///< Of a string, a number or a boolean.
  std::vector<Json> items;
};

/// The value whose `name_of` is that text, of an enum that runs from 0 to `last`.
template <class Enum>
Enum named(const Json& json, Enum last) {
  for (auto number = 0U; number <= static_cast<unsigned>(last); ++number)
    if (name_of(static_cast<Enum>(number)) == json.string()) return static_cast<Enum>(number);
  throw Malformed("`" + json.string() + "` is no " + json.key);
}

/// A file of results that archec wrote, in the one format that there is. Throws Malformed.
Json parse_results(std::string_view text);

} // namespace archec::json_tree

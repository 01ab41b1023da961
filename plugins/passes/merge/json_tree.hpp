// JSON whose numbers stay text. The library's own tree holds them as doubles, which have too few digits for a time.
#pragma once

#include <archec/time.hpp>

#include <span>
#include <stdexcept>
#include <vector>

namespace archec::merge {

/// The text is not JSON, or not the JSON that was expected.
class Malformed : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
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

} // namespace archec::merge

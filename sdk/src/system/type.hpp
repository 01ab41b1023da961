#pragma once

#include "base/value.hpp"
#include "system/id.hpp"

#include <archec/location.hpp>

#include <optional>
#include <string>
#include <vector>

namespace archec::sys {

struct Label {
  std::string name;
  Value value;
};

struct Member {
  std::string name;
  TypeId type;
};

struct Type {
  /// `Invalid` stands where an error was reported; a System that leaves elaboration uses it nowhere.
  enum class Kind : std::uint8_t {
    Invalid,
    Nothing,
    Bool,
    Integer,
    Real,
    Duration,
    Enum,
    Text,
    Struct,
    Array,
    Sequence
  };

  Kind kind = Kind::Invalid;
  std::string name; ///< As a model writes it: "u16", "Force", "u8[4]".
  Location where;
  std::uint8_t bits = 0; ///< Of a scalar.
  bool is_signed = false;
  std::optional<Range> range; ///< The declared one.
  std::string unit;
  std::vector<Label> labels; ///< An enum's values, or a DBC file's words for some values of a number.
  std::vector<Member> members;
  TypeId origin; ///< The enum or struct as declared, whatever aliases and ranges came after.
  TypeId element;
  std::uint32_t length = 0;

  bool is_number() const { return kind == Kind::Integer || kind == Kind::Real; }
  bool is_list() const { return kind == Kind::Array || kind == Kind::Sequence; }
  bool is_scalar() const { return kind >= Kind::Bool && kind <= Kind::Enum; }
};

/// Every System's table of types starts with these.
namespace types {
inline constexpr TypeId invalid{0};
inline constexpr TypeId nothing{1};
inline constexpr TypeId boolean{2};
inline constexpr TypeId integer{3}; ///< i64
inline constexpr TypeId real{4};    ///< f64
inline constexpr TypeId duration{5};
inline constexpr TypeId text{6};
} // namespace types

/// All that a scalar's bits can hold, whatever its declared range.
Range limits_of(const Type& type);

} // namespace archec::sys

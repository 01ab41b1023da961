// Rust's scalar types, and pieces of code that have one.
#pragma once

#include "code/source.hpp"

namespace archec::embassy {

enum class Scalar : std::uint8_t {
  U8,
  U16,
  U32,
  U64,
  I8,
  I16,
  I32,
  I64,
  I128,  ///< Only where a u64 meets a negative number.
  Usize, ///< Only an index. It has at least 32 bits.
  Bool,
  F32,
  F64,
  Text,
  Enum,
  Compound,
};

constexpr bool is_integer(Scalar type) { return type <= Scalar::Usize; }
constexpr bool is_unsigned(Scalar type) { return type <= Scalar::U64 || type == Scalar::Usize; }
constexpr bool is_float(Scalar type) { return type == Scalar::F32 || type == Scalar::F64; }
/// Not for Enum and Compound.
std::string name_of(Scalar type);
/// Of an integer type.
unsigned bits_of(Scalar type);
Range limits_of(Scalar type);
bool holds(Scalar type, const Range& range);
/// Of those that hold these integers.
Scalar narrowest(const Range& range);

/// How tightly the outermost operator of some code binds.
enum class Binding : std::uint8_t { Block, Or, And, Comparison, Bits, Sum, Product, Cast, Unary, Primary };

struct Code {
  std::string text;
  Scalar type = Scalar::Bool;
  Binding binding = Binding::Primary;
  Value value;              ///< If it is a literal number, whose text does not say its type.
  prog::TypeId enumeration; ///< If its type is Enum.

  /// In brackets, unless it binds at least that tightly.
  std::string bound(Binding least) const { return binding < least ? "(" + text + ")" : text; }
  /// With a literal's type after it, for where nothing else would tell that.
  Code typed() const;
};

/// Of an integer or a float type.
Code literal(const Value& value, Scalar type);
/// `low..=high`
std::string range_text(const Range& range, Scalar type);
/// `millis(20)`, or `NEVER`.
std::string duration_text(Nanoseconds duration);
inline std::string truth_text(bool truth) { return truth ? "true" : "false"; }

Code binary(const Code& left, std::string_view sign, const Code& right, Scalar type);
Code unary(std::string_view sign, const Code& operand);
Code call(const std::string& function, const Texts& arguments, Scalar type);
Code method(const Code& receiver, const std::string& name, const Texts& arguments, Scalar type);
/// An array with each `item` made into that.
Code mapped(const Code& array, const std::string& item, const Code& made);
/// As a value of just that type, which must hold it. Neither is an Enum; `Types` converts those.
Code cast(const Code& code, Scalar to);

} // namespace archec::embassy

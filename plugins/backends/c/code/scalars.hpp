// C's scalar types, and pieces of code that have one. Nothing is converted silently, other than to a wider type of its
// own kind, as MISRA C's model of essential types asks.
#pragma once

#include "code/source.hpp"

namespace archec::c {

enum class Scalar : std::uint8_t { U8, U16, U32, U64, I8, I16, I32, I64, Bool, Single, Double, Enum, Text };

constexpr bool is_unsigned(Scalar type) { return type <= Scalar::U64; }
constexpr bool is_integer(Scalar type) { return type <= Scalar::I64; }
/// Not for Enum.
std::string name_of(Scalar type);
/// Of an integer type.
unsigned bits_of(Scalar type);
Range limits_of(Scalar type);
/// The type of 32 or 64 bits that it is worked with in.
Scalar promoted(Scalar type);
/// "_u32", as the runtime's functions for it end.
std::string suffix_of(Scalar type);
bool holds(Scalar type, const Range& range);
/// Of those that hold these integers.
Scalar narrowest(const Range& range);

struct Code {
  enum class Form : std::uint8_t {
    Simple,
    Literal,   ///< Of an integer, which is in `value`.
    Label,     ///< Of a model's enum. It takes a cast.
    Composite, ///< Its outermost operator takes two operands or three.
  };

  std::string text;
  Scalar type = Scalar::Bool;
  Form form = Form::Simple;
  Value value;

  /// In brackets, if it needs them beside an operator.
  std::string operand() const { return form == Form::Composite ? "(" + text + ")" : text; }
};

/// Of an integer or a real type.
Code literal(const Value& value, Scalar type);
/// With its value in the model's words beside it.
std::string duration_text(Nanoseconds duration);

Code binary(const Code& left, std::string_view sign, const Code& right, Scalar type);
Code negative(const Code& number);
Code call(const std::string& function, const Texts& arguments, Scalar type);

/// As a value of just that type, which must hold it.
Code cast(Source& out, Code code, Scalar to);
/// The same, where C may be left to widen it: to be stored, passed or compared.
Code passed(Source& out, Code code, Scalar to);

} // namespace archec::c

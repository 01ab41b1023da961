// As much of the structure of a line of Rust as decides where it is broken. Types and paths are only text.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace archec::embassy::layout {

struct Node {
  // clang-format off
  /// The comments give each one's `head`, and then its parts.
  enum class Kind : std::uint8_t {
    Text,         ///< A path, a type, or a pattern that has no brackets.
    Literal,
    Rest,         ///< Stands for the lines that follow a line which opens a block.
    Prefixed,     ///< "-", "&mut " or "return "; operand
    Bracketed,    ///< operand
    Call,         ///< the callee; arguments
    Macro,        ///< "write!"; arguments
    Tuple,        ///< items
    Array,        ///< items
    Repeat,       ///< item, count
    Struct,       ///< the path; fields
    Field,        ///< its name; value
    Operation,    ///< the operator; two or more operands
    Alternatives, ///< patterns
    Cast,         ///< operand, type
    Range,        ///< ".." or "..="; first, last
    Index,        ///< array, position
    Chain,        ///< root, and Members and Methods
    Member,       ///< ".name"
    Method,       ///< ".name"; arguments
    Assignment,   ///< the operator; target, value
    Let,          ///< "let x: T =", "const X: T =" or "x in"; value, [the block after `else`]
    Closure,      ///< "|x| "; body
    Control,      ///< "if", "while" or "for"; condition, block, [what follows `else`]
    Match,        ///< value, arms
    Arm,          ///< pattern, [guard], body
    Block,        ///< statements
    Statement,    ///< what stands before its semicolon
  };
  // clang-format on

  Kind kind = Kind::Text;
  std::string_view head;
  std::vector<Node> parts;
  std::string_view flat;   ///< All of it, as it was written.
  std::size_t tries = 0;   ///< In a chain: the question marks that follow it.
  bool in_macro = false;   ///< No comma may be added there.
  bool must_break = false; ///< It takes several lines however short it is.
};

/// What a Rest is written as. No model's name becomes this.
inline constexpr std::string_view rest_mark = "__rest__";

} // namespace archec::embassy::layout

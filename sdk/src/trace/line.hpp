// A line that only a trace has, read from the tokens of its event.
#pragma once

#include "log/event.hpp"

#include <archec/location.hpp>

namespace archec::trace {

inline constexpr std::int64_t format_version = 1;

/// It points into the tokens.
struct Line {
  /// A remark is for people: a drop, a print, an error, or a line with none of a trace's keys.
  enum class Kind : std::uint8_t { Remark, Heading, Move, Sends, Receives, Step, End };

  Kind kind = Kind::Remark;
  std::string_view name; ///< The case, the move or the message.
  std::string_view part;
  std::string_view port;
  std::string_view error;              ///< Of a remark.
  std::string_view cause;              ///< The same, for a drop.
  std::span<const log::Token> fields;  ///< Keys and values.
  std::span<const log::Token> choices; ///< Each is an integer.
  std::string_view breaks;             ///< Of a heading.
  bool has_all_faults = false;
  bool starts_loop = false; ///< Of a remark.
  bool passes_on = false;
  bool mid_instant = false;
  std::optional<std::int64_t> seed;
  std::int64_t version = 0;
};

/// Throws BadJson if a key has the wrong type, or is missing.
Line read_line(std::span<const log::Token> tokens);

/// Throws Unusable if the heading is of a format that this release does not know.
void require_known_version(const Line& heading, Location where);

} // namespace archec::trace

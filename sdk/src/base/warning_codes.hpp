// The codes of the warnings that reading a model gives. Users name them beside rules, in levels and in allow comments.
#pragma once

#include <array>

namespace archec::warning_code {

inline constexpr const char* bad_allow_comment = "bad-allow-comment";
inline constexpr const char* doubtful_dbc = "doubtful-dbc";
inline constexpr const char* duplicate_value = "duplicate-value";
inline constexpr const char* frame_too_long = "frame-too-long";
inline constexpr const char* impossible_event = "impossible-event";
inline constexpr const char* kept_as_words = "kept-as-words";
inline constexpr const char* no_effect = "no-effect";
inline constexpr const char* only_at_start = "only-at-start";
inline constexpr const char* out_of_range = "out-of-range";
inline constexpr const char* skipped = "skipped";
inline constexpr const char* unit_mismatch = "unit-mismatch";
inline constexpr const char* unknown_medium = "unknown-medium";
inline constexpr const char* unknown_port_type = "unknown-port-type";
inline constexpr const char* wrong_side = "wrong-side";

inline constexpr std::array all{bad_allow_comment, doubtful_dbc,   duplicate_value,   frame_too_long, impossible_event,
                                kept_as_words,     no_effect,      only_at_start,     out_of_range,   skipped,
                                unit_mismatch,     unknown_medium, unknown_port_type, wrong_side};

} // namespace archec::warning_code

// Walking an event's tokens.
#pragma once

#include "log/event.hpp"

namespace archec::log {

/// Takes the value that `tokens` starts with off them.
inline void skip_value(std::span<const Token>& tokens) {
  for (int depth = 0; !tokens.empty();) {
    const Token::Kind kind = tokens.front().kind;
    tokens = tokens.subspan(1);
    if (kind == Token::Kind::BeginList || kind == Token::Kind::BeginRecord) ++depth;
    if (kind == Token::Kind::End) --depth;
    if (depth <= 0) return;
  }
}

/// Takes the key that `tokens` starts with off them.
inline std::string_view take_key(std::span<const Token>& tokens) {
  const std::string_view key = tokens.front().value.as_text();
  tokens = tokens.subspan(1);
  return key;
}

} // namespace archec::log

// IDL text as words.
#pragma once

#include "ros/schema.hpp"

#include <archec/lines.hpp>

#include <cctype>
#include <fmt/core.h>
#include <utility>

namespace archec::ros {

/// A word is a name with its scopes, a number, a string with its quotes, or any other one character.
class IdlWords {
public:
  explicit IdlWords(std::string_view text) : rest_(text) { take(); }

  /// Empty at the end.
  std::string_view next() const { return next_; }

  std::string_view take() {
    skip_blanks();
    const std::string_view word = rest_.substr(0, word_length());
    rest_.remove_prefix(word.size());
    return std::exchange(next_, word);
  }

  bool accept(std::string_view word) {
    if (next_ != word) return false;
    take();
    return true;
  }

  void expect(std::string_view word) {
    if (!accept(word)) refuse(fmt::format("`{}`", word));
  }

  std::string_view name() {
    if (next_.empty() || !is_in_name(next_[0])) refuse("a name");
    return take();
  }

  [[noreturn]] void refuse(std::string_view wanted) const {
    throw Unreadable(
        fmt::format("its IDL schema has {} where {} should be", next_.empty() ? "its end" : excerpt(next_), wanted));
  }

private:
  static bool is_in_name(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == ':' || c == '.';
  }

  void skip_past(std::string_view end) {
    const std::size_t at = rest_.find(end, 1);
    rest_.remove_prefix(at == std::string_view::npos ? rest_.size() : at + end.size());
  }

  /// With comments, `#include` lines, and the headings that a bag puts between files.
  void skip_blanks() {
    while (!rest_.empty()) {
      if (std::isspace(static_cast<unsigned char>(rest_[0])) != 0)
        rest_.remove_prefix(1);
      else if (rest_.starts_with("/*"))
        skip_past("*/");
      else if (rest_.starts_with("//") || rest_.starts_with('#') || rest_.starts_with("===") ||
               rest_.starts_with("IDL: "))
        skip_past("\n");
      else
        return;
    }
  }

  std::size_t word_length() const {
    if (rest_.empty()) return 0;
    std::size_t length = 1;
    if (rest_[0] == '"' || rest_[0] == '\'') {
      while (length < rest_.size() && rest_[length] != rest_[0]) length += rest_[length] == '\\' ? 2 : 1;
      return length + 1;
    }
    while (is_in_name(rest_[0]) && length < rest_.size() && is_in_name(rest_[length])) ++length;
    return length;
  }

  std::string_view rest_;
  std::string_view next_;
};

} // namespace archec::ros

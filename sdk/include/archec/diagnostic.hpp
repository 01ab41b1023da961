#pragma once

#include <archec/location.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace archec {

enum class Severity : std::uint8_t { Hint, Warning, Error };

/// "hint", "warning" or "error".
std::string_view name_of(Severity severity);

/// A second place that explains a diagnostic, such as the other one of two duplicates.
class Note {
public:
  Note(Location where, std::string message) : where_(where), message_(std::move(message)) {}
  Location where() const { return where_; }
  const std::string& message() const { return message_; }

private:
  Location where_;
  std::string message_;
};

/// Something wrong with an input, and how to mend it.
class Diagnostic {
public:
  Diagnostic(Severity severity, std::string code, Location where, std::string message)
      : severity_(severity), code_(std::move(code)), where_(where), message_(std::move(message)) {}

  Severity severity() const { return severity_; }
  const std::string& code() const { return code_; }
  Location where() const { return where_; }
  const std::string& message() const { return message_; }
  /// What to do about it; may be empty.
  const std::string& mend() const { return mend_; }
  std::span<const Note> notes() const { return notes_; }

  Diagnostic& set_severity(Severity severity);
  Diagnostic& suggest(std::string mend);
  Diagnostic& note(Location where, std::string message);

private:
  Severity severity_;
  std::string code_;
  Location where_;
  std::string message_;
  std::string mend_;
  std::vector<Note> notes_;
};

} // namespace archec

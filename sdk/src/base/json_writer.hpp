#pragma once

#include "base/value.hpp"

#include <string>

namespace archec {

/// Appends JSON to a text, in the spacing of Python's `json.dumps`. Once the text has grown, it does not allocate.
class JsonWriter {
public:
  void begin_record() { begin('{', '}'); }
  void begin_list() { begin('[', ']'); }
  /// Of the innermost record or list. The outermost one's end is the end of a line.
  void end();

  /// For `json.key("id").scalar(...)`.
  JsonWriter& key(std::string_view name);
  void text(std::string_view text);
  void boolean(bool truth) { literal(truth ? "true" : "false"); }
  /// A real always reads back as a real, and as the same one. An unknown value is null.
  void scalar(const Value& value);
  /// Text that is JSON already.
  void literal(std::string_view json);

  std::string_view written() const { return out_; }
  void clear() { out_.clear(); }

private:
  void begin(char opening, char closing);
  void real(double number);

  std::string out_;
  std::string closings_;
  bool needs_comma_ = false;
};

} // namespace archec

// Names and values as an Arche file writes them.
#pragma once

#include "system/system.hpp"

#include <utility>

namespace archec::replay {

/// In backticks, if it would not be read as a name without.
std::string name_text(const std::string& name);
/// The same for a name with dots and indices, such as that of a part, a state or an imported message.
std::string path_text(const std::string& path);
std::string port_text(const sys::System& system, const sys::LinkEnd& port);
std::string string_text(const std::string& text);

/// Writes values so that they are read back to the same bits.
class ValueWriter {
public:
  explicit ValueWriter(const sys::System& system) : system_(system) {}

  /// For any type but texts and sequences.
  std::string text(sys::TypeId type, const Value& value);

  /// Whether, since the last call, a value was unknown and became zero, or was beyond its type and became the nearest.
  bool take_inexact() { return std::exchange(inexact_, false); }
  std::uint64_t values_written() const { return values_; }

private:
  std::string scalar(const sys::Type& type, const Value& given);

  const sys::System& system_;
  bool inexact_ = false;
  std::uint64_t values_ = 0;
};

} // namespace archec::replay

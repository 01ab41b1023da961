// Tells the lines that are no CAN frames from those that are damaged ones.
#pragma once

#include <optional>
#include <string_view>

namespace archec::asc {

bool has_control_bytes(std::string_view text);

/// Whether `text` has words that only a CAN frame has, or bytes that no log has.
bool may_hide_frame(std::string_view text);

/// What to count a line as, given what follows its time. Nothing if it may be a CAN frame.
std::optional<std::string_view> kind_of_record(std::string_view text);

/// Whether a status line says that the logger could not keep up.
bool tells_of_overrun(std::string_view text);

} // namespace archec::asc

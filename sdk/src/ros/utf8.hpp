#pragma once

#include <boost/nowide/utf/convert.hpp>
#include <string>
#include <string_view>

namespace archec::ros {

/// A text of UTF-8 or UTF-16, with U+FFFD in place of what is neither. Good until the next call on this thread.
template <class Unit>
std::string_view as_utf8(std::basic_string_view<Unit> text) {
  thread_local std::string room;
  room.assign(3 * text.size() + 1, '\xFF'); // No UTF-8 has that byte, so it shows where the final zero is.
  boost::nowide::utf::convert_buffer(room.data(), room.size(), text.data(), text.data() + text.size());
  return std::string_view(room).substr(0, room.find_last_not_of('\xFF'));
}

} // namespace archec::ros

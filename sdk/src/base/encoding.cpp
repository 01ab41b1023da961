#include "base/encoding.hpp"

#include "base/unusable.hpp"

#include <algorithm>
#include <iconv.h>

namespace archec {
namespace {

/// As UTF-8. A byte that means nothing in `encoding` becomes U+FFFD.
std::string converted(std::string bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw Unusable("unreadable-file", {}, std::string("this system's iconv cannot convert from ") + encoding);
  std::string text(bytes.size() * 3, '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t left = bytes.size();
  std::size_t room = text.size();
  while (iconv(converter, &from, &left, &to, &room) == static_cast<std::size_t>(-1)) {
    to = std::copy_n("\xEF\xBF\xBD", 3, to);
    room -= 3;
    ++from;
    --left;
  }
  iconv_close(converter);
  text.resize(text.size() - room);
  return text;
}

} // namespace

std::string from_utf8_or_windows_1252(std::string bytes) {
  std::string text = converted(bytes, "UTF-8");
  const bool is_utf8 = text == bytes || bytes.starts_with("\xEF\xBB\xBF");
  return is_utf8 ? text : converted(std::move(bytes), "CP1252");
}

} // namespace archec

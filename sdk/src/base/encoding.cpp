#include "base/encoding.hpp"

#include "base/unusable.hpp"

#include <archec/reporter.hpp>

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <fmt/core.h>
#include <iconv.h>

namespace archec {
namespace {

/// Where the conversion is stuck, `stand_in` moves `from` on and gives what to write instead.
template <class StandIn>
std::string converted(std::string bytes, const char* source, const char* target, const StandIn& stand_in) {
  iconv_t converter = iconv_open(target, source);
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw Unusable("unreadable-file", {},
                   fmt::format("this system's iconv cannot convert from {} to {}", source, target));
  std::string text(bytes.size() * 4, '\0'); // Room for the longest stand-ins.
  char* from = bytes.data();
  char* const end = from + bytes.size();
  char* to = text.data();
  for (;;) {
    auto left = static_cast<std::size_t>(end - from);
    auto room = static_cast<std::size_t>(text.data() + text.size() - to);
    if (iconv(converter, &from, &left, &to, &room) != static_cast<std::size_t>(-1)) break;
    to = std::ranges::copy(stand_in(from, end), to).out;
  }
  iconv_close(converter);
  text.resize(static_cast<std::size_t>(to - text.data()));
  return text;
}

/// As UTF-8. A byte that means nothing in `encoding` becomes U+FFFD.
std::string converted(std::string bytes, const char* encoding) {
  return converted(std::move(bytes), encoding, "UTF-8", [](char*& from, const char* /*end*/) {
    ++from;
    return std::string_view("\xEF\xBF\xBD");
  });
}

} // namespace

std::string from_utf8_or_windows_1252(std::string bytes) {
  std::string text = converted(bytes, "UTF-8");
  const bool is_utf8 = text == bytes || bytes.starts_with("\xEF\xBB\xBF");
  return is_utf8 ? text : converted(std::move(bytes), "CP1252");
}

Windows1252 to_windows_1252(std::string_view text) {
  Windows1252 encoded;
  encoded.bytes = converted(printable(text), "UTF-8", "CP1252", [&](char*& from, char* end) {
    char* const start = from;
    const auto character = boost::locale::utf::utf_traits<char>::decode(from, end);
    if (encoded.first_missing.empty()) encoded.first_missing.assign(start, from);
    return fmt::format("<U+{:04X}>", character);
  });
  return encoded;
}

} // namespace archec

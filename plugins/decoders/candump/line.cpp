#include "line.hpp"

#include <archec/lines.hpp>

#include <fmt/core.h>

namespace archec::candump {
namespace {

constexpr std::uint64_t error_flag = 0x20000000; // CAN_ERR_FLAG
constexpr std::string_view example =
    "a frame looks like `(1631416514.717133) can0 0D2#00FF`, and a comment starts with `#`";

/// The columns of `-x`: the direction, the bit rate switch and the error state.
LineCursor past_direction(LineCursor line) {
  if (!line.take("RX ") && !line.take("TX ")) return line;
  line.skip_blanks();
  line.word();
  line.word();
  return line;
}

} // namespace

bool LineReader::read(std::string_view text) {
  LineCursor line(text);
  frame_.kind = Frame::Kind::Data;
  frame_.fd = false;
  frame_.size = 0;
  has_frame_shape_ = false;

  const bool has_time = line.take('(');
  frame_.time = has_time ? timestamps_.read(line) : no_time;
  read_interface(line);
  if (!line.at_hex_digit()) line = past_direction(line);
  const bool id_is_good = read_id(line);
  if (!has_frame_shape_) return fail_at(text, "is not a CAN frame", example);
  if (has_time && frame_.time == no_time)
    return fail_at(text.substr(0, std::min(text.find(')'), text.size()) + 1), "is not a time",
                   "a timestamp is in seconds, as in `(1631416514.717133)`");
  return id_is_good && (line.take('#') ? read_compact(line) : read_columns(line));
}

[[gnu::always_inline]] inline void LineReader::read_interface(LineCursor& line) {
  // Most lines have the last one's interface, and a name such as `can0` with its blanks is one word to compare.
  const std::string_view text = line.rest();
  std::uint64_t word = 0;
  if (text.size() > sizeof word) std::memcpy(&word, text.data(), sizeof word);
  if (usual_size_ > 0 && (word & usual_mask_) == usual_) {
    frame_.interface = {text.data() + 1, usual_size_ - 2};
    line = LineCursor({text.data() + usual_size_, text.size() - usual_size_});
    return line.skip_blanks();
  }
  ++frame_.interface_changes;
  line.skip_blanks();
  frame_.interface = line.word();
  const std::size_t size = frame_.interface.size() + 2;
  usual_size_ = word != 0 && size <= sizeof word && frame_.interface.data() == text.data() + 1 ? size : 0;
  usual_mask_ = 0;
  std::memset(&usual_mask_, 0xFF, usual_size_);
  usual_ = word & usual_mask_;
}

[[gnu::always_inline]] inline bool LineReader::read_id(LineCursor& line) {
  const std::string_view text = line.rest();
  std::uint64_t id = 0;
  const std::size_t digits = line.digits<16>(id);
  if (line.peek() == '#') {
    has_frame_shape_ = digits > 0;
  } else {
    line.skip_blanks();
    has_frame_shape_ = digits > 0 && (line.peek() == '[' || line.peek() == '{');
  }
  frame_.extended = digits == 8;
  if (frame_.extended ? id >= 2 * error_flag : digits != 3 || id > 0x7FF)
    return fail_at(text.substr(0, digits), "is not a CAN id",
                   "a standard id has 3 digits and is at most 7FF; an extended one has 8 and is at most 1FFFFFFF");
  if (id >= error_flag) frame_.kind = Frame::Kind::Error;
  frame_.id = static_cast<std::uint32_t>(id);
  return true;
}

[[gnu::always_inline]] inline bool LineReader::read_compact(LineCursor& line) {
  if (line.take('#')) {
    frame_.fd = true;
    if (!line.take_hex_digit()) return fail("a digit of CAN FD flags must follow `##`");
  }
  std::uint64_t length = 0;
  if (!frame_.fd && (line.take('R') || line.take('r'))) {
    if (frame_.kind == Frame::Kind::Data) frame_.kind = Frame::Kind::Remote;
    if (line.digits<10>(length) > 1 || length > 8) return fail("a remote frame asks for at most 8 bytes");
  } else {
    if (!read_compact_data(line)) return false;
    length = frame_.size;
  }
  // A classic frame of 8 bytes may have had a length code of 9 to 15.
  if (std::uint64_t code = 0; line.take('_') && (frame_.fd || length != 8 || line.digits<16>(code) != 1 || code < 9))
    return fail("a length code after `_` is one of 9 to F, on a classic frame of 8 bytes");
  return line.at_end() || read_after_frame(line);
}

bool LineReader::read_after_frame(LineCursor line) {
  if (!line.at_gap())
    return fail(fmt::format("the frame's data goes on with {}, which is not hex", excerpt(line.rest())),
                line.peek() == ':' ? "CAN XL frames are not read" : "");
  line.skip_blanks();
  const std::string_view after = line.rest();
  const std::string_view direction = line.word();
  if (line.at_end() && (direction.empty() || direction == "R" || direction == "T")) return true;
  return fail(fmt::format("{} follows the frame", excerpt(after)));
}

[[gnu::always_inline]] inline bool LineReader::read_compact_data(LineCursor& line) {
  frame_.size = line.hex_bytes(frame_.data);
  while (line.take('.')) frame_.size += line.hex_bytes(std::span(frame_.data).subspan(frame_.size));
  if (!check_length(frame_.size)) return false;
  return !line.at_hex_digit() ||
         fail("the frame's data has an odd number of hex digits", "each byte has two; was the log cut off here?");
}

bool LineReader::read_columns(LineCursor line) {
  std::uint64_t length = 0;
  if (!read_length(line, length) || !check_length(length)) return false;
  line.skip_blanks();
  if (line.take("remote request")) {
    if (frame_.kind == Frame::Kind::Data) frame_.kind = Frame::Kind::Remote;
    length = 0;
    line.skip_blanks();
  }
  for (LineCursor next = line;
       next.hex_bytes(std::span(frame_.data).subspan(frame_.size).first(1)) == 1 && next.at_gap();) {
    if (!check_length(++frame_.size)) return false;
    next.skip_blanks();
    line = next;
  }
  if (line.take("ERRORFRAME")) {
    frame_.kind = Frame::Kind::Error;
    line.skip_blanks();
  }
  if (!line.at_end() && line.peek() != '\'')
    return fail(fmt::format("{} is not a byte", excerpt(line.word())),
                "each byte has two hex digits; record without `-i` and `-S`");
  return frame_.size == length ||
         fail(fmt::format("the frame's length is given as {}, but it has {} bytes", length, frame_.size));
}

/// `[8]`; `[08]` for CAN FD; `{C}` for a classic frame's length code.
bool LineReader::read_length(LineCursor& line, std::uint64_t& length) {
  const std::string_view text = line.rest();
  if (line.take('[')) {
    const std::size_t digits = line.digits<10>(length);
    frame_.fd = digits == 2;
    if ((digits == 1 || digits == 2) && line.take(']')) return true;
  } else if (line.take('{') && line.digits<16>(length) == 1 && line.take('}')) {
    length = std::min<std::uint64_t>(length, 8);
    return true;
  }
  return fail(fmt::format("{} is not the length of a CAN or CAN FD frame", excerpt(LineCursor(text).word())));
}

inline bool LineReader::check_length(std::uint64_t length) {
  if (frame_.fd) return length <= 64 || fail("a CAN FD frame has at most 64 bytes");
  return length <= 8 || fail("a classic CAN frame has at most 8 bytes", "a CAN FD frame is written `123##0DATA`");
}

bool LineReader::fail_at(std::string_view text, std::string_view problem, std::string_view mend) {
  return fail(fmt::format("{} {}", excerpt(text), problem), mend);
}

bool LineReader::fail(std::string_view problem, std::string_view mend) {
  problem_ = problem;
  mend_ = mend;
  return false;
}

} // namespace archec::candump

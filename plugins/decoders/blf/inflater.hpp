// Unpacks a zlib stream bit by bit. That is slower than all at once, but works on one that is cut off or of any size.
#pragma once

#include "window.hpp"

#include <zlib.h>

namespace archec::blf {

class Inflater {
public:
  enum class State : std::uint8_t { Going, Ended, OutOfInput, Corrupt };

  /// The stream starts at `offset`, and is not followed beyond `limit`.
  Inflater(Window& file, std::uint64_t offset, std::uint64_t limit);
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&stream_); }

  State state() const { return state_; }
  /// How far it has read.
  std::uint64_t offset() const { return offset_; }
  /// The next part, which may be empty. It is good until the next call.
  Bytes next();

private:
  Window& file_;
  std::uint64_t offset_;
  std::uint64_t limit_;
  z_stream stream_{};
  State state_ = State::Going;
  std::vector<std::uint8_t> part_ = std::vector<std::uint8_t>(std::size_t{64} * 1024);
};

} // namespace archec::blf

#pragma once

#include "layout.hpp"

#include <archec/decoder.hpp>

#include <algorithm>
#include <vector>

namespace archec::blf {

/// Shows a file piece by piece, with few reads.
class Window {
public:
  static constexpr std::size_t usual_size = std::size_t{256} * 1024;

  explicit Window(const LogFile& file) : file_(file), size_(file.size()) {}

  std::uint64_t size() const { return size_; }

  /// `count` bytes, or as many as the file has. They are good until the next call.
  Bytes view(std::uint64_t offset, std::size_t count) {
    if (offset >= size_) return {};
    count = std::min<std::uint64_t>(count, size_ - offset);
    if (offset < start_ || offset + count > start_ + filled_) {
      buffer_.resize(std::max({buffer_.size(), count, usual_size}));
      start_ = offset;
      filled_ = file_.read(offset, std::span(buffer_).first(std::max(count, usual_size)));
      if (filled_ < count) size_ = offset + filled_; // It has shrunk since it was opened.
    }
    return Bytes(buffer_).subspan(offset - start_, std::min(count, filled_));
  }

private:
  const LogFile& file_;
  std::uint64_t size_;
  std::vector<std::uint8_t> buffer_;
  std::uint64_t start_ = 0;
  std::size_t filled_ = 0;
};

} // namespace archec::blf

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>
#include <vector>

namespace archec::log {

/// Copies of bytes, which stay where they are until `clear`. Eight more bytes can be read after each copy.
class Arena {
public:
  template <class Byte>
  const Byte* copy(std::span<const Byte> bytes) {
    if (room_.size() < bytes.size() + padding) take_block(bytes.size() + padding);
    auto* place = reinterpret_cast<Byte*>(room_.data());
    if (bytes.size() == 8) // Most frames, and one move where the general copy is a call.
      std::memcpy(place, bytes.data(), 8);
    else
      std::ranges::copy(bytes, place);
    room_ = room_.subspan(bytes.size());
    return place;
  }

  /// About how many bytes it holds.
  std::size_t size() const { return filled_ - room_.size(); }

  /// Keeps the memory for the next copies.
  void clear() {
    used_ = filled_ = 0;
    room_ = {};
  }

private:
  static constexpr std::size_t padding = 8;
  static constexpr std::size_t block_size = std::size_t{32} * 1024;

  void take_block(std::size_t needed) {
    if (used_ == blocks_.size()) blocks_.emplace_back();
    std::vector<std::byte>& block = blocks_[used_++];
    if (block.size() < needed) block.resize(std::max(needed, block_size));
    room_ = block;
    filled_ += block.size();
  }

  std::vector<std::vector<std::byte>> blocks_;
  std::size_t used_ = 0;
  std::size_t filled_ = 0; ///< The size of the blocks in use.
  std::span<std::byte> room_;
};

} // namespace archec::log

// A set of rows of one width, numbered in the order in which they came.
#pragma once

#include "search/bits.hpp"
#include "search/slab.hpp"

namespace archec::verify {

using StateId = std::uint32_t;

inline std::uint64_t hash_of(ConstRow row, std::size_t width) {
  std::uint64_t hash = 0x2545'F491'4F6C'DD1DU;
  for (std::size_t i = 0; i < width; ++i) {
    const unsigned __int128 product = static_cast<unsigned __int128>(hash ^ row[i]) * 0x9E37'79B9'7F4A'7C15U;
    hash = static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
  }
  return hash * 0xD6E8'FEB8'6659'FD93U;
}

/// Rows are a few words, which calls of memcmp and memcpy would take longer over.
inline bool are_equal(ConstRow a, ConstRow b, std::size_t width) {
  std::uint64_t difference = a[0] ^ b[0];
  for (std::size_t i = 1; i < width; ++i) difference |= a[i] ^ b[i];
  return difference == 0;
}
inline void copy_row(ConstRow from, std::size_t width, Row to) {
  for (std::size_t i = 0; i < width; ++i) {
    to[i] = from[i];
    asm(""); // NOLINT(hicpp-no-assembler): keeps the loop from becoming that call.
  }
}

/// Any number of threads may look rows up while none adds one.
class Rows {
public:
  static constexpr std::size_t most = std::size_t{3} << 29U;

  explicit Rows(std::size_t width) : width_(width) { rebuild(10); }

  std::size_t width() const { return width_; }
  std::size_t size() const { return size_; }
  ConstRow operator[](StateId id) const { return &rows_[id * width_]; }
  /// With `more` rows.
  std::size_t bytes(std::size_t more = 0) const {
    return (size_ + more) * width_ * sizeof(std::uint64_t) + (sizeof(std::uint32_t) << bits_for(size_ + more));
  }

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&slots_[hash >> (64 - bits_)]); }
  /// Once its slot has been fetched: the row that it most likely is. GCC would drop a call of it, as having no effect.
  [[gnu::always_inline]] void prefetch_row(std::uint64_t hash) const {
    for (std::size_t at = hash >> (64 - bits_); slots_[at] != 0; at = (at + 1) & ids_)
      if ((slots_[at] & ~ids_) == tag_of(hash)) return __builtin_prefetch((*this)[(slots_[at] & ids_) - 1]);
  }

  /// `none` if it is not there.
  StateId find(ConstRow row, std::uint64_t hash) const { return (slots_[position_of(row, hash)] & ids_) - 1; }

  /// Gives its number, and whether it is new.
  std::pair<StateId, bool> add(ConstRow row, std::uint64_t hash) {
    std::uint32_t& slot = slots_[position_of(row, hash)];
    if (slot != 0) return {(slot & ids_) - 1, false};
    copy_row(row, width_, rows_.append(width_));
    slot = tag_of(hash) | ++size_;
    if (size_ > full_at_) [[unlikely]]
      rebuild(bits_ + 1);
    return {size_ - 1, true};
  }

  /// After this, rows can only be read by their numbers.
  void drop_index() { slots_.clear(); }

private:
  static std::size_t room_in(unsigned bits) { return (std::size_t{5} << bits) / 8; }
  unsigned bits_for(std::size_t rows) const {
    unsigned bits = bits_;
    while (bits < 31 && rows > room_in(bits)) ++bits;
    return bits;
  }
  /// A slot holds a row's number, and in the bits that are left over more of its hash, which spares most comparisons.
  std::uint32_t tag_of(std::uint64_t hash) const { return static_cast<std::uint32_t>(hash >> 1U) & ~ids_; }

  std::size_t position_of(ConstRow row, std::uint64_t hash) const {
    const std::uint32_t tag = tag_of(hash);
    for (std::size_t at = hash >> (64 - bits_);; at = (at + 1) & ids_) {
      const std::uint32_t slot = slots_[at];
      if (slot == 0 || ((slot & ~ids_) == tag && are_equal((*this)[(slot & ids_) - 1], row, width_))) return at;
    }
  }

  void rebuild(unsigned bits);

  std::size_t width_;
  Slab<std::uint64_t> rows_;
  Slab<std::uint32_t> slots_;
  std::uint32_t size_ = 0;
  std::size_t full_at_ = 0;
  unsigned bits_ = 0;
  std::uint32_t ids_ = 0; ///< The bits of a slot that hold a number, from 1.
};

} // namespace archec::verify

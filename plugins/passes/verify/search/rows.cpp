#include "search/rows.hpp"

namespace archec::verify {

void Rows::rebuild(unsigned bits) {
  constexpr StateId ahead = 16;
  slots_.clear();
  slots_.append(std::size_t{1} << bits);
  bits_ = bits;
  ids_ = (std::uint32_t{1} << bits) - 1;
  full_at_ = bits < 31 ? room_in(bits) : ~std::size_t{0};
  for (StateId id = 0; id < size_; ++id) {
    if (id + ahead < size_) prefetch(hash_of((*this)[id + ahead], width_));
    const std::uint64_t hash = hash_of((*this)[id], width_);
    std::size_t at = hash >> (64 - bits_);
    while (slots_[at] != 0) at = (at + 1) & ids_;
    slots_[at] = tag_of(hash) | (id + 1);
  }
}

} // namespace archec::verify

#include "search/bits.hpp"

namespace archec::verify {

BitField Bits::add(std::uint64_t most, std::string name) {
  const auto width = static_cast<std::uint32_t>(std::bit_width(most));
  if (width == 0) return {};
  while (first_with_room_ < used_.size() && used_[first_with_room_] == 64) ++first_with_room_;
  std::size_t word = first_with_room_;
  while (word < used_.size() && used_[word] + width > 64) ++word;
  if (word == used_.size()) used_.push_back(0);
  const BitField field{~std::uint64_t{0} >> (64 - width), static_cast<std::uint32_t>(word), used_[word]};
  used_[word] += width;
  fields_.push_back({std::move(name), field});
  return field;
}

Number Bits::add(const prog::Types& types, prog::TypeId scalar, std::string name) {
  const auto [low, span] = extent_of(types, scalar);
  return {add(span, std::move(name)), low};
}

std::pair<std::uint64_t, std::uint64_t> Bits::extent_of(const prog::Types& types, prog::TypeId scalar) {
  if (!types[scalar].is_scalar() || types.is_real(scalar)) return {0, ~std::uint64_t{0}};
  const Range range = types.range_of(scalar);
  return {range.low.as_bits(), range.high.as_bits() - range.low.as_bits()};
}

} // namespace archec::verify

// The values that are tried wherever the model leaves one open.
#pragma once

#include "slice/slice.hpp"

namespace archec::verify {

/// What is done with a wide value that is computed with, so that no few values can stand for the rest.
enum class Breadth : std::uint8_t { Sampled, Full };

class Menus {
public:
  Menus(const Slice& slice, Breadth breadth);

  /// Empty if it does not matter.
  std::span<const Word> at(std::uint32_t site) const { return menus_[site]; }
  /// The values of which only some are tried, as "`PEDAL.position`".
  const std::set<std::string>& sampled() const { return sampled_; }

private:
  std::vector<std::vector<Word>> menus_;
  std::set<std::string> sampled_;
};

} // namespace archec::verify

#pragma once

#include "wire/signal.hpp"

namespace archec::wire::test {

/// A frame from hex digits, followed by bytes that no result may depend on.
class Frame {
public:
  explicit Frame(std::string_view hex) {
    for (std::size_t at = 0; at < hex.size(); at += 2)
      bytes_.push_back(static_cast<std::uint8_t>(std::stoi(std::string(hex.substr(at, 2)), nullptr, 16)));
    bytes_.insert(bytes_.end(), padding, 0xA5);
  }
  Bytes bytes() const { return {bytes_.data(), bytes_.size() - padding}; }

private:
  static constexpr std::size_t padding = 8;
  std::vector<std::uint8_t> bytes_;
};

} // namespace archec::wire::test

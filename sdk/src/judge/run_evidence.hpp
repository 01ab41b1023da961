// A simulation, and so its trace, misses no message, and knows who sent each one. It has only values, and no bytes.
#pragma once

#include "judge/evidence.hpp"

namespace archec::judge {

class RunEvidence final : public Evidence {
public:
  using Evidence::Evidence;

  std::string never_shows(const std::string& what) const override { return "the run never shows " + what; }
  std::string why_unlogged(sys::MessageId /*message*/) const override { return {}; }
  bool has_real_surroundings() const override { return false; }
  std::string why_mixed(sys::MessageId /*message*/) const override { return {}; }
  std::string why_sender_unsure(const monitor::Monitor& /*monitor*/, sys::ObservableId /*id*/) const override {
    return {};
  }
  std::string why_no_bytes(sys::MessageId /*message*/) const override {
    return "a simulated message has values but no bytes, so there is no checksum to verify";
  }
};

} // namespace archec::judge

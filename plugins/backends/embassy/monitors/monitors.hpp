// The model's requirements, chains and contracts as monitors: `model/src/monitors.rs`, or a copy for the cases.
#pragma once

#include "monitors/seen.hpp"

#include "codegen/lowered.hpp"

namespace archec::embassy {

/// Its `Monitors` implements `arche::monitor::Monitoring`. In firmware that has `new(now, &[Check])`; on a desk it has
/// `new(now)`, monitors every check, and knows each by its number.
class Monitors {
public:
  /// `lowered` must have checks, and by now all that is to be observed.
  Monitors(Project& project, const Functions& functions, const Components& components, const codegen::Lowered& lowered,
           Site site = Site::Firmware, std::filesystem::path path = "model/src/monitors.rs");

  GeneratedFile file();

  const Seen& seen() const { return seen_; }
  /// "Check::ReqBrk1", in firmware.
  std::string name_of(std::size_t check) const { return "Check::" + variants_.at(check); }

private:
  struct Named {
    std::size_t check;
    const codegen::Monitor& monitor;
    std::string constant;
  };

  void declare_limits(Source& out) const;
  void declare_checks(Source& out) const;
  void declare_monitors(Source& out) const;
  void write_new(Source& out) const;
  void implement_monitoring(Source& out) const;
  void declare_properties(Source& out) const;
  void implement_readers(Source& out) const;
  void write_needed_values(Source& out) const;

  Project& project_;
  const Functions& functions_;
  const codegen::Readers& readers_;
  const std::deque<codegen::WatchedCheck>& checks_;
  Site site_;
  std::filesystem::path path_;
  Seen seen_;
  Texts variants_;
  std::vector<Named> properties_;
};

} // namespace archec::embassy

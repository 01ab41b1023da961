// A requirement, a chain or a contract's clause, watched by monitors.
#pragma once

#include "judge/check.hpp"

namespace archec::judge {

class RequirementCheck final : public Check {
public:
  RequirementCheck(const sys::Check& check, monitor::Engine& engine);
  monitor::Judgement conclude(const Evidence& evidence, Nanoseconds end) override;
  Exhibit exhibit(Nanoseconds first) const override;
  void tell_violations(const Listener& listener) override;
  bool can_fail(const Evidence& evidence) const override;

private:
  /// Why the logs cannot judge a property. A violation stands unless something that they miss could undo it.
  std::string missing_for(const monitor::Monitor& monitor, const Evidence& evidence) const;
  /// Why what the logs say of a property may not be true of the system.
  std::string doubt_about(const monitor::Monitor& monitor, const Evidence& evidence) const;

  const sys::Check& check_;
  const sys::System& system_;
  std::vector<std::unique_ptr<monitor::Monitor>> monitors_;
  std::string unwatched_; ///< Why some of it has no monitor.
};

} // namespace archec::judge

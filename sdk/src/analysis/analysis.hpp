#pragma once

#include "analysis/deadlines.hpp"
#include "analysis/machine_facts.hpp"
#include "analysis/obligations.hpp"

namespace archec::sys {

/// What is worked out about a System: each piece once, when it is first asked for. Not for several threads at once.
class Analysis {
public:
  explicit Analysis(const System& system) : system_(system), machines_(system.components.size()) {}

  const System& system() const { return system_; }
  const MachineFacts& machine(ComponentId component) const;
  const std::vector<Obligation>& obligations() const;
  const std::vector<Deadline>& deadlines(PartId part) const;
  /// With the parts inside those that it lists, unless another thread lists them.
  const std::vector<PartId>& parts_of(const Thread& thread) const;

private:
  const System& system_;
  mutable std::vector<std::unique_ptr<MachineFacts>> machines_;
  mutable std::optional<std::vector<Obligation>> obligations_;
  mutable std::optional<std::vector<std::vector<Deadline>>> deadlines_;
  mutable std::map<const Thread*, std::vector<PartId>> thread_parts_;
};

} // namespace archec::sys

// The ids that the user named.
#pragma once

#include "extension/options.hpp"
#include "system/system.hpp"

namespace archec::verify {

inline constexpr const char* pass_name = "verify";

class Choice {
public:
  /// Throws Unusable for a pattern that matches none of `offered`, since it would pass unchecked.
  Choice(const Options& options, std::span<const std::string> offered);

  bool is_named(const std::string& id) const;
  /// With none named, all are wanted.
  bool is_wanted(const std::string& id) const { return patterns_.empty() || is_named(id); }

private:
  std::vector<Setting> patterns_;
};

/// Those that are named, or else every requirement and chain. Throws Unusable.
std::vector<const sys::Check*> chosen_requirements(const sys::System& system, const Options& options);

} // namespace archec::verify

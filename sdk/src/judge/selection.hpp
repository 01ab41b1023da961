// Which checks the user asked for.
#pragma once

#include "extension/options.hpp"

#include <archec/diagnostic.hpp>

namespace archec::judge {

class Selection {
public:
  /// Of every check.
  Selection() = default;
  explicit Selection(const Options& options);

  enum class Choice : std::uint8_t { Judged, Skipped, NotAskedFor };
  Choice choose(const std::string& id);

  /// Once every check has been offered. Throws Unusable for an `only` that matched none: it would pass unchecked.
  void require_matches() const;
  /// The `skip` patterns that matched no check.
  std::vector<Diagnostic> idle_skips() const;

private:
  struct Pattern {
    Setting given;
    bool matched = false;
  };
  static bool matches(std::vector<Pattern>& patterns, const std::string& id);

  std::vector<Pattern> only_;
  std::vector<Pattern> skip_;
  std::vector<std::string> offered_;
};

} // namespace archec::judge

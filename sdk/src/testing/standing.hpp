// What the cases, taken together, say of each requirement.
#pragma once

#include "testing/outcome.hpp"

namespace archec::test {

struct Standing {
  struct Trial {
    std::string test;
    Verdict of_case;
    Verdict of_monitor;
  };

  void add(const sys::Case& test, const Outcome* outcome, const Result* monitor);
  void contain(const Standing& inner);
  /// With the reason for it.
  std::pair<Verdict, std::string> conclusion() const;

  const sys::Check* check = nullptr;
  std::vector<Trial> cases;                               ///< Those that verify it.
  std::map<Verdict, std::vector<std::string>> by_verdict; ///< The same.
  std::vector<std::string> broken_in;
  std::string incompleteness;
  std::string unsure_inside; ///< A requirement that it contains, and that has not passed.
  bool was_put_to_the_test = false;
  std::string doubt;
};

/// By requirement.
std::vector<Standing> standings_of(const sys::System& system, std::span<const Outcome> outcomes);

} // namespace archec::test

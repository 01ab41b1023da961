// A rule looks at a checked model and reports what is likely a mistake. Its plugin's name is its diagnostics' code.
#pragma once

#include <archec/diagnostic.hpp>
#include <archec/plugin.hpp>
#include <archec/system.hpp>

#include <deque>

namespace archec {

/// Takes a rule's findings. The user's levels and `// archec: allow` comments are applied afterwards.
class Lint {
public:
  explicit Lint(std::string code) : code_(std::move(code)) {}

  /// These give the diagnostic, to add a mend or a note to.
  Diagnostic& error(Location where, std::string message) { return add(Severity::Error, where, std::move(message)); }
  Diagnostic& warning(Location where, std::string message) { return add(Severity::Warning, where, std::move(message)); }
  Diagnostic& hint(Location where, std::string message) { return add(Severity::Hint, where, std::move(message)); }

  std::vector<Diagnostic> diagnostics() const { return {found_.begin(), found_.end()}; }

private:
  Diagnostic& add(Severity severity, Location where, std::string message) {
    return found_.emplace_back(severity, code_, where, std::move(message));
  }

  std::string code_;
  std::deque<Diagnostic> found_;
};

class Rule : public Extension {
public:
  static constexpr std::string_view kind = "rule";
  virtual void check(const System& system, Lint& lint) const = 0;
};

} // namespace archec

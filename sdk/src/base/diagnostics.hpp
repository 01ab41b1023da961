#pragma once

#include <archec/diagnostic.hpp>

#include <deque>

namespace archec {

/// The diagnostics of reading a model, before the run's levels and allowances apply to them.
class Diagnostics {
public:
  Diagnostic& add(Diagnostic diagnostic) {
    if (diagnostic.severity() == Severity::Error) ++errors_;
    return all_.emplace_back(std::move(diagnostic));
  }
  Diagnostic& error(std::string code, Location where, std::string message) {
    return add({Severity::Error, std::move(code), where, std::move(message)});
  }
  Diagnostic& warning(std::string code, Location where, std::string message) {
    return add({Severity::Warning, std::move(code), where, std::move(message)});
  }

  std::size_t errors() const { return errors_; }
  const std::deque<Diagnostic>& all() const { return all_; }

private:
  std::deque<Diagnostic> all_;
  std::size_t errors_ = 0;
};

/// Sorts them by place, and keeps one of those that say the same thing at the same place.
void put_in_order(std::vector<Diagnostic>& diagnostics);

} // namespace archec

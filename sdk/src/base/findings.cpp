#include <archec/findings.hpp>

#include "base/diagnostics.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace archec {

std::string_view name_of(Severity severity) {
  constexpr std::array names{"hint", "warning", "error"};
  return names.at(static_cast<std::size_t>(severity));
}

std::string_view name_of(Verdict verdict) {
  constexpr std::array names{"pass", "fail", "inconclusive", "not-checkable", "skip", "error"};
  return names.at(static_cast<std::size_t>(verdict));
}

Diagnostic& Diagnostic::set_severity(Severity severity) {
  severity_ = severity;
  return *this;
}

Diagnostic& Diagnostic::suggest(std::string mend) {
  mend_ = std::move(mend);
  return *this;
}

Diagnostic& Diagnostic::note(Location where, std::string message) {
  notes_.emplace_back(where, std::move(message));
  return *this;
}

void put_in_order(std::vector<Diagnostic>& diagnostics) {
  const auto key = [](const Diagnostic& d) {
    return std::tuple(d.where().file(), d.where().line(), d.where().column(), std::string_view(d.code()),
                      std::string_view(d.message()));
  };
  std::ranges::stable_sort(diagnostics, {}, key);
  diagnostics.erase(std::ranges::unique(diagnostics, {}, key).begin(), diagnostics.end());
}

Result& Result::about(std::string title, Location where) {
  title_ = std::move(title);
  where_ = where;
  return *this;
}

Result& Result::set_count(std::string name, std::uint64_t count) {
  counts_[std::move(name)] = count;
  return *this;
}

Result& Result::set_first(Nanoseconds offset, std::optional<Nanoseconds> log_time) {
  first_ = offset;
  first_log_time_ = log_time;
  return *this;
}

} // namespace archec

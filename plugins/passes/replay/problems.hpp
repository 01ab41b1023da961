// What the logs hold that does not fit the model, told without flooding the report.
#pragma once

#include "log/stream.hpp"

#include <set>

namespace archec::replay {

class Problems {
public:
  Problems(const log::Stream& stream, Diagnostics& diagnostics) : stream_(stream), diagnostics_(diagnostics) {}

  /// The event at hand cannot be used. Only the first few become diagnostics.
  void error(const std::string& message, const std::string& mend = {});
  std::uint64_t errors() const { return errors_; }

  /// Whether to warn of a name that the model does not have: once for each, and only for the first few.
  bool is_news(std::string_view name);
  Diagnostic& warning(std::string code, std::string message) {
    return diagnostics_.warning(std::move(code), stream_.where(), std::move(message));
  }

private:
  const log::Stream& stream_;
  Diagnostics& diagnostics_;
  std::uint64_t errors_ = 0;
  std::set<std::string, std::less<>> told_;
};

} // namespace archec::replay

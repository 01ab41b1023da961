#pragma once

#include <archec/diagnostic.hpp>

#include <stdexcept>

namespace archec {

/// The command, the pipeline, a plugin or a file cannot be used at all. The run reports it and exits with status 2.
class Unusable : public std::runtime_error {
public:
  Unusable(std::string code, Location where, const std::string& message, std::string mend = {})
      : std::runtime_error(message), diagnostic_(Severity::Error, std::move(code), where, message) {
    diagnostic_.suggest(std::move(mend));
  }
  const Diagnostic& diagnostic() const { return diagnostic_; }

private:
  Diagnostic diagnostic_;
};

} // namespace archec

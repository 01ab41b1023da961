#pragma once

#include <archec/diagnostic.hpp>

#include <stdexcept>

namespace archec::lower {

/// The model is well-formed, but this piece of it cannot be run.
class Refusal : public std::runtime_error {
public:
  Refusal(Location where, const std::string& message, std::string mend = {}, std::string code = "not-runnable")
      : std::runtime_error(message), diagnostic_(Severity::Error, std::move(code), where, message) {
    diagnostic_.suggest(std::move(mend));
  }
  const Diagnostic& diagnostic() const { return diagnostic_; }

private:
  Diagnostic diagnostic_;
};

} // namespace archec::lower

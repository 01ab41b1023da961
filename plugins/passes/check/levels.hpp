#pragma once

#include "extension/catalogue.hpp"
#include "extension/options.hpp"

#include <optional>

namespace archec::check {

/// What levels and allow comments may name: the rules, and the warnings of reading a model.
std::vector<std::string> known_codes(const Catalogue& plugins);

/// What the options `rules` and `deny` make of a finding.
class Levels {
public:
  /// Throws Unusable for a name or a level that does not exist.
  Levels(const Options& options, const Catalogue& plugins);

  bool is_off(std::string_view code) const;
  Severity severity_of(const Diagnostic& found) const;

private:
  std::map<std::string, std::optional<Severity>, std::less<>> chosen_; ///< No severity: turned off.
  Severity denied_from_ = Severity::Error;
};

} // namespace archec::check

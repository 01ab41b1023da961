// What the two ends of a link promise each other.
#pragma once

#include <archec/handle.hpp>

namespace archec {

class Clause : public Handle {
public:
  Location where() const;
  /// As written: "assume cmd.force in 0..1000N".
  const std::string& text() const;
  bool is_assumption() const;
};

/// One assumption of a port that receives, held against the guarantees of the port that sends to it.
class Obligation : public Handle {
public:
  enum class Standing : std::uint8_t { Met, Unmet, Unknown };

  Clause assumption() const;
  /// The guarantees that speak of the same fields.
  std::vector<Clause> guarantees() const;
  Standing standing() const;
  /// Unless it is met: why, in a few words, such as "it allows 1001N".
  const std::string& reason() const;
  /// The paths of the two parts.
  const std::string& sender() const;
  const std::string& receiver() const;
};

} // namespace archec

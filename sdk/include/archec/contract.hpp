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
/// Inside a composite, its own clauses change sides: what it assumes counts as guaranteed to the parts there, and what
/// it guarantees is assumed of them.
class Obligation : public Handle {
public:
  enum class Standing : std::uint8_t { Met, Unknown, Unmet };

  Clause assumption() const;
  /// The guarantees that speak of the same fields.
  std::vector<Clause> guarantees() const;
  Standing standing() const;
  /// Unless it is met: why, in a few words, such as "`force` may be 1001N".
  const std::string& reason() const;
  /// The link that ends at the receiver.
  Location link() const;
  /// A part's path and its port: "wheel[2].cmd".
  std::string sender() const;
  std::string receiver() const;
};

} // namespace archec

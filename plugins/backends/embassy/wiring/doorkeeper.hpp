#pragma once

#include "codegen/ways.hpp"

namespace archec::embassy {

/// Foresees which of a run's messages defensive code will surely accept.
class Doorkeeper {
public:
  explicit Doorkeeper(const prog::Program& program) : program_(program) {}

  /// For each in turn. `fields` is a list of constants.
  bool accepts(const codegen::Way& way, sys::MessageId message, const prog::Expr& fields);

private:
  bool is_allowed(const sys::Field& field, prog::TypeId type, const prog::Expr& value,
                  std::span<const wire::Signal>& signals) const;

  const prog::Program& program_;
  std::map<std::pair<const codegen::Way*, const sys::Field*>, Value> counts_;
};

} // namespace archec::embassy

#pragma once

#include "lower/sends.hpp"

namespace archec::lower {

/// The system, as a case's actions see it.
class Outside final : public Place {
public:
  Outside(Program& program, UnitBuilder& unit) : Place(program, unit), sends_(program, unit) {}

  Expr read(const sys::Expr& name) override;
  const sys::Function& function_of(const sys::Expr& call) override;
  Callee callee_of(const sys::Expr& call, std::span<const Expr> arguments) override;
  void send(const sys::Action& action, Expr fields, Block& out) override;

  /// A step for each part that the block has changed since it last settled, so that its guards see the change.
  Block settling(const Block& block) const;

private:
  sys::PartId changed_by(const Statement& statement) const;

  Sends sends_;
};

} // namespace archec::lower

// What a sender fills in: counters, and zero for the fields that a multiplexer leaves out.
#pragma once

#include "lower/body.hpp"

namespace archec::lower {

class Sends {
public:
  Sends(const Program& program, UnitBuilder& unit) : program_(program), system_(program.system), unit_(unit) {}

  /// `send` is a Send or an Input. A counter that is `given` keeps its value, and later ones count on from it.
  void add(Statement send, const std::string& port, std::vector<sys::FieldId> given, Block& out);

private:
  Block fill(const Expr& fields, const Statement& send, const std::string& port, std::span<const sys::FieldId> given);

  Expr counter_of(const Statement& send, const std::string& port, const sys::Field& field);

  const Program& program_;
  const sys::System& system_;
  UnitBuilder& unit_;
  std::map<std::string, ProcedureId> procedures_;
  std::map<std::string, Expr> counters_;
};

Statement send_statement(Expr fields, sys::PartId part, sys::PortId port, sys::MessageId message, Location where);

} // namespace archec::lower

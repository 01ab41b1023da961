// A rig in Rust: its faults, and what its driver does. A module can have only one.
#pragma once

#include "testing/bench.hpp"

namespace archec::embassy {

class RigCode {
public:
  RigCode(Bench& bench, const prog::Rig& rig);
  RigCode(const RigCode&) = delete;
  RigCode& operator=(const RigCode&) = delete;
  ~RigCode();

  /// A name for another function of its module.
  std::string add_name(const std::string& words) { return names_.add(codegen::snake_case(words)); }
  /// It takes the world, and then the procedure's arguments. Only what has been asked for is written.
  const std::string& function(prog::ProcedureId of_driver);
  /// Last of all: `RIG`, with its functions and its variables.
  void write(Source& out);

private:
  class Unit;

  std::string fault_row(std::size_t number);
  /// Gives the function that makes them.
  std::string write_variables(Source& out);

  Bench& bench_;
  const prog::Rig& rig_;
  codegen::Identifiers names_;
  codegen::Identifiers fields_{is_keyword};
  std::vector<std::unique_ptr<Unit>> units_; ///< The faults, and then the driver.
  Texts timers_;                             ///< Their rows.
};

} // namespace archec::embassy

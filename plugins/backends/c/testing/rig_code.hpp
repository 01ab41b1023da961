// A rig in C: its faults, and what its driver does.
#pragma once

#include "testing/bench.hpp"

namespace archec::c {

class RigCode {
public:
  /// Writes all of it. Its names start with `stem`.
  RigCode(Bench& bench, const prog::Rig& rig, std::string stem);
  RigCode(const RigCode&) = delete;
  RigCode& operator=(const RigCode&) = delete;
  ~RigCode();

  /// Its `arche_test_rig_t`.
  const std::string& name() const { return name_; }
  const std::string& function(prog::ProcedureId of_driver) const;

private:
  class Unit;

  std::string add_name(const std::string& name) const { return bench_.add_name(stem_ + " " + name); }
  std::string write_reset();
  std::string fault_row(std::size_t number);

  Bench& bench_;
  const prog::Rig& rig_;
  std::string stem_;
  std::string name_;
  std::vector<std::unique_ptr<Unit>> units_; ///< The faults, and then the driver.
  Texts timers_;                             ///< Their rows.
};

} // namespace archec::c

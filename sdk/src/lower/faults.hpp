// The faults of a rig, and the procedures that inject them.
#pragma once

#include "lower/body.hpp"
#include "lower/injectors.hpp"

namespace archec::lower {

class Faults {
public:
  Faults(Program& program, Rig& rig, UnitBuilder& driver, Catalogue& plugins)
      : program_(program), rig_(rig), driver_(driver), plugins_(plugins) {}

  /// Adds its fragments to the rig. Throws Refusal.
  void declare(const sys::Fault& fault, const std::string& mode = {});
  /// Once all are declared, since one may end any other.
  ProcedureId injection(const sys::Fault& fault, const std::string& mode = {});

private:
  struct Declared {
    std::size_t first = 0; ///< Its fragments, among the rig's faults.
    std::size_t past = 0;
    std::vector<std::string> ends; ///< An empty verb stands for all.
    Block at_once;
  };

  /// Faults of which each replaces the others.
  struct Rivals {
    std::vector<std::size_t> faults;
    ProcedureId ending;
  };

  Block end_rivals_of(std::size_t own);
  std::string name_of(const sys::Fault& fault, const std::string& mode) const;
  bool ends(const sys::Fault& fault, const Declared& declared, std::size_t other) const;

  Program& program_;
  Rig& rig_;
  UnitBuilder& driver_;
  Catalogue& plugins_;
  std::map<std::string, Declared> declared_;
  std::map<std::pair<Gate, std::string>, Rivals> rivals_; ///< By their place and their key.
  std::vector<Rivals*> rivals_of_;                        ///< For each of the rig's faults.
};

} // namespace archec::lower

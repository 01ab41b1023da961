// `--build`: from cargo's runs to results.
#pragma once

#include "tools/cortex_m.hpp"

namespace archec::embassy::tools {

/// Each of its functions gives whether nothing failed.
class Compilation {
public:
  Compilation(Findings& findings, codegen::Report& report) : findings_(findings), report_(report) {}

  /// Adds a result for each crate.
  bool build_for_host(const Cargo& cargo);
  /// Adds one for the model, and one for each binary.
  bool check_for(const CortexM& cortex_m);
  /// Adds the one result `build NAME` for the whole of a run, and its findings.
  bool conclude(const std::string& name, const CargoRun& run);

private:
  void add_result(const std::string& name, bool is_built, const std::set<codegen::Finding>& found, const CargoRun& run);

  Findings& findings_;
  codegen::Report& report_;
};

} // namespace archec::embassy::tools

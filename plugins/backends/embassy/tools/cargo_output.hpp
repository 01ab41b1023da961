// What cargo says with `--message-format=json`.
#pragma once

#include "base/process.hpp"
#include "codegen/tools/finding.hpp"

#include <map>

namespace archec::embassy::tools {

struct Executable {
  std::string crate;
  bool is_test = false;
  bool is_of_library = false; ///< Rather than of a binary, or of a file in `tests`.
  std::filesystem::path file;
};

struct CargoRun {
  /// Its output has only what is not among the findings: cargo's own words, and all of an error that has no place.
  Finished ending;
  std::map<std::string, std::set<codegen::Finding>> findings; ///< By the crate that they are in.
  std::set<std::string> built;                                ///< The crates of which a target has been compiled.
  std::vector<Executable> executables;

  std::set<codegen::Finding> all_findings() const;
  bool has_succeeded() const;
};

/// `workspace` is the folder that it ran in, and is canonical.
CargoRun read_cargo_output(const Finished& run, const std::filesystem::path& workspace);

} // namespace archec::embassy::tools

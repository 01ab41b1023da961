// The crate `model`: the components, the codecs, the functions that they call, and what the options add.
#pragma once

#include "library/component.hpp"
#include "library/inputs.hpp"
#include "monitors/monitors.hpp"

#include "codegen/deployment.hpp"
#include "codegen/lowered.hpp"

namespace archec::embassy {

class Library {
public:
  /// All that adds to the Program must have done so.
  Library(prog::Program& program, const codegen::Lowered& all, bool is_defensive);

  /// Null unless the code is defensive, and anything comes to the part.
  const Inputs* inputs_of(sys::PartId part) const;

  /// Adds a file under `model/src`. If that is a module of the crate's root, `declaration` is its lines in `lib.rs`.
  void add(GeneratedFile file, const std::string& declaration = "");
  /// Once all other code has been written, the binaries' too, since that says which types are needed.
  std::vector<GeneratedFile> finish();

  const codegen::Lowered& lowered;
  codegen::Deployment deployment;
  Project project;
  Functions functions;
  Components components;
  Codecs codecs;
  std::optional<Monitors> monitors; ///< Those for firmware.

private:
  void add_components();
  GeneratedFile root() const;

  std::deque<Inputs> inputs_; ///< For each part.
  std::vector<GeneratedFile> files_;
  std::map<std::string, std::string> declarations_; ///< By their modules' names.
};

} // namespace archec::embassy

#pragma once

#include "codegen/files.hpp"
#include "extension/pass.hpp"

#include <archec/plugin.hpp>

namespace archec {

namespace codegen {
struct Rehearsal;
}

/// What a backend is asked for. The flags are `gen`'s options of the same names.
struct Generation {
  Step& step; ///< Its options may be another pass's than `gen`'s.
  prog::Program& program;
  std::filesystem::path folder; ///< The target's own.
  bool defensive = false;
  bool monitors = false;
  bool build = false;
  bool lint = false;
  bool run = false;
  bool coverage = false;
  bool timed = false;
  std::vector<Setting> results;
  const Setting* timeout = nullptr;
};

/// Its name is its target.
class Backend : public Extension {
public:
  static constexpr std::string_view kind = "backend";

  /// Which of the options in a Generation mean anything to it. `gen` refuses the others.
  virtual std::vector<std::string_view> options() const { return {}; }

  /// Writes nothing itself. Throws lower::Refusal at what it cannot express.
  virtual std::vector<GeneratedFile> generate(const Generation& request) const = 0;

  /// Once its files are in the folder: builds, lints or runs them, as far as that is asked for.
  virtual void try_out(const Generation& /*request*/, std::span<const GeneratedFile> /*files*/) const {}

  /// For `difftest`: whether its code can be run, and that run.
  virtual bool can_rehearse() const { return false; }
  virtual void rehearse(const Generation& /*request*/, codegen::Rehearsal& /*rehearsal*/) const {}
};

/// Writes the whole model in another language. It needs no Program, and so no choice among the model's systems.
class ModelBackend : public Backend {
public:
  std::vector<GeneratedFile> generate(const Generation& request) const final { return translate(request.step); }

  /// The step's model has no errors. Otherwise as `generate`.
  virtual std::vector<GeneratedFile> translate(Step& step) const = 0;

  /// As for a pass. The step's model has no errors.
  virtual void load_needs(Step& /*step*/) const {}
};

/// Throws Unusable if there is none.
const Listing& backend_named(const Setting& target, const Catalogue& plugins);

} // namespace archec

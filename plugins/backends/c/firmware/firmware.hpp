// All that both targets have: the modules, the codecs, the functions that they call, and perhaps the monitors.
#pragma once

#include "code/output.hpp"
#include "firmware/inputs.hpp"
#include "monitors/monitors.hpp"

#include "codegen/deployment.hpp"
#include "codegen/lowered.hpp"

namespace archec::c {

using codegen::Lowered;

struct Firmware {
  enum class Purpose : std::uint8_t { Product, DefensiveProduct, Tests };

  Firmware(prog::Program& program, const Lowered& all, Purpose purpose);

  /// In tests they have copies of their own, so that coverage counts only what parts and cases call.
  Functions& functions_of_formulas() { return copies ? *copies : functions; }

  /// Once all other code is in the output: adds what that has come to need.
  void add_shared_files();

  const Lowered& lowered;
  codegen::Deployment deployment;
  Project project;
  Functions functions;
  std::optional<Functions> copies;
  Modules modules;
  Codecs codecs;
  std::optional<Inputs> inputs;
  std::optional<Monitors> monitors;
  Output output;
};

} // namespace archec::c

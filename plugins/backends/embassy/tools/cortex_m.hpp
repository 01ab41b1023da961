// How cargo can be made to check code for a microcontroller on this machine.
#pragma once

#include "tools/cargo.hpp"

namespace archec::embassy::tools {

/// A Cortex-M4F or M7F. It has no `std`, so what compiles for it uses none.
inline constexpr const char* cortex_m_target = "thumbv7em-none-eabihf";

class CortexM {
public:
  /// Without the target's own library, it compiles `core` from Rust's sources, once for each target folder.
  explicit CortexM(const Cargo& cargo);

  /// Why nothing can be checked; nothing if it can.
  const std::optional<codegen::Breakdown>& obstacle() const { return obstacle_; }

  CargoRun check_model() const;
  /// `command` is "check" or "clippy", and `more` ends its line.
  CargoRun run_on(const Crate& binary, const std::string& command, const codegen::Texts& more = {}) const;
  /// Those that have the feature `cortex-m`.
  std::vector<Crate> binaries() const;

private:
  /// Empty if it fails.
  std::string ask_rustc(codegen::Texts words) const;
  std::filesystem::path library_sources() const;
  void build_sysroot(const std::filesystem::path& library, const std::filesystem::path& sysroot);

  const Cargo& cargo_;
  std::string rustc_ = program_in("RUSTC", "rustc");
  codegen::Texts environment_;
  std::optional<codegen::Breakdown> obstacle_;
};

} // namespace archec::embassy::tools

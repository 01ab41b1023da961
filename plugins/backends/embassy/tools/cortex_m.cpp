#include "tools/cortex_m.hpp"

#include "base/output_file.hpp"
#include "base/source.hpp"
#include "base/whole_file.hpp"
#include "codegen/names.hpp"
#include "codegen/tools/toolchain.hpp"

#include <fmt/core.h>
#include <regex>

namespace archec::embassy::tools {
namespace {

namespace fs = std::filesystem;
using codegen::Texts;

constexpr const char* feature = "cortex-m";

/// Every `no_std` crate asks for this one, but only a linker needs anything of it.
constexpr const char* empty_builtins = "#![feature(compiler_builtins)]\n#![compiler_builtins]\n#![no_std]\n";

std::string edition_of(const fs::path& crate) {
  static const std::regex setting(R"re(\nedition = "(\d+)")re");
  const std::string manifest = read_own_file(crate / "Cargo.toml");
  std::smatch found;
  return std::regex_search(manifest, found, setting) ? found.str(1) : "2024";
}

fs::path libraries_in(const fs::path& sysroot) { return sysroot / "lib/rustlib" / cortex_m_target / "lib"; }

} // namespace

// Cargo's own -Zbuild-std would do too. But it would compile the user's code as a nightly compiler does, and have the
// host's build scripts run again each time that changes.
CortexM::CortexM(const Cargo& cargo) : cargo_(cargo) {
  const fs::path installed = ask_rustc({"--print=target-libdir", "--target", cortex_m_target});
  if (!installed.empty() && !codegen::matching_paths(installed, "libcore-*").empty()) return;
  const fs::path library = library_sources();
  if (library.empty()) {
    obstacle_ = {"neither that target nor rust-src is installed"};
    return;
  }
  const fs::path sysroot = cargo.target_folder() / "archec-sysroots" / codegen::snake_case(ask_rustc({"--version"}));
  if (!fs::exists(libraries_in(sysroot) / "libcompiler_builtins.rmeta")) build_sysroot(library, sysroot);
  environment_ = {"CARGO_ENCODED_RUSTFLAGS=--sysroot=" + sysroot.string()};
}

std::string CortexM::ask_rustc(Texts words) const {
  words.insert(words.begin(), rustc_);
  const Finished run = codegen::run_tool(std::move(words), cargo_.folder());
  return run.status == 0 && !run.output.empty() ? codegen::lines_of(run.output).back() : "";
}

fs::path CortexM::library_sources() const {
  const char* named = std::getenv("RUST_SRC_PATH");
  for (const fs::path& library : {fs::path(ask_rustc({"--print=sysroot"})) / "lib/rustlib/src/rust/library",
                                  fs::path(named != nullptr ? named : "")})
    if (!library.empty() && fs::is_regular_file(library / "core/src/lib.rs")) return fs::absolute(library);
  return {};
}

void CortexM::build_sysroot(const fs::path& library, const fs::path& sysroot) {
  write_file(sysroot / "compiler_builtins.rs", empty_builtins, {});
  const std::string edition = edition_of(library / "core");
  for (const auto& [name, source] : {std::pair("core", library / "core/src/lib.rs"),
                                     std::pair("compiler_builtins", sysroot / "compiler_builtins.rs")}) {
    const Finished run =
        codegen::run_tool({rustc_, source, "--crate-name", name, "--crate-type=lib", "--edition", edition, "--target",
                           cortex_m_target, "--emit=metadata", "--cap-lints=allow", "-Zforce-unstable-if-unmarked",
                           "--sysroot", sysroot, "--out-dir", libraries_in(sysroot)},
                          cargo_.folder(), {"RUSTC_BOOTSTRAP=1"});
    if (run.status == 0) continue;
    obstacle_ = {
        fmt::format("that target is not installed, and this rustc cannot compile the `core` in {}", library.string()),
        run.output};
    return;
  }
}

CargoRun CortexM::check_model() const {
  return cargo_.run({"check", "--keep-going", "--package=model", "--target", cortex_m_target}, environment_);
}

CargoRun CortexM::run_on(const Crate& binary, const std::string& command, const Texts& more) const {
  Texts words{command, "--keep-going", "--package", binary.id, "--target", cortex_m_target};
  words.insert(words.end(), {"--no-default-features", "--features", feature});
  words.insert(words.end(), more.begin(), more.end());
  return cargo_.run(std::move(words), environment_);
}

std::vector<Crate> CortexM::binaries() const {
  std::vector<Crate> all = cargo_.crates();
  std::erase_if(all, [](const Crate& crate) { return !crate.is_binary || !crate.features.contains(feature); });
  return all;
}

} // namespace archec::embassy::tools

// Running cargo on the generated workspace.
#pragma once

#include "tools/cargo_output.hpp"

#include "codegen/texts.hpp"
#include "codegen/tools/report.hpp"

namespace archec::embassy::tools {

/// Traces findings in these files of Rust to the model.
codegen::Report report_on(const Generation& request, std::span<const GeneratedFile> files);

/// A member of the workspace.
struct Crate {
  std::string name;
  std::string id; ///< For `--package`, since a dependency may have the same name.
  bool is_binary = false;
  std::set<std::string> features;
  std::vector<std::filesystem::path> roots; ///< The first source of each of its targets.
};

/// While it lives, no other archec uses its target folder, so what it has built stays there to be run.
class Cargo {
public:
  /// $CARGO, or else the one on PATH. If there is none, it adds the error `missing-tool`.
  explicit Cargo(const Generation& request);
  Cargo(const Cargo&) = delete;
  Cargo& operator=(const Cargo&) = delete;
  ~Cargo();

  bool is_installed() const { return is_installed_; }
  /// "`cargo` is not installed"
  std::string lack() const { return "`" + program_ + "` is not installed"; }
  /// Whether it has a command that is installed apart from it, as `clippy` is.
  bool has(const std::string& command) const;

  /// None if it cannot read the workspace; any run then fails, and says why.
  const std::vector<Crate>& crates() const { return crates_; }
  const std::filesystem::path& folder() const { return folder_; }
  const std::filesystem::path& target_folder() const { return target_folder_; }

  /// `words` start with a command that compiles: {"test", "--no-run"}. Each of `environment` is "NAME=value".
  CargoRun run(codegen::Texts words, codegen::Texts environment = {}) const;

private:
  void read_workspace(const std::string& output);
  void claim_target_folder();

  std::string program_;
  std::filesystem::path folder_;
  unsigned jobs_;
  bool is_installed_ = false;
  std::vector<Crate> crates_;
  std::filesystem::path target_folder_;
  int lock_ = -1;
};

/// The program that an environment variable names, as it is found from any folder.
std::string program_in(const char* variable, const std::string& if_unset);

} // namespace archec::embassy::tools

// cppcheck's MISRA C:2012 addon. It is run by itself, since `cppcheck --addon` shows only one finding for each line.
#pragma once

#include "cppcheck.hpp"

namespace archec::c::tools {

/// Where it lies in that cppcheck's installation, or what ARCHEC_MISRA_ADDON names. Empty if it is not there.
std::filesystem::path misra_addon_of(const std::filesystem::path& cppcheck);

class Misra {
public:
  /// What it has made of one source.
  struct Checked {
    Analysis analysis;
    std::vector<Suppression> suppressions;
    std::string summaries;                 ///< For the rules on a whole program, as JSON lines.
    std::set<std::filesystem::path> files; ///< Those that the summaries speak of.
  };

  /// The code in the folder `exempt` gets no findings, but the names that it uses count as used.
  Misra(std::filesystem::path python, std::filesystem::path addon, std::filesystem::path exempt)
      : python_(std::move(python)), addon_(std::move(addon)), exempt_(std::move(exempt)) {}

  bool applies_to(const std::filesystem::path& file) const { return file.parent_path() != exempt_; }
  Checked check(const Dump& dump) const;
  /// All findings: of each source, and of the rules on a whole program for each binary. `sources` has those of every
  /// binary, by their files.
  Analysis check_whole(std::span<const Binary> binaries, const std::map<std::filesystem::path, Checked>& sources,
                       const std::filesystem::path& scratch, unsigned jobs) const;

private:
  Checked check_binary(const Binary& binary, const std::map<std::filesystem::path, Checked>& sources,
                       const std::filesystem::path& summary_file) const;

  std::filesystem::path python_;
  std::filesystem::path addon_;
  std::filesystem::path exempt_;
};

} // namespace archec::c::tools

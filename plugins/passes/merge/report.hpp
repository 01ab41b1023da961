// A result file, read back.
#pragma once

#include "base/json_tree.hpp"
#include "base/source.hpp"
#include "extension/options.hpp"
#include "fleet/overall.hpp"

#include <tuple>

namespace archec::merge {

struct Report {
  Location file;
  std::string model;                   ///< Its digest.
  std::vector<Diagnostic> diagnostics; ///< Those that belong to no drive.
  std::vector<fleet::Drive> drives;    ///< At least one.
  Counts stats;                        ///< Without `drives`.
};

using json_tree::Json;

class ReportReader {
public:
  explicit ReportReader(Sources& sources) : sources_(sources) {}

  /// Throws Unusable unless it is the whole report of a run that judged drives.
  Report read(const Setting& file);

private:
  void read_results(const Json& whole, Report& report);
  void read_diagnostics(const Json& whole, Report& report);
  Result result_of(const Json& check, const Json& drive);
  Diagnostic diagnostic_of(const Json& json);
  Location place_of(const Json& json);

  Sources& sources_;
  /// By path, line and that line's text. A stand-in for the file, which has only that line.
  std::map<std::tuple<std::string, std::uint32_t, std::string>, const SourceFile*> files_;
  std::uint64_t lines_made_ = 0;
};

} // namespace archec::merge

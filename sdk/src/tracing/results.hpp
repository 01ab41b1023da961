// What earlier runs found, from whichever step or file says so.
#pragma once

#include "base/findings.hpp"

namespace archec::sys {
struct System;
}

namespace archec::tracing {

enum class Judge : std::uint8_t { Simulator, C, Rust, Proof, ProofUnderFaults, Replay };

/// Which model a result is of, as far as its source says.
enum class Provenance : std::uint8_t { ThisModel, Unknown, OtherModel };

struct Record {
  Verdict verdict = Verdict::Skip;
  Provenance provenance = Provenance::ThisModel;
  std::string message;
  std::map<std::string, Verdict> monitors; ///< Of a case: by requirement, where its source has them.
};

class Results {
public:
  void add(const Result& result, Provenance provenance);
  void add_case(Judge judge, const std::string& id, Record record);
  /// Those of the run so far, whose model has that digest.
  void add(const Findings& findings, const sys::System& system, const std::string& digest);

  /// A case's last result, or a requirement's gravest. Null if there is none.
  const Record* find(Judge judge, const std::string& id) const;
  bool has_any(Judge judge) const;

private:
  void add_verdict(Judge judge, const std::string& id, Record record);

  std::map<std::pair<Judge, std::string>, Record> records_;
};

/// Nothing for a result that is of no case and no requirement, though it may have the id of one.
std::optional<Judge> judge_of(const Result& result);

/// What a requirement's monitor said in a case, if that is known.
std::optional<Verdict> monitor_in(const Record& run, const std::string& requirement);
/// Whether a case's notes say that this monitor saw less than it seems to, whatever its verdict.
bool doubts_the_monitor(const Record& run, const std::string& requirement);
/// The same of one of the case's own lines.
bool doubts_a_line(const Record& run);

} // namespace archec::tracing

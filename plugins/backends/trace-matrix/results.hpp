// What earlier runs found, from whichever step or file says so.
#pragma once

#include "extension/backend.hpp"

namespace archec::trace_matrix {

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
  /// Reads the files, and then the earlier steps' findings. Throws Unusable.
  explicit Results(const Generation& request);

  /// A case's last result, or a requirement's gravest. Null if there is none.
  const Record* find(Judge judge, const std::string& id) const;
  bool has_any(Judge judge) const;
  /// Sentences on sources that could not be taken at their word.
  std::span<const std::string> notes() const { return notes_; }

private:
  void add_file(const Setting& named, Step& step);
  void add(const Result& result, Provenance provenance);
  void add_case(Judge judge, const std::string& id, Record record);
  void add_verdict(Judge judge, const std::string& id, Record record);

  std::map<std::pair<Judge, std::string>, Record> records_;
  std::vector<std::string> notes_;
};

/// What a requirement's monitor said in a case, if that is known.
std::optional<Verdict> monitor_in(const Record& run, const std::string& requirement);

} // namespace archec::trace_matrix

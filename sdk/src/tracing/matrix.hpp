// The trace matrix, in the words that its files and the reports share.
#pragma once

#include "extension/workspace.hpp"
#include "tracing/results.hpp"

#include <array>
#include <functional>

namespace archec::sys {
struct Element;
}

namespace archec::tracing {

/// One result, as it bears on one requirement.
struct Mark {
  enum class Kind : std::uint8_t {
    Missing,  ///< Nothing says how it ended.
    Unrun,    ///< It was skipped, or is out of date.
    Doubtful, ///< It did not fail, but shows less than a pass would.
    Passed,
    Failed,
  };

  Kind kind = Kind::Missing;
  std::string text = "not run";
};

/// What cases run in.
struct Runner {
  const char* heading;
  const char* name;
  const char* place; ///< After "in".
};

struct TracedElement {
  std::string kind;
  std::string name;
  std::string at;
  std::vector<std::string> code; ///< Its places in C.
};

struct TracedCase {
  std::string id;
  std::string title;
  std::vector<Mark> marks; ///< For each of the matrix's runners.
};

struct TracedRequirement {
  std::string id;
  std::string title;
  std::string text;
  std::string at;
  std::string parent;
  std::string skipped; ///< Why it does not apply.
  std::vector<TracedElement> elements;
  std::vector<TracedCase> cases;
  /// What speaks against it beside its own cases, for each runner: "broken in T2", "Q.1 inside it failed".
  std::vector<std::vector<std::string>> remarks;
  Mark proof;
  Mark proof_under_faults;
  Mark replay;

  /// The verdicts on the requirement itself, with their names.
  std::array<std::pair<const char*, Mark>, 3> checks() const {
    return {{{"proof", proof}, {"proof under faults", proof_under_faults}, {"replay", replay}}};
  }
};

struct Matrix {
  std::string model; ///< Its main file's name.
  std::string system;
  std::string digest;
  bool knows_code = false;
  std::vector<std::string> notes; ///< What a reader must know before trusting it.
  std::vector<Runner> runners;
  std::vector<TracedRequirement> requirements;

  /// What stands in place of an element's places in C, if it has none.
  const char* without_code() const { return knows_code ? "no code" : "unknown: no C was generated"; }
};

/// An element's places in C.
using CodeFinder = std::function<std::vector<std::string>(const sys::Element&)>;

/// Without `code`, it does not know the code.
Matrix matrix_of(const sys::System& system, Workspace& workspace, const Results& results, const CodeFinder& code = {});

/// For the reports, once the steps have run: the matrix of this run's results, if it has read a model with one system.
void add_matrix(Workspace& workspace, Findings& findings);

} // namespace archec::tracing

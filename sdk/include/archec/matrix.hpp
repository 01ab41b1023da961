// The trace matrix of a run, as reporters see it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace archec {

namespace detail {
struct ReportAccess;
}

/// How one result bears on one requirement.
class Evidence {
public:
  enum class Standing : std::uint8_t {
    Missing,  ///< It was not run, or was skipped.
    Doubtful, ///< It did not fail, but shows less than a pass would.
    Passed,
    Failed,
  };

  /// "simulator", "C", "Rust", "proof", "proof under faults" or "replay". Later releases may have more.
  const std::string& source() const { return source_; }
  /// Empty unless it is of one of the requirement's `cases`.
  const std::string& test_case() const { return test_case_; }
  Standing standing() const { return standing_; }
  /// "pass", "not run", "pass (monitor inconclusive)", "broken in TC-2"
  const std::string& text() const { return text_; }

private:
  friend struct detail::ReportAccess;
  Evidence() = default;
  std::string source_;
  std::string test_case_;
  Standing standing_ = Standing::Missing;
  std::string text_;
};

/// One requirement's row.
class TraceRow {
public:
  const std::string& id() const { return id_; }
  const std::string& title() const { return title_; }
  /// Why it does not apply to this system; empty if it does.
  const std::string& skipped() const { return skipped_; }
  /// The names of the elements.
  std::span<const std::string> satisfied_by() const { return satisfied_by_; }
  /// The ids of those that verify it.
  std::span<const std::string> cases() const { return cases_; }
  /// Of this run alone.
  std::span<const Evidence> evidence() const { return evidence_; }

private:
  friend struct detail::ReportAccess;
  TraceRow() = default;
  std::string id_;
  std::string title_;
  std::string skipped_;
  std::vector<std::string> satisfied_by_;
  std::vector<std::string> cases_;
  std::vector<Evidence> evidence_;
};

} // namespace archec

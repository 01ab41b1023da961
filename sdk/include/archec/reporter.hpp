#pragma once

#include <archec/findings.hpp>
#include <archec/plugin.hpp>

#include <iosfwd>

namespace archec {

/// Where a report goes.
class ReportOutput {
public:
  ReportOutput(std::ostream& stream, bool colour) : stream_(&stream), colour_(colour) {}
  std::ostream& stream() const { return *stream_; }
  /// Whether it is a terminal whose user has not asked for plain text.
  bool colour() const { return colour_; }

private:
  std::ostream* stream_;
  bool colour_;
};

/// `text` as valid UTF-8 that is safe on a terminal and in XML. Control characters other than tab and line feed, and
/// bytes that are not UTF-8, each become one visible character, so columns stay where they were.
std::string printable(std::string_view text);

/// Printable text as one cell of a CSV file, quoted if need be. A spreadsheet would run a cell that starts like a
/// formula; that gets an apostrophe before it, and so stays text.
std::string csv_cell(std::string_view raw);

/// Formats what a run found. Texts from users' files may hold any character, and bytes that are not UTF-8.
class Reporter : public Extension {
public:
  static constexpr std::string_view kind = "reporter";
  virtual void write(const Findings& findings, const ReportOutput& output) const = 0;
};

} // namespace archec

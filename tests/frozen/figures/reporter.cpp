// Frozen: never edit this folder. See ../README.md.
#include <archec/html.hpp>
#include <archec/matrix.hpp>
#include <archec/reporter.hpp>

#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

#define REQUIRE(claim) ((claim) ? void() : throw std::logic_error("broken promise: " #claim))

namespace {

using namespace archec;

bool has(const std::string& text, const std::string& piece) { return text.find(piece) != std::string::npos; }

const char* sort_of(const std::vector<Figure>& figures) {
  for (const Figure& figure : figures)
    REQUIRE(!figure.caption().empty() && has(figure.html(), html_text(figure.caption())));
  return figures.empty() ? "not drawn" : "drawn";
}

const char* word_for(Evidence::Standing standing) {
  switch (standing) {
  case Evidence::Standing::Missing: return "missing";
  case Evidence::Standing::Doubtful: return "doubtful";
  case Evidence::Standing::Passed: return "passed";
  case Evidence::Standing::Failed: return "failed";
  default: return "other";
  }
}

void write_row(const TraceRow& row, std::ostream& out) {
  out << row.id() << " (" << row.title() << ")" << (row.skipped().empty() ? "" : " skipped") << '\n';
  for (const std::string& element : row.satisfied_by()) out << "  satisfied by " << element << '\n';
  for (const std::string& test : row.cases()) out << "  verified by " << test << '\n';
  for (const Evidence& evidence : row.evidence()) {
    REQUIRE(!evidence.text().empty());
    if (evidence.source() == "simulator" && !evidence.test_case().empty())
      out << "  " << evidence.test_case() << ' ' << word_for(evidence.standing()) << '\n';
  }
}

class FrozenFigures final : public Reporter {
  void write(const Report& report, std::ostream& out) const override {
    const std::string page = html_page("<title>", "p { margin: 0 }", "<p>body</p>");
    REQUIRE(has(page, html_text("<title>")) && has(page, "p { margin: 0 }") && has(page, "<p>body</p>"));
    REQUIRE(!has(html_text("<\"'>"), "<") && !has(html_text("<\"'>"), "\""));

    out << report.subject() << '\n';
    for (const ReportedResult& result : report.results())
      out << result.id() << ' ' << sort_of(result.figures()) << '\n';
    out << "coverage " << sort_of(report.coverage_figures()) << '\n';
    for (const TraceRow& row : report.trace_matrix()) write_row(row, out);
  }
};

} // namespace

ARCHEC_PLUGIN(FrozenFigures)

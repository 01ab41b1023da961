#include "sections.hpp"
#include "style_sheets.hpp"

#include <fmt/format.h>

namespace archec::html {
namespace {

constexpr std::size_t kilobyte = 1000;
/// Five megabytes, less the styles and the headings.
constexpr std::size_t room_in_all = 4800 * kilobyte;

struct Section {
  const char* id;
  const char* name;
  std::string markup;
};

/// The failures get all the room that the others leave.
std::vector<Section> sections_of(const Report& report) {
  constexpr std::size_t room_for_verdicts = 1000 * kilobyte;
  const std::vector<ReportedResult> results = in_order(report.results());
  std::vector<Section> sections{{"drives", "Drives", drives_of(results, 600 * kilobyte)},
                                {"diagnostics", "Diagnostics", diagnostics_of(report, 300 * kilobyte)},
                                {"coverage", "Coverage", coverage_of(report, 700 * kilobyte)},
                                {"traceability", "Traceability", matrix_of(report, 500 * kilobyte)},
                                {"details", "Details", details_of(results, 300 * kilobyte)}};
  std::size_t room = room_in_all - room_for_verdicts;
  for (const Section& section : sections) room -= section.markup.size();
  Accounts failures = failures_of(results, room);
  sections.insert(sections.begin(), {{"verdicts", "Verdicts", verdicts_of(results, failures.count, room_for_verdicts)},
                                     {"failures", "Failures", std::move(failures.markup)}});
  std::erase_if(sections, [](const Section& section) { return section.markup.empty(); });
  return sections;
}

std::string provenance_of(const Report& report) {
  std::string words = report.passes().empty() ? "archec could not start the run"
                                              : fmt::format("archec ran {}", fmt::join(report.passes(), ", "));
  for (const auto& [name, count] : report.stats())
    if (count > 0) words += fmt::format(" · {}: {}", name, count);
  return text(words);
}

class Html final : public Reporter {
public:
  void write(const Report& report, std::ostream& out) const override {
    const std::string title = report.subject().empty() ? "Report" : "Report on " + report.subject();
    std::string links;
    std::string main;
    for (const Section& section : sections_of(report)) {
      links += fmt::format(R"(<a href="#{}">{}</a>)", section.id, section.name);
      main += fmt::format("<section><h2 id=\"{}\">{}</h2>\n{}</section>\n", section.id, section.name, section.markup);
    }
    out << html_page(
        title.substr(0, kilobyte), style_sheets().at("report.css"),
        fmt::format("<header><h1>{}</h1><p class=\"faint\">{}</p>\n{}<nav>{}</nav></header>\n<main>\n{}</main>\n",
                    text(title), provenance_of(report), summary_of(report), links, main));
  }
};

} // namespace
} // namespace archec::html

ARCHEC_PLUGIN(archec::html::Html)

#include "sections.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace archec::html {
namespace {

std::string story_of(const Diagnostic& diagnostic, const std::string& drive) {
  constexpr std::size_t longest_line = 300;
  std::string story = place(diagnostic.where()) + " " + text(diagnostic.message()) + " <span class=\"faint\">[" +
                      text(diagnostic.code()) + "]</span>";
  if (!drive.empty()) story += "<div class=\"faint\">in the drive " + text(drive) + "</div>";
  if (std::string_view line = diagnostic.where().source_line(); !line.empty())
    story += "<pre>" + text(line.substr(std::min(line.find_first_not_of(" \t"), line.size())), longest_line) + "</pre>";
  for (const Note& note : diagnostic.notes())
    story += fmt::format("<div>{} {}</div>", place(note.where()), text(note.message()));
  if (!diagnostic.mend().empty())
    story += "<div><span class=\"faint\">To mend it:</span> " + text(diagnostic.mend()) + "</div>";
  return story;
}

} // namespace

std::string diagnostics_of(const Report& report, std::size_t room) {
  Shelf rows(room);
  for (const auto& [severity, mood] :
       {std::pair(Severity::Error, "bad"), std::pair(Severity::Warning, "doubt"), std::pair(Severity::Hint, "idle")})
    for (const Diagnostic& diagnostic : report.diagnostics())
      if (diagnostic.severity() == severity)
        rows.add(
            [&] { return row({badge(mood, name_of(severity)), story_of(diagnostic, report.log_of(diagnostic))}); });
  if (report.diagnostics().empty()) return {};
  return table("diagnostics", {"Severity", "Message"}, rows.pieces()) + rows.apology("diagnostic", see_json);
}

} // namespace archec::html

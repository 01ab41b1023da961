#include "sections.hpp"

#include <fmt/core.h>

namespace archec::html {
namespace {

std::string missed_in(const Coverage& coverage, std::size_t room) {
  Shelf items(room);
  for (const Note& item : coverage.missed())
    items.add([&] {
      return fmt::format("<div>{} <span class=\"faint\">{}</span></div>", text(item.message()), place(item.where()));
    });
  return items.pieces() + items.apology("element", see_json);
}

std::string row_of(const Coverage& coverage, std::size_t room) {
  if (coverage.total() == 0) return row({text(coverage.of()), "none to reach", "", ""});
  return row({text(coverage.of()), fmt::format("{} of {}", coverage.covered(), coverage.total()),
              fmt::format(R"(<span class="bar"><span style="width:{0}%"></span></span> {0}%)", coverage.percent()),
              missed_in(coverage, room)});
}

} // namespace

std::string coverage_of(const Report& report, std::size_t room) {
  if (report.coverage().empty()) return {};
  std::string rows;
  for (const Coverage& coverage : report.coverage()) rows += row_of(coverage, room / 5 / report.coverage().size());
  Shelf machines(room - rows.size());
  for (const Figure& figure : report.coverage_figures())
    machines.add([&] { return "<div class=\"card\">" + figure.html() + "</div>\n"; });
  return table("coverage", {"Of", "Reached", "", "Not reached by any case"}, rows) + "<div class=\"machines\">" +
         machines.pieces() + "</div>" + machines.apology("state machine", "");
}

} // namespace archec::html

// Checks against drives.
#include "sections.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <numeric>

namespace archec::html {
namespace {

constexpr std::size_t drives_a_table = 24; ///< So many fit across a printed page.
constexpr std::size_t most_checks = 120;

struct Check {
  ReportedResult overall;
  std::vector<ReportedResult> drives;

  bool is_the_same_everywhere() const {
    return std::ranges::count(drives, drives[0].verdict(), &ReportedResult::verdict) == std::ssize(drives);
  }
};

const char* sign_of(Verdict verdict) {
  switch (verdict) {
  case Verdict::Pass: return "✓";
  case Verdict::Fail: return "✗";
  case Verdict::Error: return "!";
  case Verdict::Inconclusive: return "?";
  case Verdict::NotCheckable: return "–";
  default: return "·";
  }
}

std::string cell_of(const ReportedResult& drive) {
  const std::string why =
      drive.verdict() == Verdict::Fail ? fmt::format(R"( title="{}")", text(drive.message(), 200)) : "";
  return fmt::format(R"(<td class="{}"{}>{}</td>)", mood_of(drive.verdict()), why, sign_of(drive.verdict()));
}

/// How much of their names is a folder that they share.
std::size_t shared_length(std::span<const ReportedResult> drives) {
  std::string_view shared = drives[0].log();
  for (const ReportedResult& drive : drives) {
    const std::string_view name = std::string_view(drive.log()).substr(0, drive.log().find_last_not_of('/'));
    shared = {shared.begin(), std::ranges::mismatch(shared, name).in1};
  }
  return shared.rfind('/') + 1;
}

std::string table_of(std::span<const Check> checks, std::span<const std::size_t> drives, std::size_t shared) {
  std::vector<std::string> headings{"Requirement or check", "Failed in"};
  for (const std::size_t drive : drives)
    headings.push_back("<span class=\"drive\">" +
                       text(std::string_view(checks[0].drives[drive].log()).substr(shared), 200) + "</span>");
  std::string rows;
  for (const Check& check : checks) {
    rows += fmt::format("<tr><td>{}</td><td>{} of {}</td>", heading(check.overall.id(), check.overall.title()),
                        std::ranges::count(check.drives, Verdict::Fail, &ReportedResult::verdict), check.drives.size());
    for (const std::size_t drive : drives) rows += cell_of(check.drives[drive]);
    rows += "</tr>\n";
  }
  return table("fleet", headings, rows);
}

/// By name, unless they take several tables: then those that failed come first, since the last may be left out.
std::vector<std::size_t> order_of_drives(std::span<const Check> checks) {
  std::vector<std::size_t> drives(checks[0].drives.size());
  std::iota(drives.begin(), drives.end(), 0);
  if (drives.size() > drives_a_table)
    std::ranges::stable_partition(drives, [&](std::size_t drive) {
      return std::ranges::any_of(checks, [&](const Check& check) { return is_failure(check.drives[drive]); });
    });
  return drives;
}

/// They have the same drives.
std::string grid_of(std::vector<Check> checks, std::size_t room) {
  const std::size_t all = checks.size();
  std::ranges::stable_partition(checks, [&](const Check& check) {
    return all <= most_checks || is_failure(check.overall) || !check.is_the_same_everywhere();
  });
  checks.erase(checks.begin() + static_cast<std::ptrdiff_t>(std::min(all, most_checks)), checks.end());
  const std::vector<std::size_t> drives = order_of_drives(checks);
  const std::size_t shared = shared_length(checks[0].drives);
  Shelf tables(room);
  std::size_t shown = 0;
  for (std::size_t first = 0; first < drives.size(); first += drives_a_table) {
    const auto some = std::span(drives).subspan(first, std::min(drives_a_table, drives.size() - first));
    if (tables.add([&] { return table_of(checks, some, shared); })) shown += some.size();
  }
  std::string markup = fmt::format(
      "<p class=\"faint\">{}{}. ✓ pass, ✗ fail, ? inconclusive, – not-checkable, · skip, ! could not be read.</p>\n",
      counted(drives.size(), "drive"),
      shared > 0 ? " in <code>" + text(checks[0].drives[0].log().substr(0, shared)) + "</code>" : "");
  markup += tables.pieces();
  if (shown < drives.size() || checks.size() < all)
    markup += fmt::format(
        "<p class=\"omission\">To stay small, this page shows {} of {} in {} of {}, those that failed first. {}</p>\n",
        checks.size(), counted(all, "check"), shown, counted(drives.size(), "drive"), see_json);
  return markup;
}

} // namespace

std::string drives_of(Results results, std::size_t room) {
  std::vector<std::vector<Check>> fleets; // A pipeline may replay several.
  for (const ReportedResult& result : results) {
    Check check{result, result.drives()};
    if (check.drives.empty()) continue;
    const auto fleet = std::ranges::find_if(fleets, [&](const std::vector<Check>& checks) {
      return std::ranges::equal(checks[0].drives, check.drives, {}, &ReportedResult::log, &ReportedResult::log);
    });
    (fleet != fleets.end() ? *fleet : fleets.emplace_back()).push_back(std::move(check));
  }
  std::string markup;
  for (std::vector<Check>& checks : fleets) markup += grid_of(std::move(checks), room / fleets.size());
  return markup;
}

} // namespace archec::html

#include "fleet/overall.hpp"

#include "base/words.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/core.h>
#include <stdexcept>

namespace archec::fleet {
namespace {

/// The first drive whose verdict is the overall one.
const Result& deciding(std::span<const Result> drives) {
  static constexpr std::array strongest_first{Verdict::Fail,         Verdict::Pass, Verdict::Inconclusive,
                                              Verdict::NotCheckable, Verdict::Skip, Verdict::Error};
  return *std::ranges::min_element(drives, {}, [](const Result& drive) {
    return std::ranges::find(strongest_first, drive.verdict()) - strongest_first.begin();
  });
}

/// "of 7 drives, failed in 2, passed in 4, and 1 could not be read"
std::string tally(std::span<const Result> drives) {
  const auto count = [&](Verdict verdict) { return std::ranges::count(drives, verdict, &Result::verdict); };
  std::string text = "of " + counted(drives.size(), "drive");
  const auto tell = [&](std::string_view what, std::ptrdiff_t number) {
    if (number > 0) text += fmt::format(", {} in {}", what, number);
  };
  tell("failed", count(Verdict::Fail));
  tell("passed", count(Verdict::Pass));
  tell("could not be judged", count(Verdict::Inconclusive) + count(Verdict::NotCheckable));
  tell("skipped", count(Verdict::Skip));
  if (const auto unread = count(Verdict::Error); unread > 0)
    text += fmt::format(", {}{} could not be read", unread < std::ssize(drives) ? "and " : "", unread);
  return text;
}

/// Nothing is worse than a value that is not a number.
bool is_worse(const Worst& a, const Worst& b) {
  if (a.of() != b.of() || a.unit() != b.unit() || a.side() != b.side() || std::isnan(b.value())) return false;
  return std::isnan(a.value()) || (a.side() == Worst::Side::Higher ? a.value() > b.value() : a.value() < b.value());
}

/// A check with several bounds may have its worst at another in each drive. Those cannot be compared, so the bound
/// of the deciding drive is followed.
std::optional<Worst> worst_of(std::span<const Result> drives, const Result& decider) {
  const Result* found = decider.worst() ? &decider : nullptr;
  for (const Result& drive : drives)
    if (drive.worst() && (found == nullptr || is_worse(*drive.worst(), *found->worst()))) found = &drive;
  if (found == nullptr) return std::nullopt;
  const Worst& worst = *found->worst();
  return Worst(worst.of(), worst.value(), worst.unit(), worst.at(), worst.side(), found->log());
}

Result joined(std::vector<Result> drives) {
  const Result& decider = deciding(drives);
  Result result(decider.pass(), decider.id(), decider.verdict(),
                fmt::format("{}; in {}: {}", tally(drives), decider.log(), decider.message()));
  result.about(decider.title(), decider.where()).set_worst(worst_of(drives, decider)).set_figures(decider.figures());
  if (decider.first()) result.set_first(*decider.first(), decider.first_log_time());
  Counts totals;
  for (const Result& drive : drives)
    for (const auto& [name, count] : drive.counts()) totals[name] += count;
  for (const auto& [name, total] : totals) result.set_count(name, total);
  result.set_drives(std::move(drives));
  return result;
}

Result unread(const Result& check, const std::string& reason) {
  Result result(check.pass(), check.id(), Verdict::Error, reason);
  result.about(check.title(), check.where());
  for (const auto& [name, count] : check.counts()) result.set_count(name, 0);
  return result;
}

std::vector<Result> checks_of(std::span<const Drive> drives) {
  const auto readable = std::ranges::find_if(drives, [](const Drive& drive) { return !drive.unreadable; });
  if (readable == drives.end())
    return {Result("replay", "logs", Verdict::Error, "").set_count("triggers", 0).set_count("violations", 0)};
  for (const Drive& drive : drives)
    if (!drive.unreadable && !std::ranges::equal(drive.results, readable->results, {}, &Result::id, &Result::id))
      throw std::invalid_argument(fmt::format("{} and {} have different checks", readable->name, drive.name));
  return readable->results;
}

} // namespace

std::vector<Result> overall(std::vector<Drive> drives) {
  if (drives.empty()) return {};
  std::ranges::stable_sort(drives, {}, &Drive::name);
  std::vector<Result> results = checks_of(drives);
  for (std::size_t check = 0; check < results.size(); ++check) {
    std::vector<Result> each;
    each.reserve(drives.size());
    for (Drive& drive : drives)
      each.emplace_back(drive.unreadable ? unread(results[check], *drive.unreadable) : std::move(drive.results[check]))
          .set_log(drive.name);
    results[check] = joined(std::move(each));
  }
  return results;
}

void report(std::vector<Drive> drives, Findings& findings) {
  std::ranges::stable_sort(drives, {}, &Drive::name);
  for (Drive& drive : drives)
    for (Diagnostic& diagnostic : drive.diagnostics) findings.add(std::move(diagnostic), drive.name);
  findings.add_to_stat("drives", drives.size());
  for (Result& result : overall(std::move(drives))) findings.add(std::move(result));
}

} // namespace archec::fleet

#include "fleet/overall.hpp"

#include <cmath>
#include <doctest/doctest.h>

namespace archec::fleet {
namespace {

Drive drive(std::string name, Verdict verdict, std::optional<Worst> worst = {}) {
  Result result("replay", "R", verdict, "told by " + name);
  result.about("Title", {}).set_count("triggers", 2).set_count("violations", verdict == Verdict::Fail ? 1 : 0);
  if (verdict == Verdict::Fail) result.set_first(name[0], 1000 + name[0]).set_intervals({{name[0], 200}});
  return {std::move(name), {result.set_worst(std::move(worst))}};
}

Drive unreadable(std::string name) { return {std::move(name), {}, "it is empty"}; }

Verdict over(Verdict a, Verdict b) { return overall({drive("a", a), drive("b", b)}).at(0).verdict(); }

TEST_CASE("it fails if it fails in any drive, and otherwise passes if it passes in any") {
  for (const Verdict other : {Verdict::Pass, Verdict::Inconclusive, Verdict::NotCheckable}) {
    CHECK(over(other, Verdict::Fail) == Verdict::Fail);
    CHECK(over(other, Verdict::Pass) == Verdict::Pass);
  }
  CHECK(over(Verdict::NotCheckable, Verdict::Inconclusive) == Verdict::Inconclusive);
  CHECK(over(Verdict::NotCheckable, Verdict::NotCheckable) == Verdict::NotCheckable);
  CHECK(over(Verdict::Skip, Verdict::Skip) == Verdict::Skip);
}

TEST_CASE("counts add up, and the first failing drive by name is told") {
  const Result result = overall({drive("d", Verdict::Fail), unreadable("e"), drive("c", Verdict::Fail),
                                 drive("a", Verdict::Pass), drive("b", Verdict::Inconclusive)})
                            .at(0);
  CHECK(result.message() ==
        "of 5 drives, failed in 2, passed in 1, could not be judged in 1, and 1 could not be read; in c: told by c");
  CHECK(result.counts() == Counts{{"triggers", 8}, {"violations", 2}});
  CHECK(result.first() == 'c');
  CHECK(result.first_log_time() == 1000 + 'c');
  CHECK(result.title() == "Title");
  std::string names;
  for (const Result& each : result.drives()) names += each.log();
  CHECK(names == "abcde");
  CHECK(result.drives()[3].intervals()[0] == Interval('d', 200));
  CHECK(result.drives()[4].verdict() == Verdict::Error);
  CHECK(result.drives()[4].message() == "it is empty");
  CHECK(result.drives()[4].counts() == Counts{{"triggers", 0}, {"violations", 0}});
}

TEST_CASE("drives that are all unreadable still give a result") {
  const Result result = overall({unreadable("b"), unreadable("a")}).at(0);
  CHECK(result.id() == "logs");
  CHECK(result.verdict() == Verdict::Error);
  CHECK(result.message() == "of 2 drives, 2 could not be read; in a: it is empty");
}

TEST_CASE("the worst is the worst of all, and the first of equals") {
  const auto worst = [](Worst::Side side, std::initializer_list<double> values) {
    std::vector<Drive> drives{drive("a", Verdict::Pass)};
    for (const double value : values)
      drives.push_back(
          drive({static_cast<char>('a' + drives.size())}, Verdict::Pass, Worst("M.x", value, "N", one_second, side)));
    return overall(drives).at(0).worst().value().text();
  };
  CHECK(worst(Worst::Side::Higher, {1, 3.5, 3.5, -4}) == "highest M.x 3.5 N at +1.000000 s in c");
  CHECK(worst(Worst::Side::Lower, {1, 3.5, -4}) == "lowest M.x -4 N at +1.000000 s in d");
  CHECK(worst(Worst::Side::Lower, {1, std::nan(""), -4}) == "lowest M.x nan N at +1.000000 s in c");
}

TEST_CASE("the worst is of the bound that was broken") {
  const Result result =
      overall({drive("a", Verdict::Pass, Worst("M.x", 900, "", 0)), drive("b", Verdict::Fail, Worst("M.y", 5, "", 0))})
          .at(0);
  CHECK(result.worst()->of() == "M.y");
}

TEST_CASE("drives with different checks are never joined") {
  CHECK_THROWS_AS(overall({drive("a", Verdict::Pass), Drive{"b"}}), std::invalid_argument);
}

TEST_CASE("diagnostics follow the order of their drives") {
  std::vector<Drive> drives{unreadable("b"), drive("a", Verdict::Pass)};
  for (Drive& each : drives) each.diagnostics.emplace_back(Severity::Error, "code", Location(), "of " + each.name);
  Findings findings;
  findings.add(Diagnostic(Severity::Warning, "code", {}, "of the model"));
  report(drives, findings);
  std::string seen;
  for (const Diagnostic& found : findings.diagnostics()) seen += found.message() + "[" + findings.log_of(found) + "]";
  CHECK(seen == "of the model[]of a[a]of b[b]");
  CHECK(findings.stats().at("drives") == 2);
  CHECK(findings.results().size() == 1);
}

} // namespace
} // namespace archec::fleet

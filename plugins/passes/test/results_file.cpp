#include "results_file.hpp"

#include "base/words.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace archec::test {
namespace {

using Json = nlohmann::ordered_json;

Json described(const std::string& id, const std::string& title, Verdict verdict, const std::string& message,
               Location where) {
  return {{"id", id},           {"title", title},       {"verdict", name_of(verdict)},
          {"message", message}, {"file", where.file()}, {"line", where.line()}};
}

Json case_of(const sys::System& system, const Outcome& outcome) {
  const Result& result = outcome.result;
  Json json = described(result.id(), result.title(), result.verdict(), result.message(), result.where());
  json["verifies"] = Json::array();
  for (const sys::RequirementId id : outcome.test->verifies) json["verifies"].push_back(system.requirements[id].name);
  json["steps"] = outcome.ran() ? result.counts().at("steps") : 0;
  return json;
}

/// What the cases that verify one requirement say of it.
class Standing {
public:
  Standing(const sys::System& system, std::size_t check, std::span<const Outcome> outcomes)
      : check_(system.checks[check]) {
    const sys::RequirementId id = system.requirements.find(check_.id);
    std::map<const sys::Case*, const Outcome*> by_case;
    for (const Outcome& outcome : outcomes) by_case[outcome.test] = &outcome;
    for (const sys::Case& test : system.cases) {
      const Outcome* outcome = by_case[&test];
      const Result* monitor = outcome != nullptr && outcome->ran() ? &outcome->checks[check] : nullptr;
      if (monitor != nullptr && monitor->verdict() == Verdict::Fail) broken_in_.push_back(test.name);
      if (std::ranges::count(test.verifies, id) == 0) continue;
      const Verdict verdict = outcome != nullptr ? outcome->result.verdict() : Verdict::Skip;
      by_verdict_[verdict].push_back(test.name);
      cases_.push_back({{"id", test.name},
                        {"verdict", name_of(verdict)},
                        {"monitor", name_of(monitor != nullptr ? monitor->verdict() : Verdict::Skip)}});
      if (monitor == nullptr) continue;
      was_put_to_the_test_ = was_put_to_the_test_ || monitor->verdict() == Verdict::Pass;
      if (monitor->verdict() == Verdict::Fail && verdict == Verdict::Error)
        by_verdict_[Verdict::Fail].push_back(test.name);
      if (monitor->verdict() != Verdict::Pass) doubt_ = monitor->message();
    }
  }

  Json json(const sys::Requirement& requirement) {
    const auto [verdict, message] = conclusion();
    Json json = described(requirement.name, requirement.title, verdict, message, requirement.where);
    json["cases"] = cases_;
    json["broken-in"] = broken_in_;
    return json;
  }

private:
  std::pair<Verdict, std::string> conclusion() {
    const auto those = [&](Verdict verdict) { return listed(by_verdict_[verdict]); };
    if (!check_.skipped.empty()) return {Verdict::Skip, check_.skipped};
    if (cases_.empty()) return {Verdict::Skip, "no case verifies it"};
    if (by_verdict_.contains(Verdict::Fail)) return {Verdict::Fail, those(Verdict::Fail) + " failed"};
    if (by_verdict_.contains(Verdict::Error)) return {Verdict::Error, those(Verdict::Error) + " ended in error"};
    if (by_verdict_.contains(Verdict::Skip))
      return {by_verdict_.contains(Verdict::Pass) ? Verdict::Inconclusive : Verdict::Skip,
              those(Verdict::Skip) + " did not run"};
    if (check_.properties.empty())
      return {Verdict::Pass, those(Verdict::Pass) + " passed; it has no formula to monitor"};
    if (!was_put_to_the_test_)
      return {Verdict::Inconclusive, fmt::format("{} passed, but {}", those(Verdict::Pass), doubt_)};
    return {Verdict::Pass, those(Verdict::Pass) + " passed"};
  }

  const sys::Check& check_;
  Json cases_ = Json::array();
  std::map<Verdict, std::vector<std::string>> by_verdict_;
  std::vector<std::string> broken_in_;
  bool was_put_to_the_test_ = false;
  std::string doubt_;
};

} // namespace

std::string results_file(const sys::System& system, const std::string& digest, std::span<const Outcome> outcomes) {
  Json file{{"format", 1}, {"model", digest}, {"cases", Json::array()}, {"requirements", Json::array()}};
  for (const Outcome& outcome : outcomes) file["cases"].push_back(case_of(system, outcome));
  for (std::size_t i = 0; i < system.checks.size(); ++i)
    if (system.checks[i].kind == sys::Check::Kind::Requirement)
      file["requirements"].push_back(
          Standing(system, i, outcomes).json(system.requirements[system.requirements.find(system.checks[i].id)]));
  return file.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace archec::test

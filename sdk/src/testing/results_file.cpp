#include "testing/results_file.hpp"

#include "testing/standing.hpp"

#include "extension/places.hpp"

#include <nlohmann/json.hpp>

namespace archec::test {
namespace {

using Json = nlohmann::ordered_json;

Json described(const std::string& id, const std::string& title, Verdict verdict, const std::string& message,
               Location where, const Workspace& workspace) {
  return {{"id", id},
          {"title", title},
          {"verdict", name_of(verdict)},
          {"message", message},
          {"file", file_in_model(where.file(), workspace)},
          {"line", where.line()}};
}

Json case_of(const sys::System& system, const Outcome& outcome, const Workspace& workspace) {
  const Result& result = outcome.result;
  Json json =
      described(result.id(), result.title(), result.verdict(), result.message(), outcome.test->where, workspace);
  json["verifies"] = Json::array();
  for (const sys::RequirementId id : outcome.test->verifies) json["verifies"].push_back(system.requirements[id].name);
  json["steps"] = outcome.ran() ? result.counts().at("steps") : 0;
  return json;
}

} // namespace

std::string results_file(const sys::System& system, Workspace& workspace, std::span<const Outcome> outcomes,
                         const std::string& target) {
  Json file{{"format", 1}, {"model", workspace.digest()}, {"cases", Json::array()}, {"requirements", Json::array()}};
  if (!target.empty()) file["target"] = target;
  for (const Outcome& outcome : outcomes) file["cases"].push_back(case_of(system, outcome, workspace));
  const std::vector<Standing> standings = standings_of(system, outcomes);
  for (const sys::RequirementId id : system.requirements.ids()) {
    const sys::Requirement& requirement = system.requirements[id];
    const Standing& standing = standings[id.index()];
    const auto [verdict, message] = standing.conclusion();
    Json& json = file["requirements"].emplace_back(
        described(requirement.name, requirement.title, verdict, message, requirement.where, workspace));
    json["cases"] = Json::array();
    for (const auto& [test, of_case, of_monitor] : standing.cases)
      json["cases"].push_back({{"id", test}, {"verdict", name_of(of_case)}, {"monitor", name_of(of_monitor)}});
    json["broken-in"] = standing.broken_in;
  }
  return file.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace archec::test

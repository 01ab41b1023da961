#include "report.hpp"

#include "base/words.hpp"

#include <fmt/core.h>
#include <sstream>

namespace archec::compose {
namespace {

Result about(const Demand& demand, Verdict verdict, std::string message) {
  return Result(pass_name, demand.id, verdict, std::move(message))
      .about(demand.written->title, demand.written->id.where);
}

std::string declaration_of(const Draft& draft, std::size_t part) {
  return fmt::format("`{}: {}`", draft.name_of(part), draft.component_of(part).name);
}

std::vector<std::string> rejections_in(const Round& round) {
  std::vector<std::string> lines;
  for (const std::string& rejection : round.rejections) {
    std::istringstream text("not " + rejection);
    for (std::string line; std::getline(text, line);) lines.push_back(line);
  }
  return lines;
}

std::string deed_of(const Round& round, const Draft& draft) {
  if (!round.part) return "adds nothing, since no one part is needed for it";
  if (!round.adds_part) return fmt::format("adds nothing, since `{}` satisfies it too", draft.name_of(*round.part));
  std::string deed = "adds " + declaration_of(draft, *round.part);
  for (const Adapter& adapter : draft.adapters())
    if (adapter.parts[1] == *round.part) deed += fmt::format(" and the adapter `{}`", draft.name_of(adapter));
  return deed;
}

Result met(const Outcome& outcome, const Round& round, std::size_t number) {
  const Draft& draft = outcome.attempt.draft;
  const std::string deed = fmt::format("round {} {}", number, deed_of(round, draft));
  std::vector<std::string> lines = rejections_in(round);
  if (round.part && round.adds_part)
    for (const std::string& link : draft.links_of(*round.part)) lines.push_back("link " + link);
  if (const auto inputs = draft.unsent(round.demand->messages); outcome.is_found && !inputs.empty())
    lines.push_back("no part sends " + listed(inputs));
  if (!outcome.is_found)
    return about(*round.demand, Verdict::Skip, deed + " in the attempt that came furthest")
        .set_details(std::move(lines));
  const Result& proof = *std::ranges::find(outcome.proofs, round.demand->id, &Result::id);
  return about(*round.demand, proof.verdict(), deed + "; in the whole system: " + proof.message())
      .set_details(std::move(lines));
}

Result unmet(const Outcome& outcome, const Round& round, std::size_t number) {
  std::vector<std::string> parts;
  parts.reserve(outcome.attempt.draft.parts().size());
  for (std::size_t part = 0; part < outcome.attempt.draft.parts().size(); ++part)
    parts.push_back(declaration_of(outcome.attempt.draft, part));
  std::vector<std::string> lines = rejections_in(round);
  for (const auto& [why, titles] : round.strangers) lines.push_back("not " + listed(titles, "or") + ": " + why);
  const std::string message =
      fmt::format("round {} finds no component for it{}", number, parts.empty() ? "" : " to go with " + listed(parts));
  return about(*round.demand, outcome.is_settled ? Verdict::Fail : Verdict::Inconclusive, message)
      .set_details(std::move(lines));
}

/// Nothing for one that only contains others.
std::optional<Result> without_a_round(const Outcome& outcome, const Demand& demand) {
  if (!demand.is_formal() && !demand.is_atomic()) return std::nullopt;
  if (!demand.is_formal())
    return about(demand, Verdict::NotCheckable,
                 "it has no property or EARS sentence about a message or a part, so no component was chosen for it");
  if (!outcome.is_found) return about(demand, Verdict::Skip, "has no verdict, since no system was found");
  if (const auto proof = std::ranges::find(outcome.proofs, demand.id, &Result::id); proof != outcome.proofs.end())
    return about(demand, proof->verdict(), "in the whole system: " + proof->message());
  return about(demand, Verdict::NotCheckable,
               fmt::format("it names {}; each part must be named by an atomic requirement that names no other new one",
                           listed(demand.roles)));
}

} // namespace

std::vector<Result> results_of(const Outcome& outcome, std::span<const Demand> demands) {
  const std::vector<Round>& rounds = outcome.attempt.rounds;
  std::vector<Result> results;
  for (const Round& round : rounds) {
    const bool has_failed = !outcome.is_found && &round == &rounds.back();
    results.push_back((has_failed ? unmet : met)(outcome, round, results.size() + 1));
  }
  for (const Demand& demand : demands)
    if (std::ranges::count(rounds, &demand, &Round::demand) == 0)
      if (std::optional<Result> result = without_a_round(outcome, demand)) results.push_back(std::move(*result));
  return results;
}

} // namespace archec::compose

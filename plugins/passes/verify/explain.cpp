#include "explain.hpp"

#include "choice.hpp"

#include "base/parallel.hpp"
#include "meaning/meaning.hpp"

#include <fmt/core.h>

namespace archec::verify {
namespace {

using Lines = std::vector<std::string>;

Lines details_of(const meaning::Meaning& told) {
  Lines lines;
  for (const meaning::Atom& atom : told.atoms)
    lines.push_back(fmt::format("{:2} {:9}  {}", meaning::letter_of(lines.size()),
                                atom.is_event() ? "event" : "condition", atom.text));
  std::ranges::copy(told.remarks, std::back_inserter(lines));
  for (const meaning::Illustration& illustration : told.illustrations) {
    if (!lines.empty()) lines.emplace_back();
    if (illustration.picture) std::ranges::move(lines_of(*illustration.picture), std::back_inserter(lines));
    std::ranges::copy(illustration.remarks, std::back_inserter(lines));
  }
  return lines;
}

Result result_of(const sys::System& system, const sys::Check& check) {
  if (!check.skipped.empty()) return {pass_name, check.id, Verdict::Skip, check.skipped};
  if (check.properties.empty()) return {pass_name, check.id, Verdict::NotCheckable, check.not_checkable};
  const meaning::Meaning told = meaning::meaning_of(system, check);
  // Nothing of the model was checked, so it neither passes nor fails.
  return Result(pass_name, check.id, Verdict::Skip, told.sentence).set_details(details_of(told));
}

} // namespace

void explain(const sys::System& system, std::span<const sys::Check* const> checks, Step& step) {
  if (checks.empty())
    step.findings.add(Result(pass_name, "meaning", Verdict::Skip, "the model has no requirement or chain to explain"));
  std::vector<std::optional<Result>> results(checks.size());
  for_each_in_parallel(checks.size(), step.jobs, [&](std::size_t i) { results[i] = result_of(system, *checks[i]); });
  for (std::size_t i = 0; i < checks.size(); ++i)
    step.findings.add(results[i]->about(checks[i]->title, checks[i]->where));
}

} // namespace archec::verify

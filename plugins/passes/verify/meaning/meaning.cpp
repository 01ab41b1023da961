#include "meaning.hpp"

#include "choice.hpp"
#include "illustration.hpp"
#include "sentence.hpp"

#include "base/parallel.hpp"
#include "base/words.hpp"

#include <fmt/core.h>

namespace archec::verify {
namespace {

using meaning::Outline;
using Lines = std::vector<std::string>;
using Properties = std::vector<const sys::Property*>;

/// The properties to explain, and a line for those that only repeat one of them with other atoms.
struct Digest {
  Outline outline;
  Lines remarks;
};

std::string atoms_of(const Outline& outline) {
  Lines texts;
  for (const meaning::Atom& atom : outline.atoms) texts.push_back("`" + atom.text + "`");
  return listed(texts);
}

/// A quantifier makes a property of each pass, and one picture of them all would be too crowded to read.
Digest digest_of(const sys::System& system, const sys::Check& check) {
  Properties properties;
  for (const sys::Property& property : check.properties) properties.push_back(&property);
  Outline whole = meaning::outline_of(system, properties);
  if (constexpr std::size_t few_atoms = 5; whole.atoms.size() <= few_atoms) return {std::move(whole)};

  Properties distinct;
  std::map<std::string, std::vector<Outline>> alike;
  for (const sys::Property* property : properties) {
    Outline own = meaning::outline_of(system, {&property, 1});
    std::vector<Outline>& copies = alike[sentence_of(own)];
    if (copies.empty()) distinct.push_back(property);
    copies.push_back(std::move(own));
  }
  Digest digest{meaning::outline_of(system, distinct)};
  for (const auto& [sentence, copies] : alike) {
    if (copies.size() == 1) continue;
    digest.remarks.push_back(fmt::format("It is told and drawn for {}, and says the same of:", atoms_of(copies[0])));
    for (const Outline& copy : std::span(copies).subspan(1)) digest.remarks.push_back("   " + atoms_of(copy));
  }
  return digest;
}

Lines legend_of(const Outline& outline) {
  Lines lines;
  for (const meaning::Atom& atom : outline.atoms)
    lines.push_back(fmt::format("{:2} {:9}  {}", meaning::letter_of(lines.size()),
                                atom.is_event() ? "event" : "condition", atom.text));
  return lines;
}

Result meaning_of(const sys::System& system, const sys::Check& check) {
  if (!check.skipped.empty()) return {pass_name, check.id, Verdict::Skip, check.skipped};
  if (check.properties.empty()) return {pass_name, check.id, Verdict::NotCheckable, check.not_checkable};
  Digest digest = digest_of(system, check);
  for (const std::string& unread : {check.not_checkable, check.unchecked_text})
    if (!unread.empty()) digest.remarks.push_back("This is only what its formulas say, since " + unread + ".");

  Lines details = legend_of(digest.outline);
  std::ranges::move(digest.remarks, std::back_inserter(details));
  if (!details.empty()) details.emplace_back();
  std::ranges::move(illustration_of(system, digest.outline), std::back_inserter(details));
  // Nothing of the model was checked, so it neither passes nor fails.
  Result result(pass_name, check.id, Verdict::Skip, sentence_of(digest.outline));
  result.set_details(std::move(details));
  return result;
}

} // namespace

void explain(const sys::System& system, std::span<const sys::Check* const> checks, Step& step) {
  if (checks.empty())
    step.findings.add(Result(pass_name, "meaning", Verdict::Skip, "the model has no requirement or chain to explain"));
  std::vector<std::optional<Result>> results(checks.size());
  for_each_in_parallel(checks.size(), step.jobs, [&](std::size_t i) { results[i] = meaning_of(system, *checks[i]); });
  for (std::size_t i = 0; i < checks.size(); ++i)
    step.findings.add(results[i]->about(checks[i]->title, checks[i]->where));
}

} // namespace archec::verify

#include "meaning/illustration.hpp"

#include "meaning/search.hpp"

#include "base/words.hpp"

#include <fmt/core.h>

namespace archec::meaning {
namespace {

Illustration in_words(std::vector<std::string> remarks) { return {std::nullopt, std::move(remarks)}; }

class Illustrator {
public:
  Illustrator(const sys::System& bare, const Outline& outline, const Ties& ties, const Pace& pace)
      : bare_(bare), outline_(outline), pace_(pace), search_(bare, outline, ties, pace) {}

  Illustration holding() {
    if (search_.is_impossible(Goal::HoldsIdly)) return in_words({"It cannot hold: every timeline breaks it."});
    const bool is_idle = search_.is_impossible(Goal::Holds);
    if (const std::optional<Example> example = is_idle ? std::nullopt : search_.find(Goal::Holds))
      return {drawn(*example, false)};
    const std::optional<Example> idle = search_.find(Goal::HoldsIdly);
    if (!idle) return in_words({none_found("holds"), "It probably cannot hold."});
    if (is_idle) return {drawn(*idle, false), {"It holds only as long as its trigger never comes."}};
    return {drawn(*idle, false), {"It holds here only because a trigger never comes.", none_found("holds otherwise")}};
  }

  Illustration failing() {
    if (search_.is_impossible(Goal::Fails))
      return in_words({"It cannot fail: it is true whatever happens, and so asks nothing."});
    if (const std::optional<Example> example = search_.find(Goal::Fails)) return {drawn(*example, true)};
    return in_words({none_found("fails"), "It is probably true whatever happens, and so asks nothing."});
  }

private:
  std::string none_found(std::string_view outcome) const {
    return fmt::format("Of {} timelines of up to {} steps, there was none where it {}.", Search::most_draws,
                       pace_.most_steps(), outcome);
  }

  Picture drawn(const Example& example, bool fails) const {
    const auto steps = std::span(example.run.steps).first(example.timeline.steps.size() + 1);
    const Atoms events = events_of(outline_);
    Reading reading(bare_, events, outline_.properties);
    Picture picture{.atoms = outline_.atoms.size(),
                    .events = events,
                    .steps = {steps.begin(), steps.end()},
                    .loop = example.timeline.loop,
                    .brackets = brackets_of(reading, example.run, steps.back().time),
                    .fails = fails,
                    .broken_at = example.broken_at};
    picture.shows_times =
        pace_.has_durations() || std::ranges::adjacent_find(steps, {}, &Run::Step::time) != steps.end() ||
        std::ranges::any_of(picture.brackets, [](const Bracket& each) { return each.to.has_value(); });
    return picture;
  }

  const sys::System& bare_;
  const Outline& outline_;
  const Pace& pace_;
  Search search_;
};

std::string caveat_on(Atoms loose) {
  std::vector<std::string> letters;
  for (std::size_t atom = 0; atom < most_atoms; ++atom)
    if ((loose & only(atom)) != 0) letters.push_back(letter_of(atom));
  return fmt::format("The timelines let {} change freely, which a real run may not.", listed(letters));
}

} // namespace

std::vector<Illustration> illustrations_of(const sys::System& model, Outline outline) {
  const auto is_ctl = [](const sys::Property& property) { return property.scope == sys::Property::Scope::Ctl; };
  const bool has_ctl = std::erase_if(outline.properties, is_ctl) > 0;
  if (outline.properties.empty())
    return {in_words({"It has no timelines: a `ctl` formula speaks of all possible runs, and a timeline is one."})};
  if (outline.atoms.size() > most_atoms)
    return {in_words({fmt::format("No timelines are drawn: it has {} atoms, and the limit is {}.", outline.atoms.size(),
                                  most_atoms)})};
  const Pace pace(outline);
  if (!pace.fits()) return {in_words({"No timelines are drawn: its durations add up to more than a year."})};

  sys::System bare;
  declare_atoms(outline, model, bare);
  const Ties ties(model, outline);
  Illustrator illustrator(bare, outline, ties, pace);
  std::vector<Illustration> all{illustrator.holding(), illustrator.failing()};
  if (ties.loose() != 0) all.push_back(in_words({caveat_on(ties.loose())}));
  if (has_ctl)
    all.push_back(in_words({"The timelines leave out its `ctl` formula, which speaks of all possible runs."}));
  return all;
}

} // namespace archec::meaning

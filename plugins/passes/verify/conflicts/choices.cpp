#include "choices.hpp"

#include <ranges>

namespace archec::verify::conflicts {
namespace {

constexpr std::size_t most_descriptions = 6;

/// Some options of each choice, and so all the moves that take one of each.
using Box = std::vector<Bdd>;

Bdd moves_in(const Box& box) {
  Bdd all(true);
  for (const Bdd options : box | std::views::reverse) all &= options;
  return all;
}

Box one_of(std::span<const Moves::Choice> choices, Bdd moves) {
  Box box;
  for (const Moves::Choice& choice : choices) {
    box.push_back(*std::ranges::find_if(choice.options, [&](Bdd option) { return option.meets(moves); }));
    moves &= box.back();
  }
  return box;
}

/// Choices that need no mention go first, since a wider set of options for one could make another matter.
void widen(std::span<const Moves::Choice> choices, Box& box, Bdd at_most) {
  for (Bdd& options : box | std::views::reverse)
    if (const Bdd before = std::exchange(options, Bdd(true)); !moves_in(box).lies_in(at_most)) options = before;
  for (std::size_t i = 0; i < box.size(); ++i) {
    Bdd options = std::exchange(box[i], Bdd(true));
    const Bdd outside = moves_in(box) & ~at_most;
    for (const Bdd option : choices[i].options)
      if (!option.meets(outside)) options |= option;
    box[i] = options;
  }
}

std::string text_of(std::span<const Moves::Choice> choices, const Box& box) {
  std::string text;
  for (std::size_t i = 0; i < box.size(); ++i) {
    if (box[i].always()) continue;
    std::vector<std::size_t> chosen;
    for (std::size_t option = 0; option < choices[i].options.size(); ++option)
      if (choices[i].options[option].meets(box[i])) chosen.push_back(option);
    text += (text.empty() ? "" : " and ") + choices[i].text(chosen);
  }
  return text;
}

} // namespace

std::vector<std::string> describe(std::span<const Moves::Choice> choices, Bdd moves, Bdd at_most) {
  std::vector<std::string> texts;
  while (!moves.never() && texts.size() < most_descriptions) {
    Box box = one_of(choices, moves);
    widen(choices, box, at_most);
    texts.push_back(text_of(choices, box));
    moves &= ~moves_in(box);
  }
  if (!moves.never()) texts.emplace_back("further choices like these");
  return texts;
}

} // namespace archec::verify::conflicts

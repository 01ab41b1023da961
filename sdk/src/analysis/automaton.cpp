#include "analysis/automaton.hpp"

#include <set>
#include <tuple>
#include <utility>

namespace archec::sys {
namespace {

using Kind = Interaction::Kind;

/// What is left of a protocol: its lines, the next one last.
struct Line;
using Rest = std::vector<Line>;

struct Line {
  const Interaction* written = nullptr;
  std::vector<Rest> branches; ///< Of a `par`: what is left of each.
};

// NOLINTBEGIN(modernize-use-ranges): their concepts would ask about this type before it is complete.
struct InOrder {
  bool operator()(const Rest& a, const Rest& b) const {
    return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(), *this);
  }
  bool operator()(const Line& a, const Line& b) const {
    if (a.written != b.written) return std::less<>()(a.written, b.written);
    return std::lexicographical_compare(a.branches.begin(), a.branches.end(), b.branches.begin(), b.branches.end(),
                                        *this);
  }
};
// NOLINTEND(modernize-use-ranges)

Rest rest_of(const std::vector<Interaction>& sequence) {
  Rest rest;
  for (const Interaction& written : sequence) {
    Line& line = rest.emplace_back(Line{&written});
    if (written.kind == Kind::Par) std::ranges::transform(written.branches, std::back_inserter(line.branches), rest_of);
  }
  std::ranges::reverse(rest);
  return rest;
}

bool may_end(const Rest& rest) {
  return std::ranges::all_of(rest, [](const Line& line) {
    const Kind kind = line.written->kind;
    if (kind == Kind::Par) return std::ranges::all_of(line.branches, may_end);
    if (kind != Kind::Alt) return kind == Kind::Loop || kind == Kind::Opt;
    return std::ranges::any_of(line.written->branches, [](const auto& branch) { return may_end(rest_of(branch)); });
  });
}

using Moves = std::vector<std::pair<const Interaction*, Rest>>;

Moves moves_of(Rest rest);

/// Each first action of the line, with what is left of the line after it.
Moves moves_of(const Line& line) {
  const Interaction& written = *line.written;
  if (written.kind <= Kind::Internal) return {{&written, {}}};
  Moves moves;
  for (std::size_t i = 0; i < written.branches.size(); ++i) {
    for (auto& [action, left] : moves_of(written.kind == Kind::Par ? line.branches[i] : rest_of(written.branches[i]))) {
      if (written.kind == Kind::Par) {
        Line after = line;
        after.branches[i] = std::exchange(left, {});
        left.push_back(std::move(after));
      }
      if (written.kind == Kind::Loop) left.insert(left.begin(), line);
      moves.emplace_back(action, std::move(left));
    }
  }
  return moves;
}

Moves moves_of(Rest rest) {
  Moves moves;
  for (bool may_skip = true; may_skip && !rest.empty();) {
    const Line next = std::move(rest.back());
    rest.pop_back();
    for (auto& [action, left] : moves_of(next)) {
      left.insert(left.begin(), rest.begin(), rest.end());
      moves.emplace_back(action, std::move(left));
    }
    may_skip = may_end({next});
  }
  return moves;
}

auto label_of(const Interaction& action) { return std::tie(action.kind, action.port, action.message, action.name); }
using ActionLabel = decltype(label_of(std::declval<const Interaction&>()));

} // namespace

std::vector<std::uint32_t> classes_of(const Automaton& automaton) {
  std::vector<std::uint32_t> classes(automaton.may_end.size());
  for (std::size_t count = 1;;) {
    std::vector<std::set<std::pair<ActionLabel, std::uint32_t>>> moves(classes.size());
    for (const Automaton::Edge& edge : automaton.edges)
      moves[edge.from].emplace(label_of(*edge.action), classes[edge.to]);
    std::map<std::pair<bool, std::set<std::pair<ActionLabel, std::uint32_t>>>, std::uint32_t> numbers;
    for (std::size_t state = 0; state < classes.size(); ++state)
      classes[state] =
          numbers.try_emplace({automaton.may_end[state], std::move(moves[state])}, numbers.size()).first->second;
    if (std::exchange(count, numbers.size()) == numbers.size()) return classes;
  }
}

Automaton merged(const Automaton& whole, const std::vector<std::uint32_t>& classes) {
  Automaton small{std::vector<bool>(std::ranges::max(classes) + 1)};
  for (std::size_t state = 0; state < classes.size(); ++state) small.may_end[classes[state]] = whole.may_end[state];
  std::set<std::tuple<std::uint32_t, ActionLabel, std::uint32_t>> seen;
  for (const Automaton::Edge& edge : whole.edges)
    if (seen.emplace(classes[edge.from], label_of(*edge.action), classes[edge.to]).second)
      small.edges.push_back({classes[edge.from], classes[edge.to], edge.action});
  for (const Automaton::Edge& edge : whole.edges) small.after[edge.action] = classes[edge.to];
  return small;
}

std::optional<Automaton> automaton_of(const std::vector<Interaction>& protocol) {
  std::map<Rest, std::uint32_t, InOrder> numbers{{rest_of(protocol), 0}};
  std::vector<const Rest*> states{&numbers.begin()->first};
  Automaton whole;
  for (std::uint32_t from = 0; from < states.size(); ++from) {
    if (states.size() > Automaton::most_states) return std::nullopt;
    whole.may_end.push_back(may_end(*states[from]));
    for (auto& [action, left] : moves_of(*states[from])) {
      const auto [to, is_new] = numbers.try_emplace(std::move(left), states.size());
      if (is_new) states.push_back(&to->first);
      whole.edges.push_back({from, to->second, action});
    }
  }
  return merged(whole, classes_of(whole));
}

} // namespace archec::sys

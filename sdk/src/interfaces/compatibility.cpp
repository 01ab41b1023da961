#include "interfaces/compatibility.hpp"

#include <boost/container_hash/hash.hpp>
#include <unordered_set>

namespace archec::interfaces {
namespace {

/// The states that the search for a clash has reached, each with the way there.
class Reached {
public:
  explicit Reached(const Places& start) { add(start, none, none); }

  std::size_t size() const { return ways_.size(); }
  const Places& operator[](std::size_t number) const { return *ways_[number].places; }

  void add(Places places, std::uint32_t from, std::uint32_t action) {
    constexpr std::size_t most_words = 50'000'000;
    constexpr std::size_t words_of_an_entry = 24;
    if (size() * (places.size() + words_of_an_entry) > most_words)
      throw TooLarge("the parts can move by themselves in too many ways");
    if (const auto [entry, is_new] = seen_.insert(std::move(places)); is_new) ways_.push_back({&*entry, from, action});
  }

  std::vector<std::uint32_t> run_to(std::uint32_t number) const {
    std::vector<std::uint32_t> run;
    for (; number != 0; number = ways_[number].from) run.push_back(ways_[number].action);
    std::ranges::reverse(run);
    return run;
  }

private:
  struct Way {
    const Places* places = nullptr;
    std::uint32_t from = 0;
    std::uint32_t action = 0;
  };

  std::unordered_set<Places, boost::hash<Places>> seen_;
  std::vector<Way> ways_;
};

} // namespace

std::optional<Clash> clash_from(const Cast& cast, const Places& start, std::span<const std::uint32_t> players) {
  Reached reached(start);
  for (std::uint32_t number = 0; number < reached.size(); ++number) {
    const Places& places = reached[number];
    for (const std::uint32_t player : players)
      for (const Move& move : cast.graphs[player].from(places[player])) {
        if (cast.assembly.actions[move.action].actor != player) continue;
        if (const std::uint32_t refuser = cast.refuser(places, move.action); refuser != none) {
          Clash clash{reached.run_to(number), refuser, places};
          clash.run.push_back(move.action);
          return clash;
        }
        for (Places& next : cast.after(places, move.action)) reached.add(std::move(next), number, move.action);
      }
  }
  return std::nullopt;
}

Compatibility::Compatibility(const Cast& cast) {
  for (const std::vector<std::uint32_t>& players : groups_in(cast)) add_group(cast, players);
}

void Compatibility::add_group(const Cast& cast, std::span<const std::uint32_t> players) {
  Answer own = Answer::No;
  try {
    if (std::optional<Composition> composition = compose(cast, players))
      return groups.push_back(std::move(*composition));
  } catch (const TooLarge& too_large) {
    limit = too_large.what();
    own = Answer::Unknown;
  }
  // The environment can hold back everything, so the answer turns only on what the players do by themselves.
  try {
    std::optional<Clash> found = clash_from(cast, Places(cast.graphs.size()), players);
    own = found ? Answer::No : Answer::Yes;
    if (found && (!clash || found->run.size() < clash->run.size())) clash = std::move(found);
  } catch (const TooLarge& too_large) {
    limit = too_large.what();
  }
  answer = std::max(answer, own);
}

std::optional<std::pair<std::uint64_t, std::uint64_t>> Compatibility::size() const {
  if (answer != Answer::Yes || !limit.empty()) return std::nullopt;
  std::uint64_t states = 1;
  std::uint64_t transitions = 0;
  for (const Composition& group : groups) {
    std::uint64_t added = 0;
    if (__builtin_mul_overflow(transitions, group.graph.states(), &transitions) ||
        __builtin_mul_overflow(states, group.graph.transitions(), &added) ||
        __builtin_add_overflow(transitions, added, &transitions) ||
        __builtin_mul_overflow(states, group.graph.states(), &states))
      return std::nullopt;
  }
  return std::pair(states, transitions);
}

} // namespace archec::interfaces

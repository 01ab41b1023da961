#include "interfaces/refinement/simulation.hpp"

namespace archec::interfaces {
namespace {

/// A pair of states is lost once the inside has a challenge to which every answer of the protocol is lost.
class Game {
public:
  Game(Outside& inside, Outside& protocol) : inside_(inside), protocol_(protocol) {}

  Simulation play() {
    number_of(0, 0);
    for (std::uint32_t pair = 0; pair < pairs_.size(); ++pair) add_challenges(pair);
    for (; !lost_.empty(); lost_.pop_front())
      for (const std::uint32_t challenge : pairs_[lost_.front()].answers_to) {
        challenges_[challenge].last_answer = lost_.front();
        if (--challenges_[challenge].answers_left == 0) lose(challenge);
      }
    return {pairs_[0].lost_by == none ? std::nullopt : std::optional(difference()), std::move(seen_)};
  }

private:
  struct Pair {
    std::uint32_t inside = 0;
    std::uint32_t protocol = 0;
    std::vector<std::uint32_t> answers_to;
    std::uint32_t lost_by = none;
  };

  struct Challenge {
    std::uint32_t pair = 0;
    std::optional<Passing> passing; ///< Nothing if the inside goes quiet.
    std::uint32_t to = none;        ///< The inside's state then; none if it refuses the input.
    std::size_t answers = 0;
    std::size_t answers_left = 0;
    std::uint32_t last_answer = none; ///< The one that held out longest.
  };

  std::uint32_t number_of(std::uint32_t inside, std::uint32_t protocol) {
    const auto [entry, is_new] = numbers_.try_emplace({inside, protocol}, static_cast<std::uint32_t>(pairs_.size()));
    if (is_new) pairs_.push_back({inside, protocol});
    return entry->second;
  }

  void add_challenges(std::uint32_t pair) {
    const Outside::Prospect& inside = inside_.prospect(pairs_[pair].inside);
    const Outside::Prospect& protocol = protocol_.prospect(pairs_[pair].protocol);
    for (const auto* passings : {&inside.passings, &inside.unsure})
      for (const auto& [passing, targets] : *passings) {
        const std::set<std::uint32_t>* answers = protocol.after(passing);
        if (answers == nullptr && passing.is_input) continue;
        seen_.insert(passing);
        for (const std::uint32_t to : targets)
          add({pair, passing, to}, answers == nullptr ? std::set<std::uint32_t>() : *answers);
      }
    for (const auto& [passing, targets] : protocol.passings)
      if (passing.is_input && !inside.passings.contains(passing)) add({pair, passing}, {});
    for (const std::uint32_t state : inside.closure)
      if (is_quiet(inside_, state)) add_quiet_challenge(pair, state, protocol);
  }

  void add_quiet_challenge(std::uint32_t pair, std::uint32_t state, const Outside::Prospect& protocol) {
    std::set<std::uint32_t> quiet;
    for (const std::uint32_t each : protocol.closure)
      if (is_quiet(protocol_, each)) quiet.insert(each);
    if (!quiet.empty()) {
      if (!protocol_.is_settled(pairs_[pair].protocol)) add({pair, std::nullopt, state}, quiet);
      return;
    }
    // Wherever the protocol goes by itself, it sends. The inside does not, so it must still be waiting.
    for (const auto& [input, targets] : protocol.unsure)
      if (inside_.prospect(state).after(input) == nullptr) add({pair, input}, {});
  }

  static bool is_quiet(Outside& side, std::uint32_t state) {
    return side.is_settled(state) &&
           std::ranges::all_of(side.prospect(state).passings, [](const auto& each) { return each.first.is_input; });
  }

  void add(Challenge challenge, const std::set<std::uint32_t>& answers) {
    constexpr std::size_t most_work = 10'000'000;
    work_ += answers.size() + 1;
    if (work_ > most_work) throw TooLarge("there are too many pairs of states to compare");
    const auto number = static_cast<std::uint32_t>(challenges_.size());
    challenge.answers = challenge.answers_left = answers.size();
    challenges_.push_back(challenge);
    for (const std::uint32_t answer : answers) pairs_[number_of(challenge.to, answer)].answers_to.push_back(number);
    if (answers.empty()) lose(number);
  }

  void lose(std::uint32_t challenge) {
    const std::uint32_t pair = challenges_[challenge].pair;
    if (pairs_[pair].lost_by != none) return;
    pairs_[pair].lost_by = challenge;
    lost_.push_back(pair);
  }

  /// Null if the state has none.
  const Outside::Edge* edge_for(const Challenge& challenge, std::uint32_t state) const {
    for (const Outside::Edge& edge : inside_.from(state))
      if (edge.passing == challenge.passing && (challenge.to == none || edge.to == challenge.to)) return &edge;
    return nullptr;
  }

  Difference difference() const {
    Difference found;
    for (const Challenge* challenge = &challenges_[pairs_[0].lost_by];;
         challenge = &challenges_[pairs_[challenge->last_answer].lost_by]) {
      const auto [way, state] = inside_.silent_way(pairs_[challenge->pair].inside, [&](std::uint32_t at) {
        return challenge->passing ? (edge_for(*challenge, at) == nullptr) == (challenge->to == none)
                                  : at == challenge->to;
      });
      found.run.insert(found.run.end(), way.begin(), way.end());
      if (challenge->passing && challenge->to != none)
        if (const std::uint32_t action = edge_for(*challenge, state)->action; action != none)
          found.run.push_back(action);
      found.protocol_chose = found.protocol_chose || challenge->answers > 1;
      if (challenge->answers > 0) continue;
      found.passing = challenge->passing.value_or(Passing());
      found.inside_state = state;
      found.protocol_state = pairs_[challenge->pair].protocol;
      return found;
    }
  }

  Outside& inside_;
  Outside& protocol_;
  std::deque<Pair> pairs_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> numbers_;
  std::vector<Challenge> challenges_;
  std::deque<std::uint32_t> lost_; ///< Those that are lost soonest come first.
  std::set<Passing> seen_;
  std::size_t work_ = 0;
};

} // namespace

Simulation simulate(Outside& inside, Outside& protocol) { return Game(inside, protocol).play(); }

} // namespace archec::interfaces

#include "watch/automaton.hpp"

#include "search/limits.hpp"

namespace archec::verify {

Automaton::Automaton(const sys::System& system, const sys::Property& property)
    : claims_(system, property), alphabet_(claims_.gates().readings()) {
  number_of(claims_.first());
}

const Automaton::State& Automaton::operator[](std::uint32_t number) const {
  const std::scoped_lock lock(mutex_);
  return states_[number];
}

void Automaton::read(ConstRow letter, std::vector<Next>& nexts, Signs& signs) {
  const std::scoped_lock lock(mutex_);
  std::vector<Sequel> sequels;
  claims_.gates().read(alphabet_, letter);
  claims_.step(states_[alphabet_.state.get(letter)].recollection, alphabet_, letter, sequels, signs);
  for (Sequel& sequel : sequels) {
    const bool breaks = (sequel.marks & mark::breaks) != 0;
    nexts.push_back({breaks ? 0 : number_of(std::move(sequel.next)), sequel.marks, sequel.broken_after});
  }
  bytes_ += 2 * (alphabet_.width * sizeof(Word) + sequels.size() * sizeof(Next));
}

std::uint32_t Automaton::number_of(Recollection recollection) {
  const auto [known, is_new] = numbers_.try_emplace(recollection.key(), states_.size());
  if (!is_new) return known->second;
  if (states_.size() == most_states) throw Halt{Limit::Memory};
  const Nanoseconds calm = claims_.calm_for(recollection);
  states_.push_back({std::move(recollection), calm});
  bytes_ += 2 * sizeof(State) + 3 * known->first.size() * sizeof(Word);
  return known->second;
}

std::span<const Automaton::Next> Automaton::Memo::read(ConstRow letter, Signs& signs) {
  const std::uint64_t hash = hash_of(letter, letters_.width());
  StateId id = letters_.find(letter, hash);
  if (id == none) {
    automaton_.read(letter, all_, signs);
    ends_.push_back(static_cast<std::uint32_t>(all_.size()));
    id = letters_.add(letter, hash).first;
  }
  return std::span(all_).subspan(ends_[id], ends_[id + 1] - ends_[id]);
}

const Automaton::State& Automaton::Memo::operator[](std::uint32_t number) {
  if (number >= states_.size()) states_.resize(number + 1);
  if (states_[number] == nullptr) states_[number] = &automaton_[number];
  return *states_[number];
}

} // namespace archec::verify

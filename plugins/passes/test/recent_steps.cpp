#include "recent_steps.hpp"

namespace archec::test {
namespace {

template <class Test>
bool reads_any(const sys::Formula& piece, const Test& test) {
  bool found = false;
  for_each_observable(piece, [&](sys::ObservableId id) { found = found || test(id); });
  return found;
}

} // namespace

const RecentSteps::Finding* RecentSteps::Step::finding_of(const sys::Formula& piece) const {
  const auto found = std::ranges::find(findings, &piece, &Finding::piece);
  return found == findings.end() ? nullptr : &*found;
}

bool RecentSteps::Step::has_event_of(const sys::System& system, const sys::Formula& piece) const {
  if (const Finding* finding = finding_of(piece); finding != nullptr && finding->has_edge) return true;
  return reads_any(
      piece, [&](sys::ObservableId id) { return system.observables[id].is_event() && observed[id.index()].is_true(); });
}

bool RecentSteps::Step::can_answer(const sys::Formula& piece) const {
  if (news && !reads_any(piece, [&](sys::ObservableId id) { return std::ranges::count(*news, id) > 0; })) return false;
  return std::ranges::none_of(answered, [&](const sys::Formula* other) { return same(*other, piece); });
}

RecentSteps::Step& RecentSteps::add(Nanoseconds now, std::span<const Value> observed) {
  // Only a livelock has so many, and it must not eat the memory.
  constexpr std::size_t most = 100'000;
  if (std::exchange(instant_, now) != now) count_ = 0;
  if (count_ == most) --count_;
  if (count_ == steps_.size()) steps_.push_back(std::make_unique<Step>());
  Step& step = *steps_[count_++];
  step.observed = step.storage.keep(Value::list(observed)).as_list();
  step.findings.clear();
  step.news.reset();
  step.answered.clear();
  return step;
}

} // namespace archec::test

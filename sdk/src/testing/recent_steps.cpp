#include "testing/recent_steps.hpp"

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

RecentSteps::Step& RecentSteps::Step::first_with(const sys::System& system, const sys::Formula& event) {
  const bool is_new = earlier == nullptr || !earlier->has_event_of(system, event) ||
                      reads_any(event, [&](sys::ObservableId id) { return std::ranges::count(news, id) > 0; });
  return is_new ? *this : earlier->first_with(system, event);
}

RecentSteps::Step& RecentSteps::add(monitor::Moment moment, std::span<const Value> observed) {
  // Only a livelock has so many, and it must not eat the memory.
  constexpr std::size_t most = 100'000;
  if (std::exchange(instant_, moment.time) != moment.time) count_ = 0;
  if (count_ == most) --count_;
  if (count_ == steps_.size()) steps_.push_back(std::make_unique<Step>());
  Step& step = *steps_[count_++];
  step.observed = step.storage.keep_all(observed);
  step.findings.clear();
  step.earlier = moment.repeats && count_ > 1 ? steps_[count_ - 2].get() : nullptr;
  step.number = step.earlier != nullptr ? step.earlier->number : count_;
  step.goes_on = moment.goes_on;
  step.news.clear();
  step.answered.clear();
  return step;
}

} // namespace archec::test

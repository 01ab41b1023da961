#include "judge/repeats.hpp"

namespace archec::judge {

void Repeats::keep(std::uint64_t observation, Telling what, const sys::Passage& passage) {
  Kept& kept = count_ < kept_.size() ? kept_[count_] : kept_.emplace_back();
  kept.observation = observation;
  kept.position = count_++;
  kept.what = what;
  kept.passage = passage;
  kept.passage.fields = kept.fields.keep_all(passage.fields);
}

std::span<const Repeats::Kept* const> Repeats::take() {
  in_order_.clear();
  for (std::size_t i = 0; i < count_; ++i) in_order_.push_back(&kept_[i]);
  count_ = 0;
  std::ranges::sort(in_order_, {}, [](const Kept* kept) { return std::pair(kept->observation, kept->position); });
  return in_order_;
}

} // namespace archec::judge

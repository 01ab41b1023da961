#include "simulation/choices.hpp"

#include <cmath>

namespace archec::simulation {

using engine::word_of;

Word Dice::within(const Range& range) {
  constexpr double near_zero = 100;
  const std::uint64_t way = up_to(7);
  if (way < 2) return word_of(way == 0 ? range.low : range.high);
  Range among = range;
  if (way < 4 && range.low <= Value::integer(0) && range.high >= Value::integer(0)) {
    const auto number = [&](double n) {
      return range.low.is_real() ? Value::real(n) : Value::integer(static_cast<Word>(n));
    };
    among = {std::max(range.low, number(-near_zero)), std::min(range.high, number(near_zero))};
  }
  if (!range.low.is_real())
    return static_cast<Word>(among.low.as_bits() + up_to(among.high.as_bits() - among.low.as_bits()));
  return word_of(std::lerp(among.low.as_real(), among.high.as_real(), fraction()));
}

Word Choices::choose(const engine::Question& question) {
  if (!dictated_) return guide ? guide(question) : usual(question);
  const auto allows_it = [&](const Range& range) {
    return range.contains(engine::value_of(dictated_->front(), range));
  };
  if (dictated_->empty() || std::ranges::none_of(question.among, allows_it)) {
    is_astray_ = true;
    return usual(question);
  }
  return std::exchange(*dictated_, dictated_->subspan(1)).front();
}

Word Choices::usual(const engine::Question& question) {
  const Range& first = question.among.front();
  const Word low = word_of(first.low);
  switch (question.kind) {
  case prog::Choice::Latency:
    if (dice_ == nullptr) return word_of(first.high);
    return low +
           tick_ * static_cast<Word>(dice_->up_to(static_cast<std::uint64_t>((word_of(first.high) - low) / tick_)));
  case prog::Choice::Extern: {
    const auto stub = stubs_.find(question.site);
    return stub != stubs_.end() ? stub->second : low;
  }
  case prog::Choice::Words: return low;
  default: return dice_ != nullptr ? dice_->within(question.among[dice_->up_to(question.among.size() - 1)]) : low;
  }
}

} // namespace archec::simulation

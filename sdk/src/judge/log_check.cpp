#include "judge/log_check.hpp"

#include "base/words.hpp"

namespace archec::judge {

monitor::Judgement LogCheck::conclude(const Evidence& evidence, Nanoseconds end) {
  if (std::string why = why_not_checkable(evidence); !why.empty()) return {Verdict::NotCheckable, std::move(why)};
  if (violated()) {
    intervals_.close(end, true);
    tally_.verdict = Verdict::Fail;
    tally_.intervals = intervals_.all();
    std::ranges::stable_sort(tally_.intervals, {}, &Interval::from);
    tally_.worst = worst();
    return tally_;
  }
  if (std::string why = gate_.why_unknown(evidence); !why.empty()) return {Verdict::NotCheckable, std::move(why)};
  if (std::string why = gate_.why_shut(); !why.empty()) return {Verdict::Inconclusive, std::move(why)};
  if (!examined_any()) return {Verdict::Inconclusive, nothing_examined()};
  std::string message = "held over " + counted(tally_.triggers, "message");
  if (gate_.unknown_time() > 0)
    message += "; its `while` condition was unknown for " + format_duration(gate_.unknown_time());
  return {.message = std::move(message), .triggers = tally_.triggers, .worst = worst()};
}

} // namespace archec::judge

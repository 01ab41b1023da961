#include "log_check.hpp"

#include "base/words.hpp"

namespace archec::replay {

monitor::Judgement LogCheck::conclude(const Evidence& evidence, Nanoseconds /*end*/) {
  if (std::string why = why_not_checkable(evidence); !why.empty()) return {Verdict::NotCheckable, std::move(why)};
  if (violated()) {
    tally_.verdict = Verdict::Fail;
    return tally_;
  }
  if (std::string why = gate_.why_unknown(evidence); !why.empty()) return {Verdict::NotCheckable, std::move(why)};
  if (std::string why = gate_.why_shut(); !why.empty()) return {Verdict::Inconclusive, std::move(why)};
  if (!examined_any()) return {Verdict::Inconclusive, nothing_examined()};
  return {Verdict::Pass, "held over " + counted(tally_.triggers, "message"), tally_.triggers};
}

} // namespace archec::replay

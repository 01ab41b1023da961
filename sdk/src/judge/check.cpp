#include "judge/check.hpp"

#include <fmt/core.h>

namespace archec::judge {

Result to_result(const std::string& pass, const Subject& subject, monitor::Judgement judgement,
                 std::optional<Nanoseconds> log_start) {
  std::optional<Nanoseconds> log_time;
  if (judgement.first && log_start) log_time = *log_start + *judgement.first;
  if (judgement.first)
    judgement.message += fmt::format(
        " ({} at +{} s{})",
        judgement.violations > 1 ? fmt::format("{} violations, the first", judgement.violations) : "1 violation",
        format_seconds(*judgement.first, 6), log_time ? ", log time " + format_seconds(*log_time, 6) : "");

  Result result(pass, subject.id, judgement.verdict, judgement.message);
  result.about(subject.title, subject.where)
      .set_count("triggers", judgement.triggers)
      .set_count("violations", judgement.violations)
      .set_intervals(std::move(judgement.intervals))
      .set_worst(std::move(judgement.worst));
  if (judgement.first) result.set_first(*judgement.first, log_time);
  return result;
}

} // namespace archec::judge

#include "log/account.hpp"

#include "base/words.hpp"
#include "log/folder.hpp"

#include <fmt/core.h>

namespace archec::log {

Location Account::where(std::uint64_t line) const {
  return Location(*log_.file, line <= std::numeric_limits<std::uint32_t>::max() ? static_cast<std::uint32_t>(line) : 0);
}

void Account::lose(Place place, const std::string& message, std::string mend) {
  ++lost_;
  if (!tells_losses()) return;
  ++told_;
  std::string text = message;
  if (place.line > 0)
    text += place.offset ? fmt::format("; this line, at byte {}, is lost", *place.offset) : "; this line is lost";
  else if (place.offset)
    text = fmt::format("at byte {}, {}", *place.offset, message);
  warnings_.emplace_back(Severity::Warning, "bad-log", where(place.line), text).suggest(std::move(mend));
}

void Account::cut_off(Place place, const std::string& message, std::string mend) {
  if (cut_off_) {
    cut_off_->note(where(place.line), fmt::format("at byte {} of the log, {}", place.offset.value_or(0), message));
    return;
  }
  const std::string at = place.offset ? fmt::format(" at byte {}", *place.offset) : "";
  const bool loses_line = place.line > 0 && !message.ends_with("lost");
  cut_off_.emplace(
      Severity::Warning, "cut-off-log", where(place.line),
      fmt::format("the log is cut off{}: {}{}", at, message, loses_line ? "; this last line is lost" : ""));
  cut_off_->suggest(std::move(mend));
}

void Account::pass_over(const Diagnostic& reason) {
  is_passed_over_ = true;
  if (log_.is_missing || is_named_as_log(log_.path.text))
    lose({}, reason.message() + ", so this piece of the drive is lost",
         reason.mend().empty() ? "if it is no piece of the drive, move it out of the folder" : reason.mend());
  else
    warnings_.emplace_back(Severity::Warning, "not-a-log", reason.where(), reason.message() + ", so it is left out")
        .suggest(reason.mend());
}

void Account::give(Nanoseconds first, Nanoseconds last) { times_ = {times_ ? times_->first : first, last}; }

void Account::report(Diagnostics& diagnostics) const {
  const bool is_ruined = !times_ && !is_passed_over_ && (lost_ > 0 || cut_off_);
  const auto add = [&](const Diagnostic& warning) {
    diagnostics.add(Diagnostic(warning).set_severity(is_ruined ? Severity::Error : Severity::Warning));
  };
  for (const Diagnostic& warning : warnings_) add(warning);
  if (lost_ > told_)
    add({Severity::Warning, "bad-log", where(0),
         fmt::format("{} of this log could not be used", counted(lost_ - told_, "more record"))});
  if (cut_off_) add(*cut_off_);

  std::vector<std::string> kinds;
  std::uint64_t total = 0;
  for (const auto& [kind, count] : state->skipped) {
    kinds.push_back(fmt::format("{} {}", count, kind));
    total += count;
  }
  if (total > 0)
    diagnostics.add({Severity::Hint, "skipped-records", where(0),
                     fmt::format("{} of this log {} no frame or message: {}", counted(total, "record"),
                                 total == 1 ? "is" : "are", listed(kinds))});
}

} // namespace archec::log

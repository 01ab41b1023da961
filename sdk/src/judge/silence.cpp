#include "judge/silence.hpp"

#include <fmt/core.h>

namespace archec::judge {

Silence::Silence(Subject subject, Gate& gate, Rule rule) : LogCheck(std::move(subject), gate), rule_(std::move(rule)) {
  quiets_.of(0, {});
  gate.on_turn([this](Nanoseconds now) {
    if (!applies()) end_silences(now, Ending::GateClosed);
    quiets_.for_each([&](Quiet& quiet) { quiet = {now}; });
  });
}

void Silence::hear_first() {
  heard_ = true;
  if (!rule_.of_each_sender) return;
  forget_violations();
  quiets_ = {};
  longest_ = -1;
}

std::string Silence::describe(const Quiet& quiet) const {
  return fmt::format("no {}{} within {} after {}", rule_.what,
                     quiets_.size() > 1 ? " from one of its buses or senders" : "", format_duration(rule_.limit),
                     format_duration(quiet.since));
}

void Silence::note_long_silence(const Quiet& quiet, Nanoseconds now, Ending ending) {
  if (now - quiet.since > longest_) {
    longest_ = now - quiet.since;
    longest_until_ = now;
  }
  if (now - quiet.since <= rule_.limit) return;
  constexpr std::array endings{"the next came at", "it no longer had to come at", "none had come by the end, at"};
  const auto tell = [&] {
    return fmt::format("{}; {} {}", describe(quiet), endings.at(static_cast<std::size_t>(ending)),
                       format_duration(now));
  };
  violate(quiet.since + rule_.limit, tell, !quiet.told);
  intervals_.close(now, ending == Ending::LogsEnded);
}

void Silence::end_silences(Nanoseconds now, Ending ending) {
  quiets_.for_each([&](Quiet& quiet) { end_silence(quiet, now, ending); });
}

void Silence::catch_up(Nanoseconds now) {
  quiets_.for_each([&](Quiet& quiet) {
    if (applies() && now - quiet.since > rule_.limit && !std::exchange(quiet.told, true))
      listener_(quiet.since + rule_.limit, describe(quiet));
  });
}

bool Silence::can_fail(const Evidence& evidence) const {
  const auto is_logged = [&](sys::MessageId message) { return evidence.why_unlogged(message).empty(); };
  return (heard_ || !rule_.of_each_sender) && std::ranges::all_of(rule_.messages, is_logged);
}

monitor::Judgement Silence::conclude(const Evidence& evidence, Nanoseconds end) {
  if (!heard_ && rule_.comes_from_outside && !evidence.has_real_surroundings())
    return {Verdict::Inconclusive, fmt::format("only the environment can give a {}, and it gave none", rule_.what)};
  if (applies()) end_silences(end, Ending::LogsEnded);
  monitor::Judgement judgement = LogCheck::conclude(evidence, end);
  for (const sys::MessageId message : rule_.messages)
    if (std::string why = evidence.why_mixed(message); judgement.verdict == Verdict::Pass && !why.empty())
      return {Verdict::Inconclusive, std::move(why), judgement.triggers};
  return judgement;
}

std::optional<Worst> Silence::worst() const {
  if (longest_ < 0) return std::nullopt;
  return Worst("gap", static_cast<double>(longest_) / one_second, "s", longest_until_);
}

std::string Silence::why_not_checkable(const Evidence& evidence) const {
  // A message that the logs miss could only have made a silence shorter.
  if (heard_ && !violated()) return {};
  for (const sys::MessageId message : rule_.messages)
    if (std::string why = evidence.why_unlogged(message); !why.empty()) return why;
  return {};
}

std::string Silence::nothing_examined() const {
  return fmt::format("no {} came, and it never had to for as long as {}", rule_.what, format_duration(rule_.limit));
}

} // namespace archec::judge

#include "testing/doubts.hpp"

#include <fmt/core.h>

namespace archec::test {
namespace {

using Mode = sys::Expectation::Mode;

std::string too_late(const std::string& cause, const std::string& mend) {
  return fmt::format("what {} would break this, but it watches only from here on; {}", cause, mend);
}

} // namespace

std::string quoted(const sys::Expectation& expectation) {
  return expectation.condition.text.empty() ? "its condition" : "`" + expectation.condition.text + "`";
}

void Doubts::before_watching(const sys::Expectation& expectation, Nanoseconds began, bool has_just_acted) {
  if (conditions_.joins_two_parts(expectation))
    add(expectation, "this watches one step at a time, and no step has events of both these parts; to look back from "
                     "the later one, put `once` before the earlier");
  if (run_.now() > began)
    return add(expectation, fmt::format("this did not watch the first {} of its `step`; put it on a line before that",
                                        format_duration(run_.now() - began)));
  if (!conditions_.has_been(expectation, monitor::truth_of(expectation.mode == Mode::Never))) return;
  if (has_just_acted)
    add(expectation, too_late("the case has just set off", "put it on a line before that"));
  else if (began == 0)
    add(expectation, too_late("the parts did as they started", "to judge that too, make it a requirement that the "
                                                               "case `verifies`; or `expect` that event first"));
  else
    add(expectation,
        too_late("came earlier in this instant", "put it on an earlier line, or `expect` that event first"));
}

void Doubts::before_asking(const sys::Expectation& expectation, Nanoseconds began) {
  if (expectation.mode == Mode::Now && run_.now() > began && conditions_.forbids_event(expectation))
    add(expectation, "this forbids an event only in the last instant of its `step`; to forbid it throughout, write "
                     "`expect never` on a line before that");
}

void Doubts::before_awaiting(const sys::Expectation& expectation) {
  if (fails_only_at_events(run_.judge().engine().system(), expectation.condition))
    add(expectation, quoted(expectation) + " holds whenever nothing happens, so this awaited nothing; to watch it, "
                                           "write `expect always`");
  else if (conditions_.forbids_event(expectation))
    add(expectation, "this forbids an event only at the step that ends its wait; to forbid it throughout, write "
                     "`expect never` on a line before this");
}

void Doubts::once_it_held(const sys::Expectation& expectation, const std::optional<Mixup>& mixup) {
  if (mixup) add(expectation, mixup->doubt());
  if (conditions_.guessed())
    add(expectation, "its first event came several times in this instant, and nothing tells which of them set off "
                     "which answer; send them at different times, and expect after each");
}

} // namespace archec::test

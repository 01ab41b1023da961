#include "run.hpp"

#include "base/words.hpp"

#include <fmt/core.h>

namespace archec::replay {

Run::Run(const sys::System& system, log::Stream& stream, Selection& selection, Diagnostics& diagnostics)
    : system_(system), stream_(stream), router_(system, stream), traffic_(system), engine_(system),
      evidence_(system, router_), problems_(stream, diagnostics), messages_(make_message_feeds()),
      checks_(engine_, traffic_, selection, messages_) {
  for (const sys::PartId id : system.parts.ids())
    parts_.emplace_back(Feeding{system, engine_, evidence_, problems_}, id);
  std::vector<Source> routes_so_far(system.messages.size());
  for (const sys::Route& route : system.routes) route_numbers_.push_back(routes_so_far[route.message.index()]++);
  for (const sys::ObservableId id : system.observables.ids()) {
    if (!engine_.is_read(id)) continue;
    const sys::Observable& what = system.observables[id];
    if (what.message)
      messages_[what.message.index()].supply(id, traffic_);
    else if (what.part)
      parts_[what.part.index()].supply(id);
  }
  engine_.name_states = [this](sys::PartId part) { return parts_[part.index()].states(); };
}

std::vector<MessageFeed> Run::make_message_feeds() {
  std::vector<MessageFeed> feeds;
  feeds.reserve(system_.messages.size());
  for (const sys::MessageId id : system_.messages.ids())
    feeds.emplace_back(Feeding{system_, engine_, evidence_, problems_}, id);
  return feeds;
}

void Run::read_all() {
  stream_.open({.subscriptions = {system_, [](sys::MessageId, sys::FieldId) { return true; }}});
  while (const log::Event* event = stream_.next()) {
    if (events_++ == 0) start_ = event->time;
    end_ = event->time - start_;
    // The run starts with the first event, whatever that is.
    if (!take(*event, end_) && events_ == 1) engine_.step();
  }
  engine_.finish(end_);
  for (PartFeed& part : parts_) part.finish();
  evidence_.conclude();
}

bool Run::take(const log::Event& event, Nanoseconds now) {
  switch (event.kind) {
  case log::Event::Kind::Frame: return take_frame(event, now);
  case log::Event::Kind::Message: return take_message(event, now);
  case log::Event::Kind::State:
  case log::Event::Kind::Variables: return take_part(event, now);
  default: return false;
  }
}

bool Run::take_frame(const log::Event& frame, Nanoseconds now) {
  const std::span<const sys::RouteId> routes = router_.routes_of(frame);
  if (routes.empty()) return false;
  ++matched_;
  engine_.advance_to(now);
  accepting_.clear();
  for (const sys::RouteId id : routes) {
    const sys::Route& route = system_.routes[id];
    MessageFeed& feed = messages_[route.message.index()];
    const std::uint32_t other_address = route.j1939 ? (frame.id ^ route.id.value_or(0)) & 0xFFU : 0;
    if (feed.accepts(frame, now)) accepting_.emplace_back(&feed, route_numbers_[id.index()] << 8U | other_address);
  }
  if (accepting_.empty()) return false;
  for (const auto& [feed, source] : accepting_) feed->show(frame, now);
  engine_.step();
  for (const auto& [feed, source] : accepting_) feed->examine(frame, {now, source});
  return true;
}

bool Run::take_message(const log::Event& event, Nanoseconds now) {
  const log::TopicState* topic = event.content().topic;
  if (topic != nullptr && topic->messages.empty()) return false;
  const sys::MessageId id =
      topic != nullptr ? topic->messages.front() : problems_.look_up(system_.messages, "message", event.content().name);
  if (!id) return false;
  ++matched_;
  MessageFeed& feed = messages_[id.index()];
  engine_.advance_to(now);
  feed.show(event, now);
  engine_.step();
  feed.examine(event, {now});
  return true;
}

bool Run::take_part(const log::Event& event, Nanoseconds now) {
  const sys::PartId id = problems_.look_up(system_.parts, "part", event.content().name);
  if (!id) return false;
  ++matched_;
  PartFeed& feed = parts_[id.index()];
  engine_.advance_to(now);
  if (event.kind == log::Event::Kind::State)
    feed.show_states(event.content().tokens, now);
  else
    feed.show_variables(event.content().tokens);
  engine_.step();
  return true;
}

std::vector<Result> Run::results() {
  std::vector<Result> results;
  for (const std::unique_ptr<Check>& check : checks_.all()) results.push_back(result_of(*check));
  return results;
}

Result Run::result_of(Check& check) {
  monitor::Judgement judgement = check.conclude(evidence_, end_);
  if (matched_ == 0 && judgement.verdict != Verdict::Skip)
    judgement = {Verdict::NotCheckable, "nothing in the logs matches the model"};
  if (const std::uint64_t lost = stream_.lost() + problems_.errors(); lost > 0 && judgement.verdict == Verdict::Pass) {
    judgement.verdict = Verdict::Inconclusive;
    judgement.message = fmt::format("it held in what could be read, but {} could not be", counted(lost, "record"));
  }
  if (judgement.first)
    judgement.message += fmt::format(
        " ({} at +{} s, log time {})",
        judgement.violations > 1 ? fmt::format("{} violations, the first", judgement.violations) : "1 violation",
        format_seconds(*judgement.first, 6), format_seconds(start_ + *judgement.first, 6));

  const Subject& subject = check.subject();
  Result result("replay", subject.id, judgement.verdict, judgement.message);
  result.about(subject.title, subject.where)
      .set_count("triggers", judgement.triggers)
      .set_count("violations", judgement.violations);
  if (judgement.first) result.set_first(*judgement.first, start_ + *judgement.first);
  return result;
}

} // namespace archec::replay

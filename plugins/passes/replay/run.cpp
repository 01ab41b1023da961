#include "run.hpp"

#include "log/account.hpp"

namespace archec::replay {

Run::Run(const sys::System& system, log::Stream& stream, judge::Selection& selection, Diagnostics& diagnostics,
         Witness* witness)
    : system_(system), stream_(stream), selection_(selection), diagnostics_(diagnostics), witness_(witness),
      router_(system, stream), traffic_(system), engine_(system), evidence_(system, router_, traffic_),
      problems_(stream, diagnostics), checks_(engine_, traffic_, selection), messages_(make_message_feeds()),
      parts_(feeding()), deliveries_(system, router_, messages_), shared_traffic_(system, stream),
      matched_(stream.logs()) {
  if (witness != nullptr) witness->watch(engine_);
  for (const sys::ObservableId id : system.observables.ids())
    if (const sys::MessageId message = system.observables[id].message; message && engine_.is_read(id))
      messages_[message.index()].supply(id, traffic_);
  for (MessageFeed& feed : messages_) feed.prepare();
}

std::vector<MessageFeed> Run::make_message_feeds() {
  std::vector<MessageFeed> feeds;
  feeds.reserve(system_.messages.size());
  for (const sys::MessageId id : system_.messages.ids()) feeds.emplace_back(feeding(), id).add(checks_.of(id));
  // A log does not say where a message went, so a port hears each one that could have come to it.
  for (const judge::StaleCheck& stale : checks_.stale())
    for (const sys::MessageId id : stale.silence->messages()) feeds[id.index()].add(*stale.silence);
  return feeds;
}

void Run::read_all(bool reads_on_own_thread, Audience audience) {
  audience_ = audience;
  std::set<std::pair<sys::MessageId, sys::FieldId>> read;
  for (const MessageFeed& feed : messages_)
    for (const sys::FieldId field : feed.fields_read()) read.emplace(feed.id(), field);
  const auto reads = [read = std::move(read), witness = witness_](sys::MessageId message, sys::FieldId field) {
    return read.contains({message, field}) || (witness != nullptr && witness->reads(message, field));
  };
  stream_.open({.subscriptions = {system_, reads}, .own_thread = reads_on_own_thread});
  stream_.on_pause = [this] { pause(); };

  if (const log::Event* first = stream_.next()) {
    start_ = first->time;
    events_ = 1;
    first->kind == log::Event::Kind::TraceLine ? read_trace(*first) : read_logs(*first);
  }
  if (trace_)
    trace_->finish();
  else
    engine_.finish(end_);
  pause();
  audience_.announcer = nullptr;
}

void Run::read_logs(const log::Event& first) {
  if (audience_.announcer != nullptr) announce_to(*audience_.announcer);
  // The run starts with the first event, whatever that is.
  if (!take_first(first)) engine_.step();
  while (const log::Event* event = stream_.next()) {
    ++events_;
    end_ = event->time - start_;
    if (end_ > audience_.until) [[unlikely]]
      return;
    take(*event, end_);
  }
}

/// Apart, so that the loop over all the others is the only copy of `take` in its function.
[[gnu::noinline]] bool Run::take_first(const log::Event& event) { return take(event, 0); }

void Run::read_trace(const log::Event& heading) {
  trace_ = std::make_unique<TracedRun>(system_, traffic_, selection_, stream_, problems_, witness_);
  if (audience_.announcer != nullptr) announce_to(*audience_.announcer);
  const std::uint32_t log = heading.log;
  trace_->start(heading);
  while (const log::Event* event = stream_.next()) {
    ++events_;
    if (event->log != log) refuse_company(stream_.where());
    trace_->take(*event);
    end_ = trace_->end();
  }
  matched_[log] = trace_->matched();
}

void Run::announce_to(Announcer& announcer) {
  for (const std::unique_ptr<judge::Check>& check : checks())
    check->tell_violations([this, &announcer, &check = *check](Nanoseconds at, const std::string& message) {
      if (audience_.announcer != nullptr && check.can_fail(evidence()))
        announcer.announce(check.subject(), at, start_ + at, message);
    });
}

void Run::pause() {
  if (audience_.progress != nullptr)
    audience_.progress->add_bytes(stream_.bytes_read() - std::exchange(bytes_shown_, stream_.bytes_read()));
  if (audience_.announcer == nullptr || events_ == 0) return;
  (trace_ ? trace_->engine() : engine_).catch_up(end_);
  for (const std::unique_ptr<judge::Check>& check : checks()) check->catch_up(end_);
}

[[gnu::always_inline]] inline bool Run::take(const log::Event& event, Nanoseconds now) {
  if (event.kind == log::Event::Kind::Frame) return take_frame(event, now);
  if (!event.has_content()) return false;
  if (event.kind == log::Event::Kind::Message) return take_message(event, now);
  if (event.kind == log::Event::Kind::TraceLine) refuse_company(stream_.where());
  return take_part(event, now);
}

[[gnu::always_inline]] inline bool Run::take_frame(const log::Event& frame, Nanoseconds now) {
  const std::span<const Delivery> deliveries = deliveries_.of(frame);
  if (deliveries.empty()) {
    strays_.count_unknown(frame);
    return false;
  }
  ++matched_[frame.log];
  if (deliveries.front().feed->is_short(frame)) strays_.count_short();
  engine_.advance_to(now);
  if (deliveries.size() == 1) {
    if (!deliveries.front().feed->accepts(frame, now)) return false;
    step(deliveries.first(1), frame, now);
    return true;
  }
  accepted_.clear();
  for (const Delivery& delivery : deliveries)
    if (delivery.feed->accepts(frame, now)) accepted_.push_back(delivery);
  return step_accepted(frame, now);
}

bool Run::step_accepted(const log::Event& event, Nanoseconds now) {
  if (!accepted_.empty()) step(accepted_, event, now);
  return !accepted_.empty();
}

bool Run::take_message(const log::Event& event, Nanoseconds now) {
  accepted_.clear();
  if (const log::TopicState* topic = event.content().topic) {
    for (const sys::MessageId id : topic->messages) accepted_.push_back({&messages_[id.index()]});
  } else if (const sys::MessageId id = problems_.look_up(system_.messages, "message", event.content().name)) {
    accepted_.push_back({&messages_[id.index()]});
    evidence_.saw_by_name(id);
  }
  if (accepted_.empty()) return false;
  ++matched_[event.log];
  engine_.advance_to(now);
  return step_accepted(event, now);
}

[[gnu::always_inline]] inline void Run::step(std::span<const Delivery> deliveries, const log::Event& event,
                                             Nanoseconds now) {
  for (const Delivery& delivery : deliveries) delivery.feed->show(event, now);
  engine_.step();
  for (const Delivery& delivery : deliveries) {
    delivery.feed->examine(event, {now, delivery.source});
    shared_traffic_.note(delivery.feed->id(), event);
    if (witness_ != nullptr) witness_->message(delivery.feed->id(), event, now);
  }
}

bool Run::take_part(const log::Event& event, Nanoseconds now) {
  const sys::PartId id = problems_.look_up(system_.parts, "part", event.content().name);
  if (!id) return false;
  ++matched_[event.log];
  engine_.advance_to(now);
  parts_.show(id, event, now, witness_);
  engine_.step();
  return true;
}

} // namespace archec::replay

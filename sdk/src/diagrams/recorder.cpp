#include "diagrams/recorder.hpp"

#include "base/words.hpp"
#include "trace/wording.hpp"

#include <fmt/format.h>

namespace archec::diagrams {

using Kind = figures::Chart::Row::Kind;

Recorder::Recorder(const prog::Program& program, std::set<Nanoseconds> instants)
    : program_(program), instants_(std::move(instants)), on_their_way_(program.channels.size()) {
  for (std::size_t i = 0; i < program.channels.size(); ++i) {
    const prog::Channel& channel = program.channels[i];
    channels_by_move_["link " + channel.name] = i;
    for (const sys::MessageId message : channel.messages)
      channels_by_source_[{channel.from.part, channel.from.port, message}].push_back(i);
  }
}

figures::Chart Recorder::chart(std::string caption, std::optional<Nanoseconds> until,
                               const std::string& failure) const {
  Digest digest = until && kept_.contains(*until) ? kept_.at(*until) : so_far();
  if (!failure.empty())
    digest.entries.push_back({{.kind = Kind::Failure, .text = failure, .time = is_in_loop_ ? std::nullopt : until}});
  std::vector<std::string> names = names_in(program_.system.parts);
  names.insert(names.begin(), "(outside)");
  figures::Chart chart = digest.chart(names);
  chart.caption = std::move(caption);
  return chart;
}

Digest Recorder::so_far() const {
  constexpr std::size_t most_in_flight = 6;
  Digest digest = digest_;
  digest.thin();
  if (is_in_loop_) {
    if (digest.entries.back().row.kind == Kind::Open) digest.entries.push_back({{Kind::Gap, "nothing more happens"}});
    digest.entries.push_back({{Kind::Close}});
  }
  std::vector<Row> flying;
  for (std::size_t i = 0; i < on_their_way_.size() && !is_in_loop_; ++i)
    for (const Sent& sent : on_their_way_[i])
      flying.push_back({Kind::InFlight, fmt::format("{}, on its way since {}", sent.text, format_duration(sent.time)),
                        lifeline_of(program_.channels[i].from.part), lifeline_of(program_.channels[i].to.part)});
  for (std::size_t i = 0; i < std::min(flying.size(), most_in_flight); ++i) digest.entries.push_back({flying[i]});
  if (flying.size() > most_in_flight)
    digest.entries.push_back({{Kind::Gap, fmt::format("and {} more on their way", flying.size() - most_in_flight)}});
  return digest;
}

void Recorder::move(Nanoseconds time, std::string_view name, std::span<const std::int64_t> /*choices*/) {
  for (; !instants_.empty() && *instants_.begin() < time; is_done_ = instants_.empty())
    kept_[instants_.extract(instants_.begin()).value()] = so_far();
  if (constexpr std::size_t room = 2000; digest_.entries.size() > room) digest_.thin();
  now_ = time;
  move_ = name;
  first_entry_ = digest_.entries.size();
  const auto link = channels_by_move_.find(name);
  channel_ = link != channels_by_move_.end() ? std::optional(link->second) : std::nullopt;
  if (digest_.entries.empty()) add({Kind::Remark, move_}, Weight::Essential);
  if (name.starts_with("fault ")) add({Kind::Remark, move_}, Weight::Turn);
}

void Recorder::add(Row row, Weight weight) {
  if (is_done_) return;
  row.time = now_;
  digest_.entries.push_back({std::move(row), bears_ || weight == Weight::Essential ? weight : Weight::Aside});
}

/// A message matters more the first time that it takes a way, and again when it says something new.
void Recorder::add_arrow(Row row, sys::MessageId message, const std::string& remark) {
  const auto [last, is_first] = last_said_.try_emplace({row.from, row.to, message, row.kind});
  const bool is_news = std::exchange(last->second, row.text) != row.text;
  row.text += remark;
  add(std::move(row), is_first ? Weight::Turn : (is_news ? Weight::News : Weight::Routine));
}

std::span<const std::size_t> Recorder::channels_from(const sys::Passage& passage) const {
  const auto found = channels_by_source_.find({passage.part, passage.port, passage.message});
  return found != channels_by_source_.end() ? std::span(found->second) : std::span<const std::size_t>();
}

void Recorder::sends(Nanoseconds time, const sys::Passage& passage) {
  if (is_done_) return;
  const std::string text = trace::text_of(program_.types, program_.system, passage);
  const std::size_t from = lifeline_of(passage.part);
  bool is_linked = false;
  for (const std::size_t i : channels_from(passage)) {
    const prog::Channel& channel = program_.channels[i];
    if (channel.from.own) continue; // That one leads inwards.
    is_linked = true;
    if (channel.is_immediate)
      add_arrow({Kind::Message, text, from, lifeline_of(channel.to.part)}, passage.message);
    else
      on_their_way_[i].push_back({time, passage.message, text});
  }
  if (!is_linked) add_arrow({Kind::Message, text, from, outside}, passage.message);
}

void Recorder::receives(Nanoseconds time, const sys::Passage& passage, bool passes_on) {
  if (is_done_) return;
  arrive(Kind::Message, passage, "");
  for (const std::size_t i : passes_on ? channels_from(passage) : std::span<const std::size_t>())
    if (program_.channels[i].from.own)
      on_their_way_[i].push_back({time, passage.message, trace::text_of(program_.types, program_.system, passage)});
}

/// With no link, it comes from a case, an open input, or a fault that held it back at this port.
void Recorder::arrive(Kind kind, const sys::Passage& passage, const std::string& remark) {
  Row row{kind, trace::text_of(program_.types, program_.system, passage), outside, lifeline_of(passage.part)};
  std::string since;
  if (channel_) {
    row.from = lifeline_of(program_.channels[*channel_].from.part);
    std::deque<Sent>& queue = on_their_way_[*channel_];
    const auto sent = std::ranges::find(queue, passage.message, &Sent::message);
    if (sent != queue.end() && sent->time != now_ && sent->text == row.text)
      since = ", sent at " + format_duration(sent->time);
    if (sent != queue.end()) queue.erase(sent);
  }
  add_arrow(std::move(row), passage.message, since + remark);
}

void Recorder::drops(Nanoseconds /*time*/, const sys::Passage& passage, std::string_view cause) {
  if (is_done_) return;
  const std::string remark = fmt::format(", lost: {}", cause);
  bool was_leaving = false;
  for (const std::size_t i : channels_from(passage)) {
    std::deque<Sent>& queue = on_their_way_[i];
    if (queue.empty() || queue.back().time != now_ || queue.back().message != passage.message) continue;
    add_arrow({Kind::Lost, queue.back().text, lifeline_of(passage.part), lifeline_of(program_.channels[i].to.part)},
              passage.message, remark);
    queue.pop_back();
    was_leaving = true;
  }
  if (!was_leaving) arrive(Kind::Lost, passage, remark);
}

void Recorder::states(Nanoseconds /*time*/, sys::PartId part, std::span<const sys::StateId> active) {
  if (is_done_) return;
  const sys::Machine& machine = program_.system.component_of(part).machine;
  std::vector<std::string> names;
  for (const sys::StateId id : active)
    names.push_back(machine.by_name.count(machine.states[id].name) == 1 ? machine.states[id].name
                                                                        : machine.states[id].path);
  const auto first = digest_.entries.begin() + static_cast<std::ptrdiff_t>(first_entry_);
  auto cause = std::find_if(first, digest_.entries.end(), [&](const Digest::Entry& entry) {
    return entry.row.kind == Kind::Remark || (entry.row.kind == Kind::Message && entry.row.to == lifeline_of(part));
  });
  if (cause == digest_.entries.end()) {
    const std::size_t colon = move_.find(": "); // "timer of brakes: after 20ms"
    const std::string text = colon != std::string::npos ? move_.substr(colon + 2) : move_;
    cause =
        digest_.entries.insert(first, {{Kind::Note, text, lifeline_of(part), lifeline_of(part), now_}, Weight::Aside});
  }
  cause->row.states[lifeline_of(part)] = fmt::format("{}", fmt::join(names, ", "));
  if (bears_) cause->weight = std::max(cause->weight, Weight::Turn);
}

void Recorder::variable(Nanoseconds /*time*/, sys::PartId part, sys::VariableId variable, const Value& value) {
  if (is_done_ || first_entry_ == 0) return;
  const sys::Variable& changed = program_.system.component_of(part).variables[variable];
  const std::string text = changed.name + " = " + program_.types.text_of(changed.type, value);
  Row& last = digest_.entries.back().row;
  if (digest_.entries.size() > first_entry_ && last.kind == Kind::Note && last.from == lifeline_of(part) &&
      last.states.empty())
    last.text += ", " + text;
  else
    add({Kind::Note, text, lifeline_of(part), lifeline_of(part)},
        move_.starts_with("do ") ? Weight::Turn : Weight::Routine);
}

void Recorder::prints(Nanoseconds /*time*/, sys::PartId part, std::string_view text) {
  add({Kind::Note, fmt::format("prints {}", text), lifeline_of(part), lifeline_of(part)}, Weight::Routine);
}

void Recorder::fails(Nanoseconds /*time*/, sys::PartId /*part*/, std::string_view run_time_error) {
  add({Kind::Remark, fmt::format("run-time error: {}", run_time_error)}, Weight::Turn);
}

void Recorder::loops(Nanoseconds /*time*/) {
  is_in_loop_ = true;
  digest_.entries.push_back({{Kind::Open, "for ever"}, Weight::Essential});
}

} // namespace archec::diagrams

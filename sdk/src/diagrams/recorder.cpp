#include "diagrams/recorder.hpp"

#include "base/words.hpp"
#include "trace/wording.hpp"

#include <fmt/format.h>

namespace archec::diagrams {

using Kind = figures::Chart::Row::Kind;

Recorder::Recorder(const prog::Program& program, std::set<Nanoseconds> instants)
    : program_(program), instants_(std::move(instants)), post_(program) {}

figures::Chart Recorder::chart(std::string caption, std::optional<Nanoseconds> until,
                               const std::string& failure) const {
  Digest digest = until && kept_.contains(*until) ? kept_.at(*until) : so_far();
  if (!failure.empty())
    digest.entries.push_back({{.kind = Kind::Failure, .text = failure, .time = is_in_loop_ ? std::nullopt : until}});
  std::vector<std::string> names = names_in(program_.system.parts);
  names.insert(names.begin(), "(outside)");
  figures::Chart chart = digest.chart(names);
  chart.caption = std::move(caption) + chart.caption;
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
  for (const Post::Journey& journey : is_in_loop_ ? std::vector<Post::Journey>() : post_.on_their_way())
    flying.push_back({Kind::InFlight,
                      fmt::format("{}, on its way since {}", journey.text, format_duration(*journey.sent_at)),
                      lifeline_of(journey.from), lifeline_of(journey.to)});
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
  post_.begin_move(time, name);
  if (digest_.entries.empty()) add({Kind::Remark, move_}, Weight::Essential);
  if (name.starts_with("fault ")) add({Kind::Remark, move_}, Weight::Turn);
}

void Recorder::add(Row row, Weight weight) {
  if (is_done_) return;
  row.time = now_;
  digest_.entries.push_back({std::move(row), bears_ || weight == Weight::Essential ? weight : Weight::Aside});
}

/// A message matters more the first time that it takes a way, and again when it says something new.
void Recorder::add_arrow(Kind kind, const Post::Journey& journey, const std::string& text, const std::string& remark) {
  const std::size_t from = lifeline_of(journey.from);
  const std::size_t to = lifeline_of(journey.to);
  const auto [last, is_first] = last_said_.try_emplace({from, to, journey.message, kind});
  const bool is_news = std::exchange(last->second, text) != text;
  const std::string since =
      journey.sent_at.value_or(now_) != now_ ? ", sent at " + format_duration(*journey.sent_at) : "";
  add({kind, text + since + remark, from, to}, is_first ? Weight::Turn : (is_news ? Weight::News : Weight::Routine));
}

std::string Recorder::text_of(const sys::Passage& passage) const {
  return trace::text_of(program_.types, program_.system, passage);
}

void Recorder::sends(Nanoseconds /*time*/, const sys::Passage& passage) {
  if (is_done_) return;
  for (const Post::Journey& journey : post_.send(passage, text_of(passage)))
    add_arrow(Kind::Message, journey, journey.text);
}

void Recorder::receives(Nanoseconds /*time*/, const sys::Passage& passage, bool passes_on) {
  if (is_done_) return;
  const std::string text = text_of(passage);
  add_arrow(Kind::Message, post_.receive(passage, text, passes_on), text);
}

void Recorder::drops(Nanoseconds /*time*/, const sys::Passage& passage, std::string_view cause) {
  if (is_done_) return;
  const std::string text = text_of(passage);
  const std::string remark = fmt::format(", lost: {}", cause);
  const std::vector<Post::Journey> lost = post_.drop(passage, text, cause);
  for (const Post::Journey& journey : lost) add_arrow(Kind::Lost, journey, text, remark);
  if (!lost.empty()) return;
  Digest::Entry& last = digest_.entries.back();
  if (digest_.entries.size() == first_entry_ || last.row.kind != Kind::Message ||
      last.row.from != lifeline_of(passage.part))
    return add({Kind::Note, text + remark, lifeline_of(passage.part), lifeline_of(passage.part)}, Weight::News);
  last.row.kind = Kind::Lost;
  last.row.text += remark;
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

#include "plots/message_lanes.hpp"

#include "base/words.hpp"
#include "wire/field.hpp"

namespace archec::replay {
namespace {

constexpr std::size_t most_pieces = 8;

void pick(const Value& value, std::span<const std::optional<std::size_t>> path, std::vector<Value>& scalars) {
  if (path.empty() || value.kind() != Value::Kind::List) return scalars.push_back(value);
  for (std::size_t i = 0; i < value.as_list().size(); ++i)
    if (path[0].value_or(i) == i) pick(value.as_list()[i], path.subspan(1), scalars);
}

} // namespace

MessageLanes::MessageLanes(const sys::System& system, const judge::Exhibit& exhibit, Plot& plot)
    : system_(system), exhibit_(exhibit), plot_(plot) {
  std::vector<std::string> names;
  names.reserve(exhibit.messages.size());
  for (const sys::MessageId message : exhibit.messages) names.push_back(system.messages[message].name);
  plot.lanes.push_back(
      {Plot::Lane::Kind::Events, {{names.empty() ? "any message" : some_of(names), plot.from, plot.to}}});
  if (!exhibit.field) return;
  const sys::Field& field = system.messages[exhibit.messages[0]].fields[exhibit.field];
  add_pieces(field.type, names[0] + "." + field.name, {});
}

void MessageLanes::add_pieces(sys::TypeId type, const std::string& name, const Path& path) {
  const sys::Type& what = system_.types[type];
  Path inner = path;
  inner.emplace_back();
  if (what.is_list()) return add_pieces(what.element, name, inner);
  for (std::size_t i = 0; i < what.members.size(); ++i) {
    inner.back() = i;
    add_pieces(what.members[i].type, name + "." + what.members[i].name, inner);
  }
  if (!what.is_scalar() || (exhibit_.is_of_range && !what.range) || pieces_.size() == most_pieces) return;
  const bool is_many = std::ranges::count(path, std::optional<std::size_t>()) > 0;
  Plot::Lane& lane = plot_.lanes.emplace_back(lane_for(
      system_, type, plot_, is_many ? std::vector{"least of " + name, "greatest of " + name} : std::vector{name}));
  lane.kind = Plot::Lane::Kind::Number;
  if (exhibit_.is_of_range) {
    add_limit(system_, type, what.range->low, "at least", lane);
    add_limit(system_, type, what.range->high, "at most", lane);
  }
  pieces_.push_back({path, type});
}

void MessageLanes::hear(sys::MessageId message, const log::Event& event, Nanoseconds now, FieldValues& values) {
  if (now > plot_.to || std::ranges::count(exhibit_.messages, message) == 0) return;
  plot_.lanes[0].series[0].add(now, 1);
  // One value from before the plot starts is enough, and any that is not long before will do.
  if (!exhibit_.field || plot_.from - now > plot_.to - plot_.from) return;
  const sys::Field& field = system_.messages[message].fields[exhibit_.field];
  const std::optional<Value> value = values.of(system_.messages[message], event)[exhibit_.field.index()];
  if (!value) return;
  const bool is_invalid =
      value->kind() < Value::Kind::Text && value->known() && wire::is_invalid(field, wire::raw_of(field, *value));
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    Plot::Lane& lane = plot_.lanes[i + 1];
    std::vector<Value> scalars;
    pick(is_invalid ? Value() : *value, pieces_[i].path, scalars);
    std::vector<double> numbers;
    numbers.reserve(scalars.size());
    for (const Value& scalar : scalars) numbers.push_back(number_of(system_, pieces_[i].type, scalar, lane));
    if (lane.series.size() > 1)
      add_extremes(numbers, now, lane);
    else
      lane.series[0].add(now, numbers.empty() ? unknown : numbers[0]);
  }
}

} // namespace archec::replay

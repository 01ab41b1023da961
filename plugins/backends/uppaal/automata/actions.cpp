// The statements that have no others inside them.
#include "steps.hpp"

#include "flat/export/export.hpp"

namespace archec::uppaal {
namespace {

using flat::number;
using Kind = flat::Statement::Kind;

/// A tool tries every combination of an edge's picks, for each of its branches.
constexpr std::int64_t most_combined = 1024;

bool has_room_for(const Edge& edge, CellId cell, std::int64_t values) {
  for (const Pick& pick : edge.picks) {
    values *= pick.high - pick.low + 1;
    if (pick.cell == cell || values > most_combined) return false;
  }
  return true;
}

} // namespace

void Steps::perform(const Statement& statement, Draft draft, Drafts& out) {
  if (statement.kind == Kind::Require) return sort(std::move(draft), statement.operands[0], out, nullptr);
  if (statement.kind == Kind::Choose) return choose(statement, std::move(draft), out);
  if (statement.kind == Kind::Assign) {
    for (Draft& way : split_on_clocks(std::move(draft), statement.operands[0])) assign(statement, std::move(way), out);
    return;
  }
  if (statement.kind == Kind::Start || statement.kind == Kind::Stop) set_timer(statement, draft);
  if (statement.kind == Kind::Push) push(statement, draft);
  if (statement.kind == Kind::Pop) pop(statement, draft);
  if (statement.kind == Kind::Note)
    draft.edge.comment += (draft.edge.comment.empty() ? "" : "; ") + flat::with_source(statement.text, statement.where);
  out.push_back(std::move(draft));
}

void Steps::assign(const Statement& statement, Draft draft, Drafts& out) {
  const CellId cell = statement.index;
  if (draft.shared.contains(cell)) cut(draft);
  for (const Term& operand : statement.operands) read(draft, operand);
  const Term value = read(draft, statement.operands[0]);
  const Term position = statement.operands.size() > 1 ? read(draft, statement.operands[1]) : Term();
  const std::optional<std::size_t> located = position_of(cell);
  if (located && !value.is_constant()) {
    // As where a history is resumed: each value leads to another location.
    const Range range = net_.cells[cell].range;
    for (std::int64_t each = range.low.as_integer(); each <= range.high.as_integer(); ++each) {
      const Term one = constant(Value::integer(each), value->sort);
      const Term& written = statement.operands[0];
      Drafts ways;
      sort(draft, value->sort == flat::Sort::Bool ? (each != 0 ? written : !written) : equals(written, one), ways,
           nullptr);
      for (Draft& way : ways) assign(flat::assign(cell, one), std::move(way), out);
    }
    return;
  }
  if (located) draft.setting[*located] = value->value.as_integer();
  if (draft.facts.value_of(net_.read(cell, position)) != value) update(draft, {cell, value, position});
  out.push_back(std::move(draft));
}

void Steps::choose(const Statement& statement, Draft draft, Drafts& out) {
  const CellId pick = wiring_.pick_for(statement.index);
  if (draft.shared.contains(statement.index) || !has_room_for(draft.edge, pick, flat::values_in(statement.among)))
    cut(draft);
  for (const Range& range : statement.among) {
    Draft way = draft;
    way.edge.picks.push_back({pick, statement.number, range.low.as_integer(), range.high.as_integer()});
    way.facts.forget(pick, range);
    const Term value = as_sort(net_.read(pick), net_.cells[statement.index].sort);
    // Even if it is known to be so already, since what is known of the pick ends with the edge.
    update(way, {statement.index, way.facts.value_of(value)});
    out.push_back(std::move(way));
  }
}

void Steps::set_timer(const Statement& statement, Draft& draft) {
  const Alarm& alarm = wiring_.alarms.at(statement.index);
  const bool starts = statement.kind == Kind::Start;
  if (!starts && statement.number == parks) return update(draft, Wiring::parked(alarm));
  if (!starts && draft.facts.value_of(alarm.runs).is(false)) return;
  if (alarm.starts != none) synchronise(draft, sending(starts ? alarm.starts : alarm.stops));
  if (starts) {
    const Term ticks = clamped(read(draft, statement.operands[0]), flat::between(0, alarm.limit));
    update(draft, {alarm.clock, operation(Op::Subtract, number(alarm.limit), ticks), {}, true});
  } else if (wiring_.has_ends) {
    update(draft, Wiring::parked(alarm));
  }
  draft.facts.forget(statement);
}

std::vector<CellId> Steps::touched_by(const Link& link) const {
  std::vector<CellId> cells{link.length.cell};
  if (link.loses.value_or(none) != none) cells.push_back(*link.loses);
  if (wiring_.is_crowded) cells.push_back(wiring_.is_crowded->cell);
  for (const Link::Cargo& cargo : link.cargoes) cells.insert(cells.end(), cargo.handed.begin(), cargo.handed.end());
  return cells;
}

void Steps::push(const Statement& statement, Draft& draft) {
  const Link& link = wiring_.links[statement.index];
  const Link::Cargo& cargo = link.cargoes[statement.number];
  if (!cargo.handed.empty() && draft.shared.contains(cargo.handed[0])) cut(draft);
  for (std::size_t i = 0; i < cargo.handed.size(); ++i)
    update(draft, {cargo.handed[i], read(draft, statement.operands[i])});
  const std::vector<CellId> touched = touched_by(link);
  bool is_in_the_way = false;
  const auto mind = [&](CellId cell) { is_in_the_way |= std::ranges::count(touched, cell) > 0; };
  for (const Update& each : draft.edge.updates) {
    for_each_read(each, mind);
    if (!each.is_of_clock) mind(each.target);
  }
  if (is_in_the_way) cut(draft);
  synchronise(draft, sending(cargo.sent));
  for (const CellId cell : touched) {
    draft.facts.forget(cell, net_.cells[cell].range);
    draft.earlier[cell] = Term();
    draft.shared.insert(cell);
  }
}

/// It comes first in its move, whose edge hears the link. That edge's guard sees the message still on the link.
void Steps::pop(const Statement& statement, Draft& draft) {
  const Link& link = wiring_.links[statement.index];
  const std::vector<CellId>& fields = net_.queues[statement.index].cargoes[statement.number].fields;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    draft.facts.forget(fields[i], net_.cells[fields[i]].range);
    draft.earlier[fields[i]] = net_.read(link.cargoes[statement.number].rows[i], link.head);
  }
  draft.facts.forget(link.length.cell, net_.cells[link.length.cell].range);
  draft.earlier[link.length.cell] = plus(link.length, -1);
  draft.shared.insert(link.length.cell);
  draft.shared.insert(fields.begin(), fields.end());
}

} // namespace archec::uppaal

#include "flat/lanes.hpp"

namespace archec::flat {

using sys::Op;

Lanes::Lanes(Net& net, std::uint32_t index, bool is_timed, bool is_kept) : net_(&net), index_(index) {
  const Owner owner{Owner::Kind::Queue, index};
  const Range ticks = between(0, queue().greatest_latency);
  if (!is_kept) length_ = net.add_number("length", owner, between(0, queue().capacity));
  if (is_timed && queue().greatest_latency > 0)
    clock_ = {
        net.add_number("waited", owner, ticks), net.add_number("last in", owner, ticks),
        net.add_number("latency", owner, between(queue().least_latency, queue().greatest_latency), Cell::Role::Scratch),
        net.add_number("new gap", owner, ticks, Cell::Role::Scratch), net.add(Choice{.link = queue().slot})};
  if (is_kept) return;
  Cell kinds{.name = "message",
             .sort = Sort::Integer,
             .range = between(0, std::max<std::int64_t>(std::ssize(queue().cargoes) - 1, 0))};
  for (const Queue::Cargo& cargo : queue().cargoes)
    kinds.labels.push_back({cargo.name, Value::integer(std::ssize(kinds.labels))});
  kinds_ = add_row(std::move(kinds));
  if (clock_) gaps_ = add_row({.name = "gap", .sort = Sort::Integer, .range = ticks});
  for (const Queue::Cargo& cargo : queue().cargoes) {
    std::vector<CellId>& rows = fields_.emplace_back();
    for (const CellId field : cargo.fields) rows.push_back(add_row(net.cells[field]));
  }
}

CellId Lanes::add_row(Cell like) {
  like.owner = {Owner::Kind::Queue, index_};
  like.role = Cell::Role::Memory;
  like.length = queue().capacity;
  return all_rows_.emplace_back(net_->add(std::move(like)).cell);
}

Term Lanes::is_arriving(std::size_t cargo) const {
  if (!length_)
    return flat::is_arriving(index_, cargo, clock_ ? std::vector<Term>{clock_->waited} : std::vector<Term>());
  return is_due() & equals(net_->read(kinds_, number(0)), static_cast<std::int64_t>(cargo));
}

Term Lanes::is_due() const {
  if (!clock_) return !equals(length(), 0);
  if (length_) return (!equals(length(), 0)) & equals(net_->read(gaps_, number(0)), clock_->waited);
  Term any = truth(false);
  for (std::size_t cargo = 0; cargo < queue().cargoes.size(); ++cargo) any = any | is_arriving(cargo);
  return any;
}

Block Lanes::push(Statement statement) const {
  Block code;
  if (clock_) {
    const auto& [waited, last_in, latency, gap, choice] = *clock_;
    if (!latency.is_constant()) code.push_back(choose(latency.cell, choice, {latency->range}));
    append(code, {gap.set(clamped(operation(Op::Subtract, latency, last_in), gap->range)),
                  last_in.set(operation(Op::Max, last_in, latency))});
    statement.operands.push_back(gap);
  }
  if (!length_) {
    code.push_back(std::move(statement));
    return code;
  }
  const Term position = clamped(*length_, between(0, queue().capacity - 1));
  code.push_back(assign(kinds_, number(statement.number), position));
  for (std::size_t i = 0; i < statement.operands.size(); ++i)
    code.push_back(assign(i < fields_[statement.number].size() ? fields_[statement.number][i] : gaps_,
                          statement.operands[i], position));
  code.push_back(length_->set(plus(position, 1)));
  return code;
}

Block Lanes::pop(const Statement& statement) const {
  Block code = clock_ ? Block{clock_->waited.set(number(0))} : Block();
  if (!length_) {
    code.insert(code.begin(), statement);
    return code;
  }
  for (std::size_t i = 0; const CellId field : queue().cargoes[statement.number].fields)
    code.push_back(assign(field, net_->read(fields_[statement.number][i++], number(0))));
  for (const CellId row : all_rows_) {
    const Cell& cell = net_->cells[row];
    for (std::uint32_t i = 0; i < cell.length; ++i)
      code.push_back(assign(row, i + 1 < cell.length ? net_->read(Place{row, i + 1}) : cell.at_first(i), number(i)));
  }
  code.push_back(length_->set(clamped(plus(*length_, -1), (*length_)->range)));
  return code;
}

Block Lanes::wait(const Term& ticks) const {
  if (!clock_) return {};
  const auto& [waited, last_in, latency, gap, choice] = *clock_;
  return {when(!equals(length(), 0), {waited.set(clamped(operation(Op::Add, waited, ticks), waited->range)),
                                      last_in.set(clamped(operation(Op::Subtract, last_in, ticks), last_in->range))})};
}

} // namespace archec::flat

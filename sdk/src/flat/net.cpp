#include "flat/net.hpp"

namespace archec::flat {

using Kind = Statement::Kind;

Ref Net::add(Cell cell) {
  const Value zero =
      std::clamp(cell.sort == Sort::Real ? Value::real(0) : Value::integer(0), cell.range.low, cell.range.high);
  cell.initial.resize(std::max(cell.length, 1U), zero);
  cells.push_back(std::move(cell));
  const auto id = static_cast<CellId>(cells.size() - 1);
  return {read(Place{id}), id};
}

Ref Net::add_flag(std::string name, Owner owner, Cell::Role role) { return add({std::move(name), owner, role}); }

Ref Net::add_number(std::string name, Owner owner, Range range, Cell::Role role) {
  return add({std::move(name), owner, role, Sort::Integer, range});
}

Term Net::read(CellId cell, const Term& position) const {
  return leaf(Node::Kind::Cell, cell, cells[cell].sort, cells[cell].range,
              position.exists() ? std::vector{position} : std::vector<Term>());
}

Term Net::read(Place place) const {
  return read(place.cell, cells[place.cell].length > 0 ? number(place.position) : Term());
}

Term Net::length_of(std::uint32_t queue) const {
  return leaf(Node::Kind::Length, queue, Sort::Integer, between(0, queues[queue].capacity));
}

std::uint32_t Net::add(Choice choice) {
  choices.push_back(choice);
  return static_cast<std::uint32_t>(choices.size() - 1);
}

std::string Net::name_of(Owner owner) const {
  switch (owner.kind) {
  case Owner::Kind::Part: return stage.system.parts[sys::PartId(owner.index)].name;
  case Owner::Kind::Queue: return queues[owner.index].name;
  case Owner::Kind::Watch: return watches[owner.index].name;
  case Owner::Kind::Environment: break;
  }
  return "environment";
}

std::set<CellId> cells_assigned_in(const Net& net, const Block& block) {
  std::set<CellId> assigned;
  for_each_statement(block, [&](const Statement& statement) {
    if (statement.kind == Kind::Assign || statement.kind == Kind::Choose) assigned.insert(statement.index);
    if (statement.kind != Kind::Pop) return;
    const std::vector<CellId>& fields = net.queues[statement.index].cargoes[statement.number].fields;
    assigned.insert(fields.begin(), fields.end());
  });
  return assigned;
}

std::map<std::uint32_t, std::int64_t> longest_waits(const Net& net) {
  std::map<std::uint32_t, std::int64_t> longest;
  for_each_block(net, [&](const Block& block) {
    for_each_statement(block, [&](const Statement& each) {
      if (each.kind == Kind::Start)
        longest[each.index] = std::max(longest[each.index], each.operands[0]->range.high.as_integer());
    });
  });
  return longest;
}

void substitute(Net& net, Substitution::Replace replace) {
  Substitution substitution(std::move(replace));
  const auto apply = [&](Term& term) { term = substitution(term); };
  for_each_outer_term(net, apply);
  for_each_block(net, [&](Block& block) {
    for_each_statement(block, [&](Statement& statement) { std::ranges::for_each(statement.operands, apply); });
  });
}

} // namespace archec::flat

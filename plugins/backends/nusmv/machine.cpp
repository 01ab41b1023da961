#include "machine.hpp"

namespace archec::nusmv {

using flat::Cell;
using flat::CellId;
using flat::Node;
using Kind = Variable::Kind;

namespace {

/// The same Net, but that code reads its signals as they are, rather than as they were at first.
Net with_signals_kept(Net net) {
  for (Cell& cell : net.cells)
    if (cell.role == Cell::Role::Signal && cell.owner.kind != Owner::Kind::Watch) cell.role = Cell::Role::Memory;
  return net;
}

/// The last ones need no mention if they leave it as it would be without them.
void add_cases(Variable& variable, std::vector<Variable::Case> cases, const Term& otherwise) {
  std::erase_if(cases, [](const Variable::Case& each) { return each.when.is(false); });
  while (!cases.empty() && cases.back().value == otherwise) cases.pop_back();
  std::ranges::move(cases, std::back_inserter(variable.cases));
}

} // namespace

Owner owner_of(const Move& move) { return move.part ? Owner{Owner::Kind::Part, move.part.index()} : Owner(); }

Machine::Machine(Net uncounted, bool is_timed) : net(std::move(uncounted)), schedule(net, is_timed) {
  for (std::uint32_t move = 0; move < net.moves.size(); ++move) add({Kind::Move, move});
  add_cells();
  define_what_is_due();
  for (std::uint32_t move = 0; move < net.moves.size(); ++move) add_move(move);
  add_watches();
}

VariableId Machine::add(Variable variable) {
  variables.push_back(std::move(variable));
  return static_cast<VariableId>(variables.size() - 1);
}

Term Machine::leaf_for(VariableId id) const {
  const Variable& variable = variables[id];
  return shared_(
      leaf(Node::Kind::Unknown, id, variable.cell != nullptr ? variable.cell->sort : flat::Sort::Bool, variable.range));
}

void Machine::add_cells() {
  for (CellId id = 0; id < net.cells.size(); ++id) {
    const Cell& cell = net.cells[id];
    if (cell.role == Cell::Role::Scratch || (!cell.is_kept() && cell.owner.kind == Owner::Kind::Watch)) continue;
    for (std::uint32_t position = 0; position < cell.initial.size(); ++position) {
      const VariableId own = add({cell.is_kept() ? Kind::Kept : Kind::Signal, position, &cell, cell.range});
      places_[{id, position}] = own;
      if (cell.is_kept()) nexts_[own] = add({Kind::Next, own, &cell, cell.range});
    }
  }
}

flat::Substitution Machine::reading(Reader reader) const {
  return flat::Substitution([this, reader](const Term& term, const std::vector<Term>& operands) {
    if (term->kind == Node::Kind::Picked) return leaf_for(reader.first_pick + term->index);
    if (term->kind != Node::Kind::Cell) return without_shifts(term, operands);
    const auto position = static_cast<std::uint32_t>(operands.empty() ? 0 : operands[0]->value.as_integer());
    const VariableId id = places_.at({term->index, position});
    const Cell& cell = net.cells[term->index];
    return leaf_for(cell.is_kept() && reader.sees_after && cell.owner != reader.sees_after ? nexts_.at(id) : id);
  });
}

Term Machine::in_variables(const Term& term) const { return shared_(reading({})(flat::Effect().after(net, term))); }

void Machine::define_what_is_due() {
  const Term whole = in_variables(net.is_due);
  define_arrivals(whole);
  if (whole->is(sys::Op::Or)) glossary.define({whole, {}, "something is due"});
}

/// Of the reasons why something is due, only a link's takes two tests.
void Machine::define_arrivals(const Term& reason) {
  if (reason->is(sys::Op::Or))
    for (const Term& each : reason->operands) define_arrivals(each);
  if (!reason->is(sys::Op::And)) return;
  for_each_node(reason, [&](const Node& node) {
    if (node.kind == Node::Kind::Unknown) glossary.define({reason, variables[node.index].cell->owner, "is due"});
  });
}

std::vector<Term> Machine::add_ways(const flat::Effect& effect, VariableId cause, Owner actor,
                                    flat::Substitution& read) {
  std::vector<Term> taken;
  for (const auto& [from, condition, notes] : effect.ways) {
    taken.push_back(shared_((from == flat::none ? leaf_for(cause) : taken[from]) & read(condition)));
    if (!notes.empty()) glossary.define({taken.back(), actor, notes[0].text, notes});
  }
  return taken;
}

Term Machine::add_effect(const flat::Effect& effect, VariableId cause, Owner actor) {
  flat::Substitution read = reading({static_cast<VariableId>(variables.size()),
                                     actor.kind == Owner::Kind::Watch ? std::optional(actor) : std::nullopt});
  for (const flat::Pick& pick : effect.picks) {
    const Range range = flat::hull(pick.among);
    add({Kind::Pick,
         pick.choice,
         &net.cells[pick.cell],
         range,
         {},
         pick.among,
         shared_(leaf_for(cause) & read(pick.is_made))});
  }
  const std::vector<Term> taken = add_ways(effect, cause, actor, read);
  for (const auto& [cell, value] : effect.interims)
    if (net.cells[cell].role != Cell::Role::Signal)
      glossary.suggest(shared_(read(value)), (net.cells[cell].is_kept() ? "new " : "") + net.cells[cell].name);
  for (const auto& [place, stores] : effect.stores) {
    const auto id = places_.find(place);
    if (id == places_.end()) continue;
    Variable& variable = variables[id->second];
    std::vector<Variable::Case> cases;
    for (const auto& [way, condition, value] : stores)
      cases.push_back(
          {cause, shared_(taken[way] & read(condition)), shared_(as_sort(read(value), variable.cell->sort))});
    add_cases(variable, std::move(cases),
              variable.kind == Kind::Kept ? leaf_for(id->second) : constant(variable.initial(), variable.cell->sort));
  }
  return shared_(read(effect.is_allowed));
}

void Machine::add_move(std::uint32_t number) {
  const Move& move = net.moves[number];
  flat::Block code{require(move.guard)};
  if (!move.is_step() && schedule.is_timed)
    for (const Watch& watch : net.watches) append(code, watch.close);
  append(code, move.code);
  is_allowed.push_back(add_effect(effect_of(net, code), number, owner_of(move)));
}

/// No step assigns a watch's cell, so its case for all steps meets no other.
void Machine::add_watches() {
  const Net listening = with_signals_kept(net);
  const VariableId is_observed = variable_for(schedule.is_observed.cell);
  for (std::uint32_t index = 0; index < net.watches.size(); ++index)
    if (!add_effect(effect_of(listening, net.watches[index].step), is_observed, Owner{Owner::Kind::Watch, index})
             .is(true))
      throw std::logic_error("a watch that holds the system back");
  // What is excused again and again after a move is so before one too.
  for (const auto& [name, done, excused] : schedule.justice)
    justice.push_back(shared_(reading({})(flat::Effect().after(listening, excused | done))));
}

} // namespace archec::nusmv

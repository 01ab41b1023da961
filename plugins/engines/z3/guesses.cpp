#include "lemmas.hpp"

namespace archec::smt {
namespace {

using flat::Cell;
using flat::Node;
using flat::Sort;
using sys::Op;

constexpr std::int64_t most_listed_values = 24;
constexpr std::size_t most_limits = 12;
constexpr std::size_t most_guesses = 4000;

/// Something that is simply true or false of one cell.
struct Literal {
  Term holds;
  const Cell* cell;
  bool is_mode; ///< It says where a machine stands, that a flag is so, or that a timer or a link is busy.
};

/// For each cell, its initial value, and then constants that it is given or is compared with, also through arithmetic.
class Limits {
public:
  Limits(const System& system, const Term& goal) : net_(system.net) {
    for (const flat::Place place : system.places)
      note(place.cell, flat::constant(net_.cells[place.cell].initial[place.position], net_.cells[place.cell].sort));
    note_comparisons(goal);
    for_each_block(net_, [&](const flat::Block& block) {
      for_each_statement(block, [&](const flat::Statement& statement) { note_limits_in(statement); });
    });
    for (const auto& [place, value] : system.relation.values)
      if (net_.cells[place.cell].is_kept()) note_constants(place.cell, value);
  }

  std::span<const Term> of(flat::CellId cell) const { return limits_.at(cell); }

private:
  void note(flat::CellId cell, const Term& limit) {
    std::vector<Term>& own = limits_[cell];
    if (own.size() < most_limits && limit->sort == net_.cells[cell].sort && std::ranges::find(own, limit) == own.end())
      own.push_back(limit);
  }

  void note_limits_in(const flat::Statement& statement) {
    for (const Term& operand : statement.operands) note_comparisons(operand);
    if (statement.kind == flat::Statement::Kind::Assign && statement.operands[0].is_constant())
      note(statement.index, statement.operands[0]);
  }

  void note_comparisons(const Term& term) {
    for_each_node(term, [&](const Node& node) {
      if (!node.is(Op::Min) && !node.is(Op::Max) &&
          !(node.kind == Node::Kind::Operation && sys::is_comparison(node.op)))
        return;
      const std::size_t side = node.operands[0].is_constant() ? 0 : 1;
      for_each_node(node.operands[1 - side], [&](const Node& inner) {
        if (inner.kind == Node::Kind::Cell && node.operands[side].is_constant()) note(inner.index, node.operands[side]);
      });
    });
  }

  void note_constants(flat::CellId cell, const Term& value) {
    for_each_node(value, [&](const Node& node) {
      if (node.kind == Node::Kind::Constant) note(cell, flat::constant(node.value, node.sort));
    });
  }

  const flat::Net& net_;
  std::map<flat::CellId, std::vector<Term>> limits_;
};

void add_literals(const Cell& cell, const Term& value, std::span<const Term> limits, std::vector<Literal>& all) {
  const auto add = [&](const Term& holds, bool is_mode = false, bool opposite_is_mode = false) {
    if (!holds.is_constant()) all.insert(all.end(), {{holds, &cell, is_mode}, {!holds, &cell, opposite_is_mode}});
  };
  if (cell.sort == Sort::Bool) return add(value, true, true);
  if (cell.sort == Sort::Integer && cell.is_declared() && flat::values_in({&cell.range, 1}) <= most_listed_values) {
    for (std::int64_t each = cell.range.low.as_integer(); each <= cell.range.high.as_integer(); ++each)
      add(equals(value, each), cell.role == Cell::Role::State || !cell.labels.empty());
    return;
  }
  if (cell.sort == Sort::Real) add(operation(Op::IsFinite, value));
  if (cell.sort == Sort::Integer && cell.role == Cell::Role::Memory) add(!equals(value, limits[0]), true, true);
  for (const Term& limit : limits)
    for (const Op op : {Op::LessEqual, Op::GreaterEqual}) add(operation(op, value, limit));
}

/// Of a link, only its length and its oldest message are guessed at.
std::vector<Literal> literals_of(const System& system, const Term& goal) {
  const Limits limits(system, goal);
  const std::array few{flat::number(0), flat::number(1), flat::number(2), flat::number(4)};
  std::vector<Literal> all;
  for (const flat::Place place : system.places) {
    const Cell& cell = system.net.cells[place.cell];
    const bool is_of_link = cell.owner.kind == flat::Owner::Kind::Queue;
    if (!is_of_link || place.position == 0)
      add_literals(cell, system.net.read(place), is_of_link ? few : limits.of(place.cell), all);
  }
  return all;
}

} // namespace

/// Each literal; and that a mode brings one about, those of one owner or of the watch first.
std::vector<Term> guesses_for(const System& system, const Term& goal) {
  const std::vector<Literal> literals = literals_of(system, goal);
  const Term is_inside_step = !flat::Effect().after(system.net, system.net.is_settled);
  std::vector<Term> guesses{goal};
  for (const Literal& literal : literals)
    guesses.insert(guesses.end(), {literal.holds, is_inside_step | literal.holds});
  for (const bool is_likely : {true, false}) {
    for (const Literal& cause : literals) {
      for (const Literal& effect : literals) {
        const bool is_near =
            cause.cell->owner == effect.cell->owner || effect.cell->owner.kind == flat::Owner::Kind::Watch;
        const bool is_telling = effect.is_mode || effect.cell->is_declared();
        if (cause.is_mode && is_telling && cause.cell != effect.cell && is_near == is_likely &&
            guesses.size() < most_guesses)
          guesses.push_back(is_inside_step | (!cause.holds) | effect.holds);
      }
    }
  }
  return guesses;
}

} // namespace archec::smt

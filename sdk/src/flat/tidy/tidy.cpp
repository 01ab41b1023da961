#include "flat/tidy/tidy.hpp"

namespace archec::flat {
namespace {

using Kind = Statement::Kind;

/// A model's variable keeps the range that it declares, unless it has more values than this.
constexpr std::int64_t most_declared = 1 << 16;

void narrow_cells(Net& net) {
  std::vector<Range> given;
  given.reserve(net.cells.size());
  for (const Cell& cell : net.cells)
    given.push_back({std::ranges::min(cell.initial, std::less<>()), std::ranges::max(cell.initial, std::less<>())});
  const auto give = [&](CellId id, const Range& range) { given[id] = hull(given[id], range); };
  for_each_block(net, [&](const Block& block) {
    for_each_statement(block, [&](const Statement& statement) {
      if (statement.kind == Kind::Assign) give(statement.index, statement.operands[0]->range);
      if (statement.kind == Kind::Choose) give(statement.index, hull(statement.among));
      if (statement.kind != Kind::Push) return;
      for (std::size_t i = 0; const CellId field : net.queues[statement.index].cargoes[statement.number].fields)
        give(field, statement.operands[i++]->range);
    });
  });
  for (CellId id = 0; id < net.cells.size(); ++id) {
    Cell& cell = net.cells[id];
    const bool is_declared = cell.is_declared() && values_in({&cell.range, 1}) <= most_declared;
    if (cell.sort != Sort::Real && !is_declared)
      cell.range = {std::max(cell.range.low, given[id].low), std::min(cell.range.high, given[id].high)};
  }
}

} // namespace

void tidy(Net& net, const Keeps& keeps) {
  for (int round = 0; round < 3; ++round) {
    slice(net, keeps);
    narrow_cells(net);
    const Facts nothing(net, false);
    for_each_outer_term(net, [&](Term& term) { term = nothing.value_of(term); });
    for (Move& move : net.moves) simplify(net, move);
    for (Watch& watch : net.watches) simplify(net, watch);
  }
  slice(net, keeps);
}

} // namespace archec::flat

// Code is walked with a list of open ways: the ends of the branches so far, each with what is known there. A test that
// each of them decides goes into those branches, which is what undoes the flags that stand for `return`.
#include "flat/tidy/tidy.hpp"

namespace archec::flat {
namespace {

using Kind = Statement::Kind;

constexpr std::size_t most_ways = 128;
/// In statements.
constexpr std::size_t worth_repeating = 6;
constexpr std::size_t most_unrolled = 4096;

struct Way {
  Block* out; ///< It stays where it is, since a statement's blocks do when the statement is moved.
  Facts facts;
};
using Ways = std::vector<Way>;

std::size_t size_of(std::span<const Statement> block, const Facts* facts = nullptr) {
  std::size_t size = 0;
  for (const Statement& statement : block) {
    const Term decided =
        statement.kind == Kind::If && facts != nullptr ? facts->value_of(statement.operands[0]) : Term();
    if (decided.exists() && decided.is_constant()) {
      size += size_of(statement.blocks[decided.is(true) ? 0 : 1], facts);
      continue;
    }
    size += statement.kind != Kind::Note ? 1 : 0;
    for (const Block& inner : statement.blocks) size += size_of(inner, facts);
  }
  return size;
}

Way joined(Ways ways, Block* out) {
  for (const Way& other : std::span(ways).subspan(1)) ways[0].facts.join(other.facts);
  return {out, std::move(ways[0].facts)};
}

void add(Ways& ways, Ways more) { std::ranges::move(more, std::back_inserter(ways)); }

class Simplifier {
public:
  explicit Simplifier(const Net& net) : net_(net) {}

  Ways run(const Block& block, Way from) {
    Block* const out = from.out;
    Ways ways;
    ways.push_back(std::move(from));
    for (const Statement& statement : block) {
      if (ways.size() > 1 && !goes_into_each(statement, ways)) {
        Way one = joined(std::exchange(ways, {}), out);
        ways.push_back(std::move(one));
      }
      for (Way& way : std::exchange(ways, {})) add(ways, run(statement, std::move(way)));
    }
    return ways;
  }

private:
  bool goes_into_each(const Statement& statement, const Ways& ways) const {
    const bool is_scratch = statement.kind == Kind::Assign && net_.cells[statement.index].role == Cell::Role::Scratch;
    if (ways.size() > most_ways || !(is_scratch || statement.kind == Kind::If || statement.kind == Kind::Require))
      return false;
    std::size_t size = 0;
    for (const Way& way : ways) {
      if (!way.facts.value_of(statement.operands[0]).is_constant()) return false;
      if (statement.kind == Kind::If) size += size_of({&statement, 1}, &way.facts);
    }
    return size <= size_of({&statement, 1}) + worth_repeating;
  }

  Ways run(const Statement& written, Way way) {
    if (written.kind == Kind::While) return loop(written, std::move(way));
    Statement statement{written.kind, written.index, written.number, {},
                        {},           written.among, written.text,   written.where};
    for (const Term& operand : written.operands) statement.operands.push_back(way.facts.value_of(operand));
    if (written.kind == Kind::If) return branch(std::move(statement), written.blocks, std::move(way));
    Ways ways;
    if (emit(std::move(statement), way)) ways.push_back(std::move(way));
    return ways;
  }

  Ways branch(Statement test, std::span<const Block> blocks, Way way) {
    const Term condition = test.operands[0];
    if (condition.is_constant()) return run(blocks[condition.is(true) ? 0 : 1], std::move(way));
    Facts then = way.facts;
    Facts otherwise = way.facts;
    if (!then.assume(condition)) return run(blocks[1], std::move(way));
    if (!otherwise.assume(!condition)) return run(blocks[0], std::move(way));
    ++emitted_;
    test.blocks.resize(2);
    Block* const branches = way.out->emplace_back(std::move(test)).blocks.data();
    Ways ways = run(blocks[0], {branches, std::move(then)});
    add(ways, run(blocks[1], {branches + 1, std::move(otherwise)}));
    return ways;
  }

  /// False if no run gets past it.
  bool emit(Statement statement, Way& way) {
    bool goes_on = true;
    if (statement.kind == Kind::Assign) {
      const Term& value = statement.operands[0];
      const Term position = statement.operands.size() > 1 ? statement.operands[1] : Term();
      if (way.facts.value_of(net_.read(statement.index, position)) == value) return true;
      way.facts.assign(statement.index, value, position);
    } else if (statement.kind == Kind::Require) {
      if (statement.operands[0].is(true)) return true;
      goes_on = way.facts.assume(statement.operands[0]);
    } else if (statement.kind == Kind::Choose) {
      way.facts.forget(statement.index, hull(statement.among));
    } else if (statement.kind != Kind::Note) {
      way.facts.forget(Block{statement});
    }
    ++emitted_;
    way.out->push_back(std::move(statement));
    return goes_on;
  }

  Ways loop(const Statement& written, Way way) {
    Block unrolled;
    Ways ways;
    if (const std::size_t before = emitted_; !unroll(written, {&unrolled, way.facts}, before, ways)) {
      emitted_ = before;
      return keep_loop(written, std::move(way));
    }
    for (Way& each : ways)
      if (each.out == &unrolled) each.out = way.out;
    append(*way.out, std::move(unrolled));
    return ways;
  }

  /// Adds the ways on which it has ended. False if it is not seen to end, or grows too long before it does.
  bool unroll(const Statement& loop, Way way, std::size_t before, Ways& ended) {
    const auto goes_round = [&](const Way& each) { return each.facts.value_of(loop.operands[0]).is(true); };
    while (goes_round(way)) {
      if (++emitted_ - before > most_unrolled) return false;
      Block* const out = way.out;
      Ways ways = run(loop.blocks[0], std::move(way));
      if (ways.empty() || !std::ranges::all_of(ways, goes_round))
        return std::ranges::all_of(ways, [&](Way& each) {
          return emitted_ - before <= 3 * size_of(loop.blocks[0]) + 50 && unroll(loop, std::move(each), before, ended);
        });
      way = ways.size() == 1 ? std::move(ways[0]) : joined(std::move(ways), out);
    }
    ended.push_back(std::move(way));
    return ended.back().facts.value_of(loop.operands[0]).is(false);
  }

  Ways keep_loop(const Statement& written, Way way) {
    way.facts.forget(written.blocks[0]);
    const Term condition = way.facts.value_of(written.operands[0]);
    Statement kept{.kind = Kind::While, .operands = {condition}, .blocks = {{}}, .where = written.where};
    if (Facts inside = way.facts; inside.assume(condition))
      run(written.blocks[0], {kept.blocks.data(), std::move(inside)});
    way.out->push_back(std::move(kept));
    Ways ways;
    ways.push_back(std::move(way));
    return ways;
  }

  const Net& net_;
  std::size_t emitted_ = 0;
};

} // namespace

Block simplified(const Net& net, const Block& code, Facts facts) {
  Block out;
  Simplifier(net).run(code, {&out, std::move(facts)});
  return out;
}

void simplify(const Net& net, Move& move) {
  Facts facts(net, true);
  move.guard = facts.value_of(move.guard);
  for (CellId id = 0; move.kind == Move::Kind::Start && id < net.cells.size(); ++id)
    if (const Cell& cell = net.cells[id]; cell.is_kept() && cell.length == 0) facts.assign(id, cell.at_first(), {});
  if (move.kind != Move::Kind::Start && !facts.assume(move.guard)) move.guard = truth(false);
  move.code =
      move.guard.is(false) && move.kind != Move::Kind::Start ? Block() : simplified(net, move.code, std::move(facts));
}

void simplify(const Net& net, Watch& watch) {
  for (Block* code : {&watch.step, &watch.close}) *code = simplified(net, *code, Facts(net, false));
}

} // namespace archec::flat

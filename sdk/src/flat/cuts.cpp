#include "flat/counting.hpp"

#include "flat/tidy/tidy.hpp"

namespace archec::flat {
namespace {

using Kind = Statement::Kind;

class Cutting {
public:
  Cutting(Net& net, std::int64_t loops) : net_(net), waiting_(net.add_number("inside loop", {}, between(0, loops))) {}

  void run() {
    const std::size_t whole_moves = net_.moves.size();
    for (std::size_t i = 0; i < whole_moves; ++i) {
      net_.moves[i].guard = is_free() & net_.moves[i].guard;
      if (!has(net_.moves[i].code, Kind::While)) continue;
      const Move whole = net_.moves[i];
      keep_cells_of(whole.code);
      add_resumes(whole, whole.code, {});
      net_.moves[i].code = up_to_loop(whole.code);
    }
    net_.is_settled = net_.is_settled & is_free();
    for (Fairness& fair : net_.fairness) fair.excused = is_free() & fair.excused;
  }

private:
  Term is_free() const { return equals(waiting_, 0); }

  /// What the move has assigned must outlast it now, and so is put by while it waits.
  void keep_cells_of(const Block& code) {
    putting_by_.clear();
    taking_up_.clear();
    for (const CellId id : cells_assigned_in(net_, code)) {
      Cell twin = net_.cells[id];
      if (twin.is_kept()) continue;
      twin.role = Cell::Role::Memory;
      twin.name += " so far";
      if (!twins_.contains(id)) twins_[id] = net_.add(twin).cell;
      for (std::uint32_t i = 0; i < twin.initial.size(); ++i) {
        const Term position = twin.length > 0 ? number(i) : Term();
        putting_by_.push_back(assign(twins_[id], net_.read(id, position), position));
        append(taking_up_,
               {assign(id, net_.read(twins_[id], position), position), assign(twins_[id], twin.at_first(i), position)});
      }
    }
  }

  Block up_to_loop(std::span<const Statement> block) const {
    Block code;
    for (const Statement& statement : block) {
      if (!has({statement}, Kind::While)) {
        code.push_back(statement);
        continue;
      }
      Block rest = up_to_loop(block.subspan(static_cast<std::size_t>(&statement - block.data()) + 1));
      if (statement.kind == Kind::While) {
        code.push_back(when(statement.operands[0], putting_by_, std::move(rest)));
        code.back().blocks[0].push_back(waiting_.set(number(statement.index)));
      } else {
        code.push_back(when(statement.operands[0], up_to_loop(statement.blocks[0]), up_to_loop(statement.blocks[1])));
        code.push_back(when(is_free(), std::move(rest)));
      }
      break;
    }
    return code;
  }

  /// `after` is all that follows the block in its move.
  void add_resumes(const Move& whole, const Block& block, const Block& after) {
    for (auto statement = block.begin(); statement != block.end(); ++statement) {
      if (!has({*statement}, Kind::While)) continue;
      const bool is_loop = statement->kind == Kind::While;
      Block rest(statement + (is_loop ? 0 : 1), block.end());
      append(rest, after);
      for (const Block& inner : statement->blocks) add_resumes(whole, inner, rest);
      if (!is_loop) continue;
      Block round = statement->blocks[0];
      append(round, std::move(rest));
      Move resume{Move::Kind::Resume,
                  whole.name + ", and goes on",
                  whole.where,
                  whole.part,
                  0,
                  whole.deed,
                  0,
                  equals(waiting_, statement->index),
                  taking_up_};
      append(resume.code, {waiting_.set(number(0)), require(statement->operands[0])});
      append(resume.code, up_to_loop(round));
      net_.moves.push_back(std::move(resume));
    }
  }

  Net& net_;
  Ref waiting_;
  std::map<CellId, CellId> twins_;
  Block putting_by_;
  Block taking_up_;
};

} // namespace

void cut_loops(Net& net) {
  std::uint32_t loops = 0;
  for (Move& move : net.moves)
    for_each_statement(move.code,
                       [&](Statement& each) { each.index = each.kind == Kind::While ? ++loops : each.index; });
  if (loops == 0) return;
  Cutting(net, loops).run();
  tidy(net, &Cell::is_declared);
}

} // namespace archec::flat

#include "flat/build/inliner.hpp"

#include "codegen/tidying.hpp"
#include "lower/refusal.hpp"

#include <fmt/core.h>

namespace archec::flat {
namespace {

using Kind = prog::Statement::Kind;

constexpr std::size_t most_statements = 200'000;
constexpr double most_rounds = 1e6;

bool may_return(std::span<const prog::Statement> block) {
  bool found = false;
  prog::for_each_statement(block, [&](const prog::Statement& each) { found = found || each.kind == Kind::Return; });
  return found;
}

Cell::Role role_of(const prog::Variable& variable) {
  constexpr std::array roles{Cell::Role::Model, Cell::Role::State, Cell::Role::Memory, Cell::Role::Scratch};
  return roles.at(static_cast<std::size_t>(variable.role));
}

} // namespace

Inliner::Inliner(Net& into, Owner of, const prog::Unit& unit)
    : net(into), owner(of), types_(into.stage.program.types), unit_(unit) {
  for (const prog::Variable& each : unit.variables)
    variables_.emplace_back(net, each.type,
                            Cell{.name = each.name, .owner = owner, .role = role_of(each), .where = each.where},
                            each.initial);
}

Storage Inliner::local(Frame& frame, std::uint32_t index) {
  const sys::Local& declared = frame.procedure.locals[index];
  return frame.locals.try_emplace(index, net, declared.type, scratch(declared.name, frame.procedure.where))
      .first->second;
}

Storage Inliner::storage_of(const prog::Expr& name) {
  return name.kind == prog::Expr::Kind::Variable ? variables_[name.index] : local(*frame_, name.index);
}

Scalars Inliner::call(prog::ProcedureId procedure, const Scalars& arguments, Block& out) {
  return call(unit_, procedure, arguments, out);
}

Scalars Inliner::call(const prog::Unit& unit, prog::ProcedureId id, const Scalars& arguments, Block& out) {
  const prog::Procedure& procedure = unit.procedures[id];
  const auto [known, is_new] = frames_.try_emplace(&procedure, Frame{procedure, unit});
  Frame& frame = known->second;
  if (is_new && procedure.result != sys::types::nothing)
    frame.result.emplace(net, procedure.result, scratch(procedure.name, procedure.where));
  if (is_new && may_return(procedure.body))
    frame.has_returned = net.add(scratch(procedure.name + " done", procedure.where));

  begins(procedure, out);
  auto next = arguments.begin();
  for (std::uint32_t i = 0; i < procedure.parameters; ++i) {
    const auto first =
        std::exchange(next, next + static_cast<std::ptrdiff_t>(types_.scalars_in(procedure.locals[i].type)));
    local(frame, i).write({first, next}, out);
  }
  if (frame.has_returned) out.push_back(frame.has_returned->set(false));
  Frame* const caller = std::exchange(frame_, &frame);
  add(procedure.body, out);
  frame_ = caller;
  return frame.result ? frame.result->read() : Scalars();
}

void Inliner::add(std::span<const prog::Statement> block, Block& out) {
  Block* into = &out;
  for (const prog::Statement& statement : block) {
    if (++statements_ > most_statements)
      throw lower::Refusal(
          frame_->procedure.where,
          fmt::format("with each call written out, `{}` has more than {} statements", unit_.name, most_statements),
          "check a smaller piece of the system", "too-large");
    Block made;
    add(statement, made);
    const Location where = statement.where.line() > 0 ? statement.where : frame_->procedure.where;
    for_each_statement(made, [&](Statement& each) { each.where = each.where.line() > 0 ? each.where : where; });
    append(*into, std::move(made));
    if (may_return({&statement, 1})) into = out.emplace_back(when(!*frame_->has_returned, {})).blocks.data();
  }
}

Scalars Inliner::worked_out(std::span<const prog::Expr> operands, Block& out) {
  Values values(types_, *this);
  Scalars all;
  for (const prog::Expr& operand : operands) std::ranges::move(values.scalars(operand), std::back_inserter(all));
  if (!values.fails().is(false)) fail(out.emplace_back(when(values.fails(), {})).blocks[0]);
  return all;
}

void Inliner::store(const prog::Expr& target, Scalars scalars, Block& out) {
  Values values(types_, *this);
  const Storage place = values.place(target);
  if (!values.fails().is(false)) fail(out.emplace_back(when(values.fails(), {})).blocks[0]);
  // As in `a = [a[1], a[0]]`.
  if (scalars.size() > 1 && std::ranges::any_of(scalars, [&](const Term& term) { return place.is_read_by(term); })) {
    const Storage copy(net, target.type, scratch("copy", target.where));
    copy.write(scalars, out);
    scalars = copy.read();
  }
  place.write(scalars, out);
}

void Inliner::add(const prog::Statement& statement, Block& out) {
  const std::span<const prog::Expr> operands = statement.operands;
  switch (statement.kind) {
  case Kind::Assign: return store(operands[0], worked_out(operands.subspan(1), out), out);
  case Kind::If: {
    Statement test = when(as_sort(worked_out(operands, out)[0], Sort::Bool), {});
    for (std::size_t i = 0; i < statement.blocks.size(); ++i) add(statement.blocks[i], test.blocks[i]);
    return out.push_back(std::move(test));
  }
  case Kind::Switch: return add_switch(statement, out);
  case Kind::Repeat: return add_loop(statement, out);
  case Kind::Call: return add_call(statement, out);
  case Kind::Return:
    if (!operands.empty()) frame_->result->write(worked_out(operands, out), out);
    return out.push_back(frame_->has_returned->set(true));
  case Kind::Choose: return add_choice(statement, out);
  case Kind::Fail: return fail(out);
  case Kind::Print:
    for (const prog::Expr& operand : operands)
      if (codegen::may_fail(operand)) worked_out({&operand, 1}, out);
    return;
  default: return reach_out(statement, worked_out(operands, out), out);
  }
}

void Inliner::add_switch(const prog::Statement& statement, Block& out) {
  const Term value = worked_out(statement.operands, out)[0];
  // Each `else` is a level for whatever walks the code, and carries all the tests before it. So many cases are halved.
  constexpr std::size_t most_in_a_row = 64;
  const bool is_in_order = std::ranges::is_sorted(statement.among, std::less<>(), &Range::low);
  const std::function<void(std::size_t, std::size_t, Block*)> add_cases = [&](auto first, auto end, Block* into) {
    if (is_in_order && end - first > most_in_a_row) {
      const std::size_t middle = (first + end) / 2;
      const Range lower{statement.among[first].low, statement.among[middle - 1].high};
      Statement& half = into->emplace_back(when(is_inside(value, lower), {}));
      add_cases(first, middle, half.blocks.data());
      return add_cases(middle, end, &half.blocks[1]);
    }
    for (std::size_t i = first; i < end; ++i) {
      Statement& test = into->emplace_back(when(is_inside(value, statement.among[i]), {}));
      add(statement.blocks[i], test.blocks[0]);
      into = &test.blocks[1];
    }
  };
  add_cases(0, statement.blocks.size(), &out);
}

/// The loop has a count of its own, which goes one past the last, where the model's counter could not.
void Inliner::add_loop(const prog::Statement& statement, Block& out) {
  const Scalars ends = worked_out(std::span(statement.operands).subspan(1), out);
  Cell cell = scratch("round", statement.where);
  cell.sort = Sort::Integer;
  cell.range = hull(ends[0]->range, plus(ends[1], 1)->range);
  const Ref count = net.add(cell);
  out.push_back(count.set(ends[0]));
  Term last = ends[1];
  if (!last.is_constant()) {
    const Ref kept = net.add_number("last round", owner, last->range, Cell::Role::Scratch);
    out.push_back(kept.set(std::exchange(last, kept)));
  }
  const Term has_returned = may_return(statement.blocks[0]) ? Term(*frame_->has_returned) : truth(false);
  Statement loop{.kind = Statement::Kind::While,
                 .operands = {(!has_returned) & operation(sys::Op::LessEqual, count, last)},
                 .blocks = {{}}};
  store(statement.operands[0], {count}, loop.blocks[0]);
  loop.blocks[0].push_back(count.set(plus(count, 1)));
  const double outer = std::exchange(rounds_, rounds_ * static_cast<double>(values_in({&cell.range, 1})));
  // The simulator ends a step that goes round too often, as a run-time error, and a Net would not.
  if (rounds_ > most_rounds)
    throw lower::Refusal(statement.where, "this loop may go round more than a million times in one step", "shorten it",
                         "too-large");
  add(statement.blocks[0], loop.blocks[0]);
  rounds_ = outer;
  out.push_back(std::move(loop));
}

void Inliner::add_call(const prog::Statement& statement, Block& out) {
  const std::span<const prog::Expr> operands = statement.operands;
  const Scalars arguments = worked_out(operands.first(operands.size() - (statement.has_result ? 1 : 0)), out);
  const bool is_shared = statement.callee.owner == prog::Callee::Owner::Shared;
  Scalars result =
      call(is_shared ? net.stage.program.shared : frame_->unit, statement.callee.procedure, arguments, out);
  if (statement.has_result) store(operands.back(), std::move(result), out);
}

void Inliner::add_choice(const prog::Statement& statement, Block& out) {
  const auto [known, is_new] = choices_.try_emplace(&statement);
  auto& [cell, number] = known->second;
  if (is_new) {
    const std::vector<engine::Site>& sites = net.stage.image.sites;
    const sys::PartId part = owner.kind == Owner::Kind::Part ? sys::PartId(owner.index) : sys::PartId();
    const auto is_here = [&](const engine::Site& site) { return site.statement == &statement && site.part == part; };
    const auto site = static_cast<std::uint32_t>(std::ranges::find_if(sites, is_here) - sites.begin());
    std::string name = net.stage.name_of_choice(site);
    std::erase(name, '`');
    Cell chosen = cell_for(types_, statement.operands[0].type, scratch(std::move(name), frame_->procedure.where));
    chosen.range = hull(statement.among);
    cell = net.add(std::move(chosen)).cell;
    number = net.add(Choice{site});
  }
  out.push_back(choose(cell, number, statement.among));
  store(statement.operands[0], {net.read(cell)}, out);
}

} // namespace archec::flat

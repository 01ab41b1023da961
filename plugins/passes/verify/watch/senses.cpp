#include "watch/senses.hpp"

#include "eval/evaluator.hpp"
#include "monitor/clock.hpp"
#include "program/scalars.hpp"
#include "system/logic.hpp"
#include "system/naming.hpp"
#include "watch/unprovable.hpp"

#include <fmt/core.h>

namespace archec::verify {
namespace {

using sys::Expr;
using sys::Op;
using Kind = sys::Observable::Kind;

/// How far a count or a time is followed where no constant says how far it matters.
constexpr std::uint64_t most_computed_with = 1023;

} // namespace

Senses::Senses(const Stage& on, const sys::Property& property, std::span<const Reading> read, Nanoseconds tick_length,
               Bits& bits)
    : stage(on), readings(read), tick(tick_length),
      may_read_age_(monitor::is_judged_only_at_events(on.system, property)) {
  for (const Reading& reading : readings) {
    wholes.push_back(reading.expr != nullptr ? reads_of(*reading.expr) : std::vector<sys::ObservableId>());
    roots.push_back(reading.kind == Reading::Kind::Condition ? add_term(*reading.expr, bits) : none);
    if (reading.kind == Reading::Kind::Capture && !stage.system.types[reading.expr->type].is_scalar())
      throw Unprovable("its `trigger()` keeps a whole list or text; name the items that it needs");
    if (reading.kind == Reading::Kind::Changing || reading.kind == Reading::Kind::Capture) keep_for(*reading.expr);
  }
  for (const sys::ObservableId id : observables_of(property)) {
    const sys::Observable& what = observable(id);
    if (what.message) messages.insert(what.message);
    if (what.is_event()) events.push_back(id);
    if (what.kind >= Kind::Variable) of_parts.push_back(id);
    if (what.kind == Kind::Time) clock = id;
  }
  lay_out(bits);
}

std::uint32_t Senses::add_term(const Expr& expr, Bits& bits) {
  Term term{.expr = &expr, .reads = reads_of(expr)};
  if (is_of_one_message(stage.system, expr)) {
    std::vector<Value> at_start;
    for (const sys::Observable& each : stage.system.observables) at_start.push_back(first_value_of(each));
    eval::Evaluator evaluator(stage.system, at_start);
    term.kind = Term::Kind::Held;
    term.first = static_cast<std::uint64_t>(monitor::truth_of(evaluator.evaluate(expr)));
    term.held = bits.add(erred, "the truth of its conditions");
  } else if (is_connective(expr.op) &&
             std::ranges::any_of(term.reads, [&](sys::ObservableId id) { return is_of_field(observable(id)); })) {
    term.kind = expr.op == Op::Not ? Term::Kind::Not : (expr.op == Op::And ? Term::Kind::And : Term::Kind::Or);
    term.left = add_term(expr.operands.front(), bits);
    if (expr.op != Op::Not) term.right = add_term(expr.operands.back(), bits);
  } else {
    keep_for(expr);
  }
  terms.push_back(std::move(term));
  return static_cast<std::uint32_t>(terms.size() - 1);
}

/// `limit` is the constant that it is compared with, if any.
void Senses::keep_for(const Expr& expr, const Expr* limit) {
  const auto is = [&](const Expr& e, Kind kind) {
    return e.op == Op::Observed && observable(sys::ObservableId(e.index)).kind == kind;
  };
  if (expr.op == Op::Subtract && is(expr.operands[0], Kind::Time) && is(expr.operands[1], Kind::SentAt) &&
      may_read_age_)
    return keep_tally(sys::ObservableId(expr.operands[1].index), limit);
  if (is(expr, Kind::Time) || is(expr, Kind::SentAt) || is(expr, Kind::LogTime))
    throw Unprovable("it computes with the clock, which never repeats; compare `age` or `time` with a constant");
  if (is(expr, Kind::Interval) || is(expr, Kind::SentCount) || is(expr, Kind::ReceivedCount))
    return keep_tally(sys::ObservableId(expr.index), limit);
  if (const std::optional<Selection> selection = selection_in(stage.program.types, expr)) {
    if (is_of_field(observable(selection->observable))) keep_field(*selection);
    return;
  }
  for (std::size_t i = 0; i < expr.operands.size(); ++i) {
    const Expr* other = is_comparison(expr.op) ? &expr.operands[1 - i] : nullptr;
    keep_for(expr.operands[i],
             other != nullptr && other->op == Op::Constant && !other->value.is_real() ? other : nullptr);
  }
}

void Senses::keep_field(const Selection& selection) {
  const prog::Types& types = stage.program.types;
  sys::Observable source = observable(selection.observable);
  const Kind kind = std::exchange(source.kind, Kind::Field);
  auto kept = std::ranges::find(fields, source, &KeptField::source);
  if (kept == fields.end()) {
    const prog::TypeId type = types.piece_of(types.of(source.message), source.field.index());
    kept = fields.insert(kept, {source, type, {}, std::vector<bool>(types.scalars_in(type))});
  }
  if (std::ranges::count(kept->readers, selection.observable) == 0) kept->readers.push_back(selection.observable);
  kept->keeps_previous = kept->keeps_previous || kind == Kind::Previous;
  if (kind != Kind::Valid || !stage.system.messages[source.message].fields[source.field].invalid.empty())
    std::fill_n(kept->is_read.begin() + static_cast<std::ptrdiff_t>(selection.first), selection.count, true);
}

void Senses::keep_tally(sys::ObservableId id, const Expr* limit) {
  auto tally = std::ranges::find(tallies, id, &Tally::id);
  if (tally == tallies.end()) tally = tallies.insert(tally, {id});
  const Word unit = observable(id).kind >= Kind::SentCount ? 1 : tick;
  const std::uint64_t most = limit != nullptr
                                 ? static_cast<std::uint64_t>(std::max<Word>(limit->value.as_integer(), 0) / unit) + 2
                                 : most_computed_with;
  tally->most = std::max(tally->most, most);
  tally->is_computed_with = tally->is_computed_with || limit == nullptr;
}

void Senses::lay_out(Bits& bits) {
  const prog::Types& types = stage.program.types;
  for (KeptField& field : fields) {
    const std::string name = fmt::format("`{}`", sys::name_of(stage.system, field.readers[0]));
    for (Sent* sent : {&field.latest, &field.previous}) {
      if (sent == &field.previous && !field.keeps_previous) continue;
      sent->has_come = bits.add(1, name);
      for (const prog::TypeId scalar : scalars_of(types, field.type))
        sent->scalars.push_back(field.is_read[sent->scalars.size()] ? bits.add(types, scalar, name) : Number());
    }
  }
  for (Tally& tally : tallies) {
    const Kind kind = observable(tally.id).kind;
    const std::string name = fmt::format("`{}`", sys::name_of(stage.system, tally.id));
    if (kind < Kind::SentCount) tally.since = bits.add(tally.most, name);
    if (kind != Kind::SentAt) tally.value = bits.add(tally.most, name);
  }
}

} // namespace archec::verify

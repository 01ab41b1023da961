// Elaboration writes scopes, `precedes` and `changes` out in a few operators. Each idiom here reads one such shape
// back, and is true of that shape whoever wrote it.
#include "meaning/clauses.hpp"

#include "base/words.hpp"
#include "system/logic.hpp"

#include <fmt/core.h>

namespace archec::meaning {
namespace {

using sys::Formula;
using sys::Op;
using Kind = Formula::Kind;
using Terms = Clauses::Terms;

bool has(const Terms& terms, const Formula& wanted) {
  return std::ranges::any_of(terms, [&](const Formula* term) { return same(*term, wanted); });
}

/// Nothing unless all of `taken` are among them, and something is left.
std::optional<Terms> without(Terms terms, const Terms& taken) {
  if (!std::ranges::all_of(taken, [&](const Formula* term) { return has(terms, *term); })) return std::nullopt;
  std::erase_if(terms, [&](const Formula* term) { return has(taken, *term); });
  return terms.empty() ? std::nullopt : std::optional(terms);
}

bool is_eventually(const Formula& formula) {
  return formula.kind == Kind::Until && is_truth(formula.operands[0], true);
}
bool is_always(const Formula& formula) { return formula.kind == Kind::Release && is_truth(formula.operands[0], false); }

/// The C of `falls(C) or (rises(C) and once not C)`, or null.
const Formula* changing_in(const Formula& formula) {
  if (formula.kind != Kind::Or || formula.operands[0].kind != Kind::Falls) return nullptr;
  const Formula& watched = formula.operands[0].operands[0];
  const Formula rises_again = binary(Kind::And, unary(Kind::Rises, watched), unary(Kind::Once, negation(watched)));
  return same(formula.operands[1], rises_again) ? &watched : nullptr;
}

/// The R of `(never R) or F`, or null.
const Formula* proviso_of(const Formula& formula) {
  if (formula.kind != Kind::Or) return nullptr;
  const Formula& first = *terms_of(formula, Kind::Or)[0];
  const bool is_never = is_always(first) && !first.bound && first.operands[1].kind == Kind::Not;
  return is_never ? first.operands[1].operands.data() : nullptr;
}

/// Whether its clause is so short, or so closed, that no words around it could be taken for part of it.
bool is_plain(const Formula& formula) {
  if (formula.kind == Kind::Atom || formula.kind == Kind::Elapsed || formula.kind == Kind::Changes) return true;
  if (formula.kind == Kind::Not) return is_plain(formula.operands[0]);
  return formula.looks_back() && formula.kind != Kind::Since && formula.operands[0].kind == Kind::Atom;
}

std::string denied(const std::string& clause, bool is_so) {
  return is_so ? clause : "it is not so that (" + clause + ")";
}

std::string within(std::optional<Nanoseconds> bound) {
  if (!bound) return "";
  return *bound == 0 ? " by the end of that instant" : " within " + format_duration(*bound);
}

std::string elapsed(const Formula& formula, bool is_so) {
  const std::string_view amount = formula.strict ? (is_so ? "more than" : "at most") : is_so ? "at least" : "less than";
  const std::string start =
      formula.expr.op == Op::Observed ? "the last " + letter_of(atom_read_by(formula.expr)) : "the start";
  return fmt::format("{} {} has passed since {}", amount, format_duration(formula.bound.value_or(0)), start);
}

std::string interval(const sys::Expr& test, bool is_so) {
  static const std::map<Op, std::pair<std::string_view, std::string_view>> amounts{
      {Op::Equal, {"exactly", "not exactly"}}, {Op::NotEqual, {"not exactly", "exactly"}},
      {Op::Less, {"less than", "at least"}},   {Op::LessEqual, {"at most", "more than"}},
      {Op::Greater, {"more than", "at most"}}, {Op::GreaterEqual, {"at least", "less than"}}};
  const auto& [so, not_so] = amounts.at(test.op);
  return fmt::format("the last two {} are {} {} apart", letter_of(atom_read_by(test.operands[0])), is_so ? so : not_so,
                     format_duration(test.operands[1].value.as_integer()));
}

} // namespace

struct Clauses::Verb {
  std::string subject;
  std::string base;
  std::string past;
};

std::optional<Scope> Scope::in(const Formula& formula) {
  if (formula.kind != Kind::Since || formula.operands[0].kind != Kind::Not) return std::nullopt;
  const std::optional<Terms> opens = without(terms_of(formula.operands[1], Kind::And), {formula.operands.data()});
  return opens ? std::optional(Scope{*opens, formula.operands[0].operands.data()}) : std::nullopt;
}

std::optional<Clauses::Verb> Clauses::verb_of(const Formula& formula) const {
  if (formula.kind != Kind::Atom || formula.expr.op != Op::Observed) return std::nullopt;
  const std::size_t atom = atom_read_by(formula.expr);
  return atoms_[atom].is_event() ? Verb{letter_of(atom), "happen", "happened"} : Verb{letter_of(atom), "hold", "held"};
}

bool Clauses::is_event(const Formula& formula) const {
  const auto is_one = [&](const Formula& operand) { return is_event(operand); };
  if (formula.kind == Kind::And) return std::ranges::any_of(formula.operands, is_one);
  if (formula.kind == Kind::Or) return std::ranges::all_of(formula.operands, is_one);
  return is_edge(formula.kind) || (verb_of(formula) && atoms_[atom_read_by(formula.expr)].is_event());
}

std::string Clauses::say(const Formula& formula, bool is_so) const {
  const std::vector<Formula>& operands = formula.operands;
  if (is_eventually(formula))
    return (is_so ? sometime(operands[1], true, formula.bound) : throughout(operands[1], false, formula.bound));
  if (is_always(formula))
    return (is_so ? throughout(operands[1], true, formula.bound) : sometime(operands[1], false, formula.bound));
  switch (formula.kind) {
  case Kind::Atom: return leaf(formula, is_so);
  case Kind::Elapsed: return elapsed(formula, is_so);
  case Kind::Not: return say(operands[0], !is_so);
  case Kind::And: return is_so ? all_of(terms_of(formula, Kind::And)) : any_of(terms_of(formula, Kind::And), false);
  case Kind::Or: return is_so ? either(formula) : all_of(terms_of(formula, Kind::Or), false);
  case Kind::Implies:
    if (!is_so) return inner(operands[0]) + " and " + inner(operands[1], false);
    return fmt::format("if {} then {}", inner(operands[0]), inner(operands[1]));
  case Kind::Rises:
  case Kind::Falls:
  case Kind::Changes: return edge(formula, is_so);
  case Kind::For: return held_for(formula, is_so);
  case Kind::Previous:
    if (const std::optional<Verb> verb = verb_of(operands[0]))
      return fmt::format("{} {} at the step before", verb->subject, is_so ? verb->past : "did not " + verb->base);
    return denied("at the step before, " + inner(operands[0]), is_so);
  case Kind::Once: return once(formula, is_so);
  case Kind::Since: return denied(since(formula), is_so);
  case Kind::Next: return "at the next step " + inner(operands[0], is_so);
  case Kind::Until: return denied(until(formula), is_so);
  case Kind::Release: return denied(release(formula), is_so);
  default: return denied(branching(formula), is_so);
  }
}

std::string Clauses::inner(const Formula& formula, bool is_so) const {
  return is_plain(formula) ? say(formula, is_so) : "(" + say(formula, is_so) + ")";
}

std::string Clauses::leaf(const Formula& formula, bool is_so) const {
  if (const std::optional<Verb> verb = verb_of(formula))
    return verb->subject + (is_so ? " " + verb->base + "s" : " does not " + verb->base);
  if (formula.expr.op != Op::Constant) return interval(formula.expr, is_so);
  return is_truth(formula, is_so) ? "True holds" : "False holds";
}

std::string Clauses::all_of(const Terms& terms, bool are_so) const {
  if (terms.size() == 1) return say(*terms[0], are_so);
  std::vector<std::string> events;
  std::vector<std::string> others;
  for (const Formula* term : terms) (are_so && is_event(*term) ? events : others).push_back(inner(*term, are_so));
  if (events.empty() || others.empty()) return listed(events.empty() ? others : events);
  const bool looks_ahead = std::ranges::any_of(terms, [](const Formula* term) { return has_future(*term); });
  return listed(events) + (looks_ahead ? " and " : " while ") + listed(others);
}

std::string Clauses::any_of(const Terms& terms, bool are_so) const {
  if (terms.size() == 1) return say(*terms[0], are_so);
  std::vector<std::string> clauses;
  for (const Formula* term : terms) clauses.push_back(inner(*term, are_so));
  return listed(clauses, "or");
}

std::string Clauses::either(const Formula& formula) const {
  if (const Formula* watched = changing_in(formula)) return "it changes whether " + inner(*watched);
  Terms terms = terms_of(formula, Kind::Or);
  const Formula* proviso = proviso_of(formula);
  if (proviso == nullptr) return any_of(terms, true);
  terms.erase(terms.begin());
  return fmt::format("{}, provided that {}", any_of(terms, true), sometime(*proviso, true, std::nullopt));
}

std::string Clauses::edge(const Formula& formula, bool is_so) const {
  if (formula.kind == Kind::Changes) {
    const std::string subject = formula.expr.op == Op::Observed ? letter_of(atom_read_by(formula.expr)) : "a constant";
    return subject + (is_so ? " changes" : " does not change");
  }
  const Formula& operand = formula.operands[0];
  if (formula.kind == Kind::Rises && operand.kind == Kind::Once && !operand.bound)
    return denied(inner(operand.operands[0]) + " for the first time", is_so);
  const std::string becomes =
      fmt::format("{} {}", is_so ? "becomes" : "does not become", formula.kind == Kind::Rises ? "true" : "false");
  if (const std::optional<Verb> verb = verb_of(operand)) return verb->subject + " " + becomes;
  return fmt::format("it {} that {}", becomes, inner(operand));
}

std::string Clauses::held_for(const Formula& formula, bool is_so) const {
  const Formula& operand = formula.operands[0];
  const std::string length = format_duration(formula.bound.value_or(0));
  if (const std::optional<Verb> verb = verb_of(operand))
    return fmt::format("{} has {} for {}", verb->subject, is_so ? "held" : "not yet held", length);
  return denied(fmt::format("throughout the last {} {}", length, inner(operand)), is_so);
}

std::string Clauses::once(const Formula& formula, bool is_so) const {
  const Formula& operand = formula.operands[0];
  const std::string when = !formula.bound        ? "so far"
                           : *formula.bound == 0 ? "in this instant"
                                                 : "in the last " + format_duration(*formula.bound);
  const std::optional<Verb> verb = verb_of(operand);
  if (!verb) return fmt::format("at {} time {} {}", is_so ? "some" : "no", when, inner(operand));
  return fmt::format("{} has {} at {} time {}", verb->subject, verb->past, is_so ? "some" : "no", when);
}

std::string Clauses::since(const Formula& formula) const {
  if (const std::optional<Scope> scope = Scope::in(formula))
    return fmt::format("it is between a time when {} and the next when {}", all_of(scope->opens),
                       inner(*scope->closes));
  const std::optional<Verb> kept = verb_of(formula.operands[0]);
  const std::optional<Verb> start = verb_of(formula.operands[1]);
  if (kept && start)
    return fmt::format("{} has {} and {} has {} ever since", start->subject, start->past, kept->subject, kept->past);
  return fmt::format("at some time so far {}, and ever since then {}", inner(formula.operands[1]),
                     inner(formula.operands[0]));
}

std::string Clauses::sometime(const Formula& formula, bool is_so, std::optional<Nanoseconds> bound) const {
  if (is_so && is_always(formula) && !formula.bound && !bound)
    return "from some time on " + always(formula.operands[1]);
  return bound ? inner(formula, is_so) + within(bound) : "sooner or later " + inner(formula, is_so);
}

std::string Clauses::throughout(const Formula& formula, bool is_so, std::optional<Nanoseconds> length) const {
  if (!length && is_so && is_eventually(formula) && !formula.bound) return always(formula);
  if (!length) return "from then on " + (is_so ? always(formula) : never(formula));
  const std::string when = *length == 0 ? "the rest of that instant" : "the next " + format_duration(*length);
  // "B does not hold throughout" could mean that it holds for some of the time.
  return fmt::format("{} {} {}", inner(formula, is_so),
                     is_so != (formula.kind == Formula::Kind::Not) ? "throughout" : "at any time in", when);
}

std::string Clauses::until(const Formula& formula) const {
  const Terms meanwhile = terms_of(formula.operands[0], Kind::And);
  const Terms goal = terms_of(formula.operands[1], Kind::And);
  const Formula& open = *meanwhile.back();
  const std::optional<Terms> in_scope = open.kind == Kind::Not ? without(goal, {&open}) : std::nullopt;
  if (!in_scope)
    return fmt::format("{} until {}, which must come{}", inner(formula.operands[0]), inner(formula.operands[1]),
                       within(formula.bound));
  const std::string closes = inner(open.operands[0]);
  if (const std::optional<Terms> kept = without(meanwhile, {&open}))
    return fmt::format("{} until {}, which must come{} before {}", all_of(*kept), all_of(*in_scope),
                       within(formula.bound), closes);
  const std::string reached = in_scope->size() == 1 ? inner(*in_scope->front()) : "(" + all_of(*in_scope) + ")";
  return fmt::format("{}{}, and before {}", reached, formula.bound ? within(formula.bound) : " sooner or later",
                     closes);
}

std::string Clauses::release(const Formula& formula) const {
  const Terms ends = terms_of(formula.operands[0], Kind::Or);
  const std::string limit = formula.bound ? "or " + format_duration(*formula.bound) + " has passed" : "(if ever)";
  const std::optional<Terms> kept = without(terms_of(formula.operands[1], Kind::Or), ends);
  if (!kept)
    return fmt::format("{} up to and including when {} {}", inner(formula.operands[1]), any_of(ends, true), limit);
  const std::string clause = kept->size() == 1 ? inner(*kept->front()) : "(" + any_of(*kept, true) + ")";
  return fmt::format("{} until {} {}", clause, any_of(ends, true), limit);
}

std::string Clauses::branching(const Formula& formula) const {
  const Formula& first = formula.operands[0];
  const std::string what = first.kind >= Kind::AX ? say(first) : inner(first);
  switch (formula.kind) {
  case Kind::AX: return "after every possible step, " + what;
  case Kind::EX: return "after some possible step, " + what;
  case Kind::AF: return "every run comes to a state where " + what;
  case Kind::EF: return "some run comes to a state where " + what;
  case Kind::AG: return "in every state that can be reached, " + what;
  case Kind::EG: return "in every state of some run, " + what;
  default:
    return fmt::format("on {} run, {} until {}, which must come", formula.kind == Kind::AU ? "every" : "some",
                       inner(first), inner(formula.operands[1]));
  }
}

std::string Clauses::never(const Formula& formula) const {
  if (formula.kind == Kind::Not) return always(formula.operands[0]);
  if (const std::optional<Verb> verb = verb_of(formula)) return fmt::format("{} never {}s", verb->subject, verb->base);
  if (formula.kind == Kind::Elapsed) return "at every moment " + say(formula, false);
  if (formula.kind == Kind::For && verb_of(formula.operands[0]))
    return fmt::format("{} for {} on end", never(formula.operands[0]), format_duration(formula.bound.value_or(0)));
  const Terms terms = terms_of(formula, Kind::And);
  const auto is_condition = [&](const Formula* term) { return verb_of(*term) && !is_event(*term); };
  if (terms.size() == 1 || !std::ranges::all_of(terms, is_condition)) return "it is never so that " + say(formula);
  std::vector<std::string> letters;
  for (const Formula* term : terms) letters.push_back(verb_of(*term)->subject);
  return listed(letters) + (terms.size() == 2 ? " never hold together" : " never all hold together");
}

std::string Clauses::always(const Formula& formula) const {
  if (formula.kind == Kind::Not) return never(formula.operands[0]);
  if (verb_of(formula) && !is_event(formula)) return verb_of(formula)->subject + " always holds";
  if (is_eventually(formula) && !formula.bound) return inner(formula.operands[1]) + " again and again, without end";
  if (formula.kind == Kind::Implies)
    return fmt::format("whenever {}, {}", inner(formula.operands[0]), say(formula.operands[1]));
  if (const Formula* proviso = proviso_of(formula); proviso != nullptr && is_always(formula.operands[0]))
    return fmt::format("{}, provided that {} afterwards", always(formula.operands[1]), inner(*proviso));
  return "at every moment " + say(formula);
}

} // namespace archec::meaning

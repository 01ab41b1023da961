#include "meaning/outline.hpp"

#include "meaning/spelling.hpp"

#include "eval/evaluator.hpp"
#include "monitor/quantities.hpp"
#include "system/logic.hpp"

namespace archec::meaning {
namespace {

using sys::Expr;
using sys::Formula;
using sys::Op;
using Kind = Formula::Kind;
using Observed = sys::Observable::Kind;

Expr reading(std::size_t atom, Aspect aspect) {
  return {.op = Op::Observed,
          .type = aspect == Aspect::Truth ? sys::types::boolean : sys::types::duration,
          .index = observable_of(atom, aspect).index()};
}

std::size_t count_tests(const Expr& expr) {
  if (!is_connective(expr.op) || is_range_test(expr)) return 1;
  std::size_t count = 0;
  for (const Expr& operand : expr.operands) count += count_tests(operand);
  return count;
}

/// Contracts say the same thing once for each of their terms.
Formula joined(Kind connective, Formula left, Formula right) {
  const bool neutral = connective == Kind::And;
  if (is_truth(left, neutral)) return right;
  const std::vector<const Formula*> known = terms_of(left, connective);
  std::vector<const Formula*> added = terms_of(right, connective);
  const auto says_nothing_new = [&](const Formula* term) {
    return is_truth(*term, neutral) ||
           std::ranges::any_of(known, [&](const Formula* old) { return same(*old, *term); });
  };
  if (std::erase_if(added, says_nothing_new) == 0) return binary(connective, std::move(left), std::move(right));
  for (const Formula* term : added) left = binary(connective, std::move(left), *term);
  return left;
}

/// A contract's claim repeats its trigger: "at each message, if it is that message, …".
Formula given(const Formula& trigger, Formula claim) {
  if (claim.kind == Kind::Implies && same(claim.operands[0], trigger)) return std::move(claim.operands[1]);
  if (claim.kind != Kind::And) return claim;
  return joined(Kind::And, given(trigger, std::move(claim.operands[0])), given(trigger, std::move(claim.operands[1])));
}

class Outliner {
public:
  explicit Outliner(const sys::System& model) : model_(model) {}

  void add(const sys::Property& property) {
    captures_ = property.captures;
    sys::Property outlined{.scope = property.scope,
                           .needs_every_answer = property.needs_every_answer,
                           .scope_must_close = property.scope_must_close};
    if (property.trigger) {
      name_scopes(*property.trigger);
      outlined.trigger = formula(*property.trigger);
    }
    outlined.claim = formula(property.claim);
    if (outlined.trigger) outlined.claim = given(*outlined.trigger, std::move(outlined.claim));
    outline_.properties.push_back(std::move(outlined));
  }

  Outline take() { return std::move(outline_); }

private:
  /// A sentence starts with its scope, so that gets the first letters: what opens it, and then what closes it.
  void name_scopes(const Formula& trigger) {
    for (const Formula* term : terms_of(trigger, Kind::And)) {
      const Formula& bare = term->kind == Kind::Not ? term->operands[0] : *term;
      if (bare.kind == Kind::Since || (bare.kind == Kind::Once && !bare.bound)) formula(bare.operands.back());
    }
  }

  Formula formula(const Formula& written) {
    switch (written.kind) {
    case Kind::Atom: return is_too_wide(written) ? whole(written) : condition(written.expr);
    case Kind::Elapsed: return elapsed(written);
    case Kind::Changes: return changes(written.expr);
    case Kind::Surely: return formula(written.operands[0]); // On a timeline, every atom is known.
    case Kind::Not: return negation(formula(written.operands[0]));
    default: break;
    }
    Formula result{.kind = written.kind, .bound = written.bound};
    const std::span<const Expr> outer = captures_;
    for (const Formula& operand : written.operands) {
      result.operands.push_back(formula(operand));
      if (!written.captures.empty()) captures_ = written.captures;
    }
    captures_ = outer;
    if (result.kind != Kind::And && result.kind != Kind::Or) return result;
    return joined(result.kind, std::move(result.operands[0]), std::move(result.operands[1]));
  }

  /// A row for each pass of a long quantifier would teach nothing.
  bool is_too_wide(const Formula& written) const {
    constexpr std::size_t most_tests = 6;
    return count_tests(written.expr) > most_tests && !written.text.empty() && is_steady(model_, written);
  }

  Formula whole(const Formula& written) { return truth_of({Atom::Kind::Condition, written.expr, written.text}); }

  Formula condition(const Expr& expr) {
    if (!contains(expr, [](const Expr& e) { return e.op == Op::Observed || e.op == Op::Captured; }))
      return sys::truth(eval::Evaluator(model_).evaluate(expr).is_true());
    if (expr.op == Op::Not) return negation(condition(expr.operands[0]));
    if (is_connective(expr.op) && (!is_range_test(expr) || is_interval_test(expr.operands[0]))) {
      Formula left = condition(expr.operands[0]);
      return joined(expr.op == Op::And ? Kind::And : Kind::Or, std::move(left), condition(expr.operands[1]));
    }
    if (is_interval_test(expr)) return interval_test(*monitor::Comparison::in(expr));
    const sys::Observable* what = observed_by(expr);
    // It stands only beside its message's event, and a field that is not multiplexed is in every message.
    if (what != nullptr && what->kind == Observed::Carried && !model_.messages[what->message].fields[what->field].when)
      return sys::truth(true);
    const bool is_event = what != nullptr && what->is_event();
    return truth_of({is_event ? Atom::Kind::Event : Atom::Kind::Condition, expr, spelled(model_, expr, captures_)});
  }

  bool is_interval_test(const Expr& expr) const {
    const std::optional<monitor::Comparison> test = monitor::Comparison::in(expr);
    const sys::Observable* what = test ? observed_by(*test->number) : nullptr;
    return what != nullptr && what->kind == Observed::Interval && test->limit.kind() == Value::Kind::Integer;
  }

  Formula interval_test(const monitor::Comparison& test) {
    const Expr interval = reading(message_of(*test.number), Aspect::Interval);
    const Expr limit{.type = sys::types::duration, .value = test.limit};
    return sys::atom({.op = test.op, .type = sys::types::boolean, .operands = {interval, limit}}, "");
  }

  Formula elapsed(const Formula& written) {
    Formula result{.kind = Kind::Elapsed, .expr = written.expr, .bound = written.bound, .strict = written.strict};
    if (written.expr.op == Op::Observed) result.expr = reading(message_of(written.expr), Aspect::LastTime);
    return result;
  }

  Formula changes(const Expr& expr) {
    const sys::Observable* what = observed_by(expr);
    const bool is_one_condition = expr.type == sys::types::boolean && !is_connective(expr.op) &&
                                  !is_interval_test(expr) && (what == nullptr || !what->is_event());
    if (is_one_condition) return {.kind = Kind::Changes, .expr = condition(expr).expr};
    return truth_of({Atom::Kind::Change, expr, "changes(" + spelled(model_, expr, captures_) + ")"});
  }

  /// The atom that is the sending of the message whose timing this reads. The model need not observe that itself.
  std::size_t message_of(const Expr& timing) {
    return number_of({Atom::Kind::Event, timing, model_.messages[observed_by(timing)->message].name});
  }

  const sys::Observable* observed_by(const Expr& expr) const {
    return expr.op == Op::Observed ? &model_.observables[sys::ObservableId(expr.index)] : nullptr;
  }

  Formula truth_of(Atom atom) { return sys::atom(reading(number_of(std::move(atom)), Aspect::Truth), ""); }

  std::size_t number_of(Atom atom) {
    const auto [first, past] = by_text_.equal_range(atom.text);
    for (auto known = first; known != past; ++known) {
      const Atom& other = outline_.atoms[known->second];
      if (other.kind == atom.kind && (atom.kind == Atom::Kind::Event || same(other.expr, atom.expr)))
        return known->second;
    }
    by_text_.emplace(atom.text, outline_.atoms.size());
    outline_.atoms.push_back(std::move(atom));
    return outline_.atoms.size() - 1;
  }

  const sys::System& model_;
  std::span<const Expr> captures_;
  Outline outline_;
  std::multimap<std::string, std::size_t> by_text_;
};

} // namespace

std::string letter_of(std::size_t atom) {
  constexpr std::size_t letters = 26;
  return (atom < letters ? "" : letter_of(atom / letters - 1)) + static_cast<char>('A' + atom % letters);
}

Outline outline_of(const sys::System& model, std::span<const sys::Property* const> properties) {
  Outliner outliner(model);
  for (const sys::Property* property : properties) outliner.add(*property);
  return outliner.take();
}

void declare_atoms(const Outline& outline, const sys::System& model, sys::System& bare) {
  for (std::size_t type = 0; type <= sys::types::text.index(); ++type) bare.types.add(model.types[sys::TypeId(type)]);
  for (std::size_t atom = 0; atom < outline.atoms.size(); ++atom) {
    sys::Message carrier{.name = letter_of(atom)};
    const sys::FieldId field = carrier.fields.add({.name = "holds", .type = sys::types::boolean});
    const sys::MessageId message = bare.messages.add(std::move(carrier));
    bare.observables.add(outline.atoms[atom].is_event() ? sys::Observable{Observed::Sent, message}
                                                        : sys::Observable{Observed::Field, message, field});
    bare.observables.add({Observed::SentAt, message});
    bare.observables.add({Observed::Interval, message});
  }
}

std::vector<const Formula*> terms_of(const Formula& formula, Kind connective) {
  if (formula.kind != connective) return {&formula};
  std::vector<const Formula*> terms = terms_of(formula.operands[0], connective);
  std::ranges::copy(terms_of(formula.operands[1], connective), std::back_inserter(terms));
  return terms;
}

} // namespace archec::meaning

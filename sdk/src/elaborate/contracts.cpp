// Clauses in the form in which two of them can be compared.
#include "elaborate/contracts.hpp"

#include "base/units.hpp"
#include "base/warning_codes.hpp"
#include "elaborate/components.hpp"
#include "elaborate/constants.hpp"
#include "elaborate/conversions.hpp"
#include "elaborate/expressions.hpp"
#include "elaborate/formulas.hpp"
#include "elaborate/names.hpp"
#include "elaborate/paths.hpp"
#include "syntax/print.hpp"

#include <cmath>

namespace archec::elaborate {
namespace {

using model::Op;
using Relation = sys::Comparison::Relation;

/// A term as `subject RELATION bounds`, whatever those turn out to be.
struct Shape {
  const model::Expr* subject = nullptr;
  Relation relation = Relation::NotEqual;
  std::vector<const model::Expr*> bounds; ///< None for a bare term.
  bool admits_nan = relation == Relation::NotEqual;
};

Relation opposite(Relation relation) {
  constexpr std::array opposites{Relation::NotEqual,  Relation::Equal, Relation::GreaterEqual, Relation::Greater,
                                 Relation::LessEqual, Relation::Less,  Relation::Outside,      Relation::Inside};
  return opposites.at(static_cast<std::size_t>(relation));
}

Shape shape_of(const Scope& scope, const model::Expr& term) {
  const model::Expr* operands = term.operands.data();
  if (term.op == Op::Not) {
    Shape shape = shape_of(scope, operands[0]);
    shape.relation = opposite(shape.relation);
    shape.admits_nan = !shape.admits_nan;
    return shape;
  }
  if (term.op == Op::In && operands[1].op == Op::Range)
    return {operands, Relation::Inside, {operands[1].operands.data(), &operands[1].operands[1]}};
  if (term.op < Op::Equal || term.op > Op::GreaterEqual) return {&term};
  const auto relation = static_cast<Relation>(static_cast<int>(term.op) - static_cast<int>(Op::Equal));
  if (!needs_hint(scope, operands[0]) && !known_value(scope.cx, value(scope, operands[0])).known())
    return {operands, relation, {&operands[1]}};
  return {&operands[1], mirrored(relation), {operands}};
}

/// What follows the field's name, if the expression is a field or a variable, or one fixed piece of one.
std::optional<std::string> selection_of(Context& cx, const sys::Expr& expr) {
  if (expr.op == sys::Op::Observed) {
    const sys::Observable& what = cx.system.observables[sys::ObservableId(expr.index)];
    const bool plain =
        (what.kind == sys::Observable::Kind::Field && what.port) || what.kind == sys::Observable::Kind::Variable;
    return plain ? std::optional<std::string>("") : std::nullopt;
  }
  if (expr.op != sys::Op::Member && expr.op != sys::Op::Element) return std::nullopt;
  const std::optional<std::string> whole = selection_of(cx, expr.operands[0]);
  if (!whole) return std::nullopt;
  if (expr.op == sys::Op::Member) return *whole + "." + cx.type_of(expr.operands[0]).members[expr.index].name;
  const Value position = known_value(cx, expr.operands[1]);
  return position.known() ? std::optional(fmt::format("{}[{}]", *whole, to_text(position))) : std::nullopt;
}

std::optional<sys::Comparison> comparison_of(const Scope& scope, const Shape& shape, const sys::Expr& subject) {
  Context& cx = scope.cx;
  sys::Comparison comparison{shape.relation, Value::integer(0), {}, cx.type_of(subject).unit, shape.admits_nan};
  std::vector<Value> bounds;
  for (const model::Expr* written : shape.bounds) {
    const sys::Expr bound = value(scope, *written, subject.type);
    const sys::Type& type = cx.type_of(bound);
    Value number = known_value(cx, bound);
    const bool is_guess = cx.guessing_parameters && bound.op != sys::Op::Constant;
    if (!number.known() || !type.is_scalar() || is_guess) return std::nullopt;
    const std::string& unit = type.unit.empty() ? cx.type_of(subject).unit : type.unit;
    const std::optional<Nanoseconds> time = type.kind == sys::Type::Kind::Duration ? 1 : time_unit(unit);
    if (time && *time != 1) number = Value::integer(std::llround(number.as_real() * static_cast<double>(*time)));
    if (time || !unit.empty()) comparison.unit = time ? "ns" : unit;
    bounds.push_back(number);
  }
  if (!bounds.empty()) comparison.value = bounds.front();
  if (bounds.size() > 1) comparison.high = bounds.back();
  return comparison;
}

sys::Term term_of(const Scope& scope, const model::Expr& written) {
  Context& cx = scope.cx;
  ContractReads& reads = *scope.contract;
  sys::Term term{written.where, syntax::print(written)};
  reads.mentioned.clear();
  const sys::Formula whole = past_formula(scope, written, "a contract's condition");
  term.fields = reads.mentioned;
  if (whole.kind != sys::Formula::Kind::Atom || is_invalid(whole.expr)) return term;

  term.is_event = (written.op == Op::Name || written.op == Op::Member) && !term.fields.empty() && !term.fields[0].field;
  const Shape shape = shape_of(scope, written);
  if (shape.subject->op != Op::Name && shape.subject->op != Op::Member && shape.subject->op != Op::Index) return term;
  const sys::Expr subject = value(scope, *shape.subject);
  const std::optional<std::string> selection = selection_of(cx, subject);
  if (!selection || !cx.type_of(subject).is_scalar()) return term;
  term.comparison = comparison_of(scope, shape, subject);
  for (sys::PortField& field : term.fields) {
    if (!term.comparison || selection->empty()) break;
    field.path += *selection;
    field.type = subject.type;
  }
  return term;
}

std::string text_of(const model::Clause& clause) {
  constexpr std::array modes{"", "always ", "eventually "};
  std::string text =
      fmt::format("{} {}{}{}", clause.assumes ? "assume" : "guarantee", clause.label.empty() ? "" : clause.label + ": ",
                  modes.at(static_cast<std::size_t>(clause.mode)), syntax::print(clause.condition));
  if (clause.within) text += " within " + syntax::print(*clause.within);
  return clause.after ? text + " after " + clause.after->text : text;
}

/// Links compare assumptions on what comes in with guarantees on what goes out, and nothing else.
void warn_of_wrong_side(Context& cx, const sys::Component& component, const sys::Clause& clause) {
  const auto is_right = [&](const sys::PortField& at) {
    const sys::Port& port = component.ports[at.port];
    return clause.assumes ? port.can_receive(at.message) : port.can_send(at.message);
  };
  const auto has_right = [&](const sys::Term& term) { return std::ranges::any_of(term.fields, is_right); };
  const char* other = clause.assumes ? "guarantee" : "assume";
  const std::string mend = std::ranges::any_of(clause.terms, has_right)
                               ? fmt::format("move this term to a clause that starts with `{}`", other)
                               : fmt::format("did you mean `{}`?", other);
  for (const sys::Term& term : clause.terms)
    if (!term.fields.empty() && !has_right(term))
      cx.warning(warning_code::wrong_side, term.where,
                 fmt::format("this {} speaks of what the component {}, so no link compares it",
                             clause.assumes ? "assumption" : "guarantee", clause.assumes ? "sends" : "receives"),
                 mend);
}

void set_after(const Scope& scope, const model::Name& name, sys::Clause& clause) {
  const sys::PortId own = scope.contract->source.port;
  const PortMessage named = require_port_message(scope, name);
  clause.after_port = own ? own : named.port;
  clause.after_message = named.message;
  const sys::Table<sys::Port>& ports = scope.component->ports;
  if (!named.message) return;
  const auto passes = [&](sys::PortId id) {
    return may_pass(scope.cx, ports[id], named.message, true) || may_pass(scope.cx, ports[id], named.message, false);
  };
  // An interface may be provided by an `in` and an `out` port together.
  if (own && !passes(own)) clause.after_port = {};
  for (const sys::PortId id : ports.ids())
    if (!clause.after_port && passes(id)) clause.after_port = id;
  if ((!clause.after_port || !passes(clause.after_port)) && !scope.cx.in_incomplete_component)
    scope.cx.error("wrong-port", name.where,
                   fmt::format("`{}` does not pass {}", scope.cx.system.messages[named.message].name,
                               clause.after_port ? "this port" : "any port"));
}

} // namespace

std::optional<sys::Clause> clause_of(Context& cx, const sys::Component& component, const ClauseSource& source) {
  const model::Clause& written = *source.clause.declaration;
  ContractReads reads{source};
  const Scope scope = in_contract(cx, component, reads);
  sys::Clause clause{written.where, text_of(written), written.assumes, written.mode == model::Clause::Mode::Eventually};
  clause.recurs = written.mode == model::Clause::Mode::Always;
  for_each_term(written.condition, [&](const model::Expr& text) {
    sys::Term term = term_of(scope, text);
    const std::size_t others =
        std::erase_if(term.fields, [&](const sys::PortField& at) { return !applies_to(scope, at); });
    if (others == 0 || !term.fields.empty()) clause.terms.push_back(std::move(term));
  });
  if (clause.terms.empty()) return std::nullopt;
  warn_of_wrong_side(cx, component, clause);
  if (written.within) clause.within = constant_duration(scope, *written.within);
  if (written.after) set_after(scope, *written.after, clause);
  return clause;
}

} // namespace archec::elaborate

#include "native/values.hpp"

#include "names/library.hpp"
#include "native/snapshots.hpp"

#include <fmt/core.h>

namespace archec::sysml {

using Kind = Term::Kind;

namespace {

/// For a value that was taken at some earlier time.
void check_is_current(Translation& t, const Frame& feature, Location where) {
  if (const Given given = t.frames.value_of(feature); given && can_change(t, given))
    throw Unfit{fmt::format("`{}` keeps a value that may change before it is read", feature.element->name.text), where};
}

} // namespace

void relocate(Expr& expr, Location where) {
  expr.where = where;
  for (Expr& operand : expr.operands) relocate(operand, where);
}

Expr Values::of(const Term& term, const Site& site) {
  const Location where = term.span.where;
  const Deeper deeper(depth_, where);
  t_.frames.spend(where);
  if (term.is_path()) {
    const Frame* feature = t_.frames.find(term, site);
    if (feature == nullptr) throw Unfit{fmt::format("`{}` is not declared", model::as_name(term.span.text)), where};
    const Frame* whole = feature->outer;
    if (whole != nullptr && whole->element->kind == "action" && (site.frame == nullptr || !site.frame->lies_in(*whole)))
      check_is_current(t_, *feature, where);
    return of(*feature, where);
  }
  switch (term.kind) {
  case Kind::Number: return number(term);
  case Kind::Truth: return truth(term.text == "true", where);
  case Kind::Quantity: return quantity(term, site);
  case Kind::Call: return invocation(term, site);
  case Kind::Text: throw Unfit{"archec's variables and messages hold no text", where};
  case Kind::Index:
  case Kind::List:
  case Kind::Operator: break;
  default: throw Unfit{fmt::format("archec has no `{}` in an expression", term.text), where};
  }
  std::vector<Expr> operands;
  operands.reserve(term.operands.size());
  for (const Term& operand : term.operands) operands.push_back(of(operand, site));
  if (term.kind == Kind::List) return operation(Op::Array, where, std::move(operands));
  if (term.kind == Kind::Index) return item_at(std::move(operands[0]), std::move(operands[1]), where);
  if (term.text == "/") return fraction(std::move(operands[0]), std::move(operands[1]), where);
  return operation(term, std::move(operands));
}

Expr Values::of(const Frame& feature, Location where) {
  const Element& element = *feature.element;
  const Name name{Namer::name_for(element).text, where};
  if (element.owner->kind == "enum" && element.owner->is_definition())
    return member(named({data_.declared_type(*element.owner).text, where}), name);
  if (reader_)
    if (std::optional<Expr> read = reader_(feature, where)) return std::move(*read);
  if (!element.is_usage({"attribute", "item", "", "constraint", "calc", "payload", "subject"}))
    throw Unfit{fmt::format("`{}` is no value", name.text), where};
  if (element.owner->kind == "package" && element.is({"attribute", ""}))
    return named({data_.constant(element).text, where});

  const Given given = t_.frames.value_of(feature);
  const Element* whole = feature.outer != nullptr ? feature.outer->element : nullptr;
  if (whole != nullptr && whole->is_usage({"attribute", "item", "", "payload"}) && !given.is_fixed)
    return member(of(*feature.outer, where), name);
  // A part's attribute may be given another value wherever the part is used, or while it runs.
  const bool is_settled = given && !t_.frames.is_assigned(element) &&
                          (whole == nullptr || !whole->is({"part", "state", "port"}) || element.has("in"));
  // An action checks its own, step by step, and nothing changes during a calculation.
  if (is_settled && given.site.self != nullptr && given.site.self->has(":=") &&
      (whole == nullptr || !whole->is({"action", "calc"})))
    check_is_current(t_, feature, where);
  if (given.is_fixed || is_settled) return written_out(feature, given, where);
  throw Unfit{given ? fmt::format("`{}` belongs to another part, or can change", name.text)
                    : fmt::format("`{}` has no value that archec knows", name.text),
              where};
}

Expr Values::written_out(const Frame& feature, const Given& given, Location where) {
  if (!open_.insert(&feature).second)
    throw Unfit{fmt::format("the value of `{}` depends on itself", feature.element->name.text), where};
  try {
    Expr value = of(*given.value, given.site);
    open_.erase(&feature);
    relocate(value, where);
    t_.carry(*feature.element);
    return value;
  } catch (const Unfit&) {
    open_.erase(&feature);
    throw;
  }
}

/// Arche does not convert units, so all but times become coherent SI.
Expr Values::quantity(const Term& term, const Site& site) {
  const Location where = term.span.where;
  const Term& amount = term.operands[0];
  const Term& unit = term.operands[1];
  if (const std::optional<Nanoseconds> length = length_of(unit)) {
    if (amount.kind == Kind::Number) return duration(amount, *length, where);
    return operation(Op::Multiply, where, {duration({Kind::Number, unit.span, "1"}, *length, where), of(amount, site)});
  }
  const std::optional<double> size = size_of(unit);
  if (!size)
    throw Unfit{fmt::format("archec cannot convert the unit `{}`", model::as_name(unit.span.text)), unit.span.where};
  if (*size == 1) return of(amount, site);
  if (amount.kind != Kind::Number) return operation(Op::Multiply, where, {of(amount, site), real_number(*size, where)});
  // Fifteen digits hide the product's rounding, so that `1100 [mm]` equals `1.1 [m]`.
  return real_number(std::strtod(fmt::format("{:.15g}", number(amount).value.as_real() * *size).c_str(), nullptr),
                     where);
}

Expr Values::sum_of(const Term& list, const Site& site) {
  const Frame* feature = list.is_path() ? t_.frames.find(list, site) : nullptr;
  const Given given = feature != nullptr ? t_.frames.value_of(*feature) : Given{&list, site, true};
  if (!given.is_fixed || given.value->kind != Kind::List || given.value->operands.empty())
    throw Unfit{"archec adds up only a list that is written out", list.span.where};
  std::optional<Expr> sum;
  for (const Term& item : given.value->operands) {
    Expr next = of(item, given.site);
    sum = sum ? operation(Op::Add, {}, {std::move(*sum), std::move(next)}) : std::move(next);
  }
  relocate(*sum, list.span.where);
  return std::move(*sum);
}

Expr Values::invocation(const Term& term, const Site& site) {
  const Term& path = term.operands[0];
  const Element* callee = t_.names.resolve(path, *site.scope);
  Name name{path.text, term.span.where};
  if (callee == nullptr && path.text == "sum" && term.operands.size() == 2) return sum_of(term.operands[1], site);
  if (callee != nullptr && callee->is({"calc", "constraint"}))
    name.text = data_.function(*callee).text;
  else if (callee != nullptr && callee->is_definition() && data_.definition_of(*callee) == callee)
    name.text = data_.declared_type(*callee).text;
  else if (callee != nullptr || !is_among(path.text, {"abs", "min", "max", "sqrt"}))
    throw Unfit{fmt::format("archec has no function `{}`", path.text), path.span.where};
  if (callee != nullptr && callee->is({"attribute", "item"}) &&
      term.operands.size() - 1 < children_of(*callee, {"attribute", "item", ""}).size())
    throw Unfit{fmt::format("it leaves some attributes of `{}` open", path.text), term.span.where};
  std::vector<Expr> arguments;
  for (const Term& given : std::span(term.operands).subspan(1))
    arguments.push_back(given.kind == Kind::Named ? argument(given.name(), of(given.operands[0], site))
                                                  : of(given, site));
  return call(name, std::move(arguments));
}

} // namespace archec::sysml

#include "monitor/readings.hpp"

#include "monitor/culprits.hpp"
#include "system/naming.hpp"

#include <fmt/core.h>
#include <set>

namespace archec::monitor {
namespace {

using Kind = sys::Observable::Kind;

sys::TypeId type_of(const sys::System& system, const sys::Observable& what) {
  switch (what.kind) {
  case Kind::Field:
  case Kind::Previous: return system.messages[what.message].fields[what.field].type;
  case Kind::Variable: return system.component_of(what.part).variables[what.variable].type;
  case Kind::Raw:
  case Kind::SentCount:
  case Kind::ReceivedCount: return sys::types::integer;
  case Kind::Valid:
  case Kind::InState: return sys::types::boolean;
  default: return sys::types::duration;
  }
}

std::string reading(const Observation& seen, sys::ObservableId id) {
  const sys::System& system = seen.system;
  const sys::Observable& what = system.observables[id];
  const Value& value = seen.observed[id.index()];
  if (what.kind == Kind::InState && seen.name_states) {
    const std::string states = seen.name_states(what.part);
    return fmt::format("{} is in {}", system.parts[what.part].name, states.empty() ? "an unknown state" : states);
  }
  if (what.kind == Kind::SentAt) {
    const std::string& message = system.messages[what.message].name;
    return value.known() ? fmt::format("{} last came at {}", message, format_duration(value.as_integer()))
                         : message + " has not come yet";
  }
  return name_of(system, id) + " = " + value_text(system, type_of(system, what), value);
}

/// The member or item that `expr` selects from an observed value, at any depth; nothing if it is no such selection.
std::optional<Value> piece_read(const Observation& seen, const sys::Expr& expr) {
  if (expr.op == sys::Op::Observed) return seen.observed[expr.index];
  const bool is_item = expr.op == sys::Op::Element && expr.operands[1].op == sys::Op::Constant;
  if (!is_item && expr.op != sys::Op::Member) return std::nullopt;
  const std::optional<Value> whole = piece_read(seen, expr.operands[0]);
  if (!whole || whole->kind() != Value::Kind::List) return whole;
  const std::uint64_t position = is_item ? expr.operands[1].value.as_bits() : expr.index;
  return position < whole->as_list().size() ? std::optional(whole->as_list()[position]) : std::nullopt;
}

class Readings {
public:
  Readings(const Observation& seen, Culprits& culprits) : seen_(seen), culprits_(culprits) {}

  /// Of a struct or a list, only the pieces that are read: the others may be dozens.
  void add(const sys::Expr& expr) {
    const sys::System& system = seen_.system;
    if (expr.op == sys::Op::Observed) {
      const sys::ObservableId id(expr.index);
      if (!system.observables[id].is_event()) add(reading(seen_, id));
    } else if (const std::optional<Value> piece = piece_read(seen_, expr)) {
      add(name_of(system, expr) + " = " + value_text(system, expr.type, *piece));
    } else if (const std::optional<sys::Expr> condition = deciding_item(expr)) {
      add(*condition);
    } else {
      for (const sys::Expr& operand : expr.operands) add(operand);
    }
  }

  void add(const sys::Formula& formula) {
    add(formula.expr);
    for (const sys::Formula& operand : formula.operands) add(operand);
    for (const sys::Expr& capture : formula.captures) add(capture);
  }

  void add(std::string text) {
    if (known_.insert(text).second) all_.push_back(std::move(text));
  }

  std::size_t size() const { return all_.size(); }

  std::string text() const {
    constexpr std::size_t shown = 12;
    std::string text;
    for (std::size_t i = 0; i < std::min(size(), shown); ++i) text += (i > 0 ? ", " : "") + all_[i];
    return size() > shown ? fmt::format("{}, and {} more", text, size() - shown) : text;
  }

private:
  std::optional<sys::Expr> deciding_item(const sys::Expr& expr) {
    return expr.op == sys::Op::All || expr.op == sys::Op::Any ? culprits_.deciding_item(expr) : std::nullopt;
  }

  const Observation& seen_;
  Culprits& culprits_;
  std::vector<std::string> all_;
  std::set<std::string> known_;
};

/// A few values are quickly read, and help to see what happened. Among more, the ones that matter would be lost.
void add_claim(const Observation& seen, Culprits& culprits, const sys::Formula& claim, Readings& readings) {
  constexpr std::size_t few = 5;
  Readings all(seen, culprits);
  all.add(claim);
  if (all.size() <= few)
    readings.add(claim);
  else
    readings.add(culprits.in(claim));
}

} // namespace

std::string values_read(const Observation& seen, const sys::Property& property, std::span<const Value> captured) {
  const sys::System& system = seen.system;
  Culprits culprits(system, seen.observed, captured);
  Readings readings(seen, culprits);
  if (property.trigger) readings.add(*property.trigger);
  add_claim(seen, culprits, property.claim, readings);
  for (const sys::Expr& capture : property.captures) readings.add(capture);
  for (std::size_t i = 0; i < captured.size(); ++i) {
    const sys::Expr& capture = property.captures[i];
    readings.add(
        fmt::format("trigger({}) = {}", name_of(system, capture), value_text(system, capture.type, captured[i])));
  }
  return readings.text();
}

} // namespace archec::monitor

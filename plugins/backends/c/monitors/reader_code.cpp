#include "monitors/reader_code.hpp"

#include "code/conditions.hpp"

#include "program/expressions.hpp"

namespace archec::c {
namespace {

using prog::Expr;

constexpr const char* seen = "*moment->seen";

/// Equal for equal values.
std::string bits_of_value(const Expr& value, Body& body) {
  Source& out = body.out();
  if (!is_real(value)) return passed(out, body.expressions().value(value, Scalar::Bool), Scalar::U64).text;
  out.include("arche_real.h");
  return fmt::format("arche_bits_of_double({} + 0.0)",
                     cast(out, body.expressions().value(value, Scalar::Double), Scalar::Double).operand());
}

} // namespace

std::string designated(const std::vector<std::pair<const char*, std::string>>& members) {
  Texts given;
  for (const auto& [name, value] : members)
    if (!value.empty() && value != "false" && value != "0u") given.push_back(fmt::format(".{} = {}", name, value));
  return "{" + (given.empty() ? "0" : joined(given)) + "}";
}

std::string limit_text(Nanoseconds limit) { return limit == monitor::never ? "ARCHE_NEVER" : duration_text(limit); }

ReaderCode::ReaderCode(Project& project, Functions& functions, const codegen::Readers& readers, const Seen& seen,
                       const std::string& prefix, const prog::Unit* driver, Asking ask)
    : UnitCode(project, readers.unit(), &functions), readers_(readers), seen_(seen), driver_(driver),
      ask_(std::move(ask)) {
  for (std::size_t i = 0; i < readers.size(); ++i)
    names_[readers[i].procedure.index()] = project.names.add(fmt::format("{}_read_{}", prefix, i + 1));
}

void ReaderCode::write_all(Source& out) {
  for (std::size_t i = 0; i < readers_.size(); ++i) {
    present_ = &readers_[i];
    const codegen::Tidied& code = code_of(present_->procedure);
    const Source::From from(out, code.procedure.where);
    out.comment(present_->text);
    out.begin({"arche_reading_t", function(i), {"const arche_moment_t *moment"}, true});
    Body(out, project_, *this, code, {"moment"}).write();
    out.end();
  }
}

Code ReaderCode::kept(const Expr& captured, Source& out) const {
  const Code bits{fmt::format("moment->kept[{}].bits", captured.index), Scalar::U64};
  const Scalar type = project_.types.scalar_of(captured.type);
  if (type == Scalar::Bool || is_unsigned(type)) return cast(out, bits, type);
  out.include(is_integer(type) ? "arche_wire.h" : "arche_real.h");
  return is_integer(type) ? cast(out, c::call("arche_with_sign", {bits.text, "64u"}, Scalar::I64), type)
                          : c::call("arche_double_of_bits", {bits.text}, Scalar::Double);
}

Code ReaderCode::read(const Expr& expr, Source& out) {
  const bool asks_if_known = expr.kind == Expr::Kind::Known;
  const Expr& name = asks_if_known ? expr.operands[0] : expr;
  if (name.kind == Expr::Kind::Captured)
    return asks_if_known ? Code{fmt::format("moment->kept[{}].is_known", name.index)} : kept(name, out);
  const sys::ObservableId id(name.index);
  if (project_.system.observables[id].kind == sys::Observable::Kind::Time) return {"moment->now", Scalar::I64};
  return asks_if_known ? Code{seen_.place_of(seen, id) + ".known.now"} : seen_.value(seen, id);
}

const prog::Procedure& ReaderCode::procedure_of(const prog::Callee& callee) const {
  return callee.owner == prog::Callee::Owner::Driver ? driver_->procedures[callee.procedure]
                                                     : UnitCode::procedure_of(callee);
}

std::string ReaderCode::call(const prog::Callee& callee, Texts arguments, Body& body) {
  return callee.owner == prog::Callee::Owner::Driver ? ask_(callee.procedure)
                                                     : shared_call(callee.procedure, arguments, body.out());
}

void ReaderCode::effect(const prog::Statement& statement, Body& body) {
  std::vector<Code> events;
  std::set<std::string> news;
  for (const sys::ObservableId id : present_->reads) {
    if (project_.system.observables[id].is_event()) events.push_back(seen_.value(seen, id));
    if (project_.system.observables[id].message) news.insert(seen_.is_news(seen, id));
  }
  const std::string bits = bits_of_value(statement.operands[1], body);
  body.out().line("return arche_reading({}, {}, {}, {});", bits,
                  body.expressions().condition(statement.operands[0]).text, any_of(events).text,
                  news.empty() ? "false" : joined({news.begin(), news.end()}, " || "));
}

std::string ReaderCode::gate_text(const codegen::Gate& gate) const {
  constexpr std::array kinds{"ATOM",  "ELAPSED", "NOT",     "AND", "OR",       "IMPLIES", "SURELY",
                             "RISES", "FALLS",   "CHANGES", "FOR", "PREVIOUS", "ONCE",    "SINCE"};
  const std::optional<Nanoseconds>& bound = gate.formula->bound;
  return designated({{"kind", std::string("ARCHE_GATE_") + kinds.at(static_cast<std::size_t>(gate.kind))},
                     {"read", gate.reader ? function(*gate.reader) : ""},
                     {"left", fmt::format("{}u", gate.left)},
                     {"right", fmt::format("{}u", gate.right)},
                     {"bound", bound ? limit_text(*bound) : ""},
                     {"has_bound", truth_text(bound.has_value())},
                     {"is_strict", truth_text(gate.formula->strict)},
                     {"may_fail", truth_text(gate.reader && readers_[*gate.reader].may_fail)},
                     {"reads_kept", truth_text(gate.reads_captures)},
                     {"has_steady_operand", truth_text(gate.steady_operand)},
                     {"has_event_operand", truth_text(gate.event_operand)},
                     {"has_edge_operand", truth_text(gate.edge_operand)},
                     {"is_watched", truth_text(gate.is_watched)},
                     {"is_only_at_messages", truth_text(gate.is_only_at_messages)}});
}

std::string ReaderCode::write_circuit(Source& out, const codegen::Circuit& circuit, const std::string& name) const {
  out.open("static const arche_gate_t {}[{}] =", name, circuit.gates.size());
  for (const codegen::Gate& gate : circuit.gates) out.line("{},", gate_text(gate));
  out.close(";");
  return fmt::format("{{{}, {}u, {}, {}}}", name, circuit.gates.size(), circuit.settling.is_needed,
                     limit_text(circuit.settling.lull));
}

} // namespace archec::c

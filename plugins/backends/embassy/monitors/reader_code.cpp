#include "monitors/reader_code.hpp"

#include "monitors/repeats.hpp"

#include "program/expressions.hpp"

namespace archec::embassy {
namespace {

using prog::Expr;

/// The maker of a `Reading` for such a value, and the type that it takes.
std::pair<const char*, Scalar> maker_for(const Expr& value, const Types& types) {
  if (is_real(value)) return {"of_real", Scalar::F64};
  if (types.scalar_of(value.type) == Scalar::Bool) return {"of_truth", Scalar::Bool};
  if (holds(Scalar::U64, value.range)) return {"of_unsigned", Scalar::U64};
  return {"of_signed", Scalar::I64};
}

std::string function_of(std::size_t reader) { return fmt::format("read_{}", reader); }

} // namespace

void ReaderCode::write_all(Source& out) {
  for (std::size_t i = 0; i < readers_.size(); ++i) write(out, i);
}

void ReaderCode::write(Source& out, std::size_t reader) {
  present_ = &readers_[reader];
  const codegen::Tidied code =
      shaped(project_.types, without_repeats(readers_.unit().procedures[present_->procedure]), *this);
  present_seen_ = "seen";
  for_each_statement(code.procedure.body, [&](const prog::Statement& statement) {
    if (statement.callee.owner == prog::Callee::Owner::Driver && procedure_of(statement.callee).has_effects)
      present_seen_ = surroundings_.seen_by_now;
  });
  const Source::From from(out, code.procedure.where);
  Texts parameters{"seen: &Seen", "now: Time", "kept: monitor::Kept<'_>"};
  parameters.insert(parameters.end(), surroundings_.parameters.begin(), surroundings_.parameters.end());
  out.comment(present_->text);
  out.begin({function_of(reader), {}, "monitor::Reading"});
  Body(out, project_, *this, code, names_of(parameters)).write();
  std::erase_if(parameters, [&](const std::string& parameter) { return !out.mentions(names_of({parameter}).at(0)); });
  arguments_.push_back(names_of(parameters));
  out.end(std::move(parameters));
}

std::string ReaderCode::call_of(std::size_t reader, const std::string& seen) const {
  Texts arguments = arguments_.at(reader);
  std::ranges::replace(arguments, std::string("seen"), seen);
  return embassy::call(function_of(reader), arguments, Scalar::Compound).text;
}

void ReaderCode::write_dispatch(Source& out, const std::string& seen) const {
  if (arguments_.empty()) return out.add("monitor::Reading::default()");
  out.open("match reader");
  for (std::size_t i = 0; i < arguments_.size(); ++i) out.line("{} => {},", i, call_of(i, seen));
  out.add("_ => monitor::Reading::default(),");
  out.close();
}

Code ReaderCode::kept(const Expr& captured) const {
  Types& types = project_.types;
  const auto as = [&](const char* name, Scalar type) {
    return method({"kept"}, name, {std::to_string(captured.index)}, type);
  };
  if (is_real(captured)) return as("real", Scalar::F64);
  if (types.scalar_of(captured.type) == Scalar::Bool) return as("truth", Scalar::Bool);
  return types.as(holds(Scalar::U64, captured.range) ? as("unsigned", Scalar::U64) : as("signed", Scalar::I64),
                  captured.type);
}

Code ReaderCode::read(const Expr& expr) {
  const bool asks_if_known = expr.kind == Expr::Kind::Known;
  const Expr& name = asks_if_known ? expr.operands[0] : expr;
  if (name.kind == Expr::Kind::Captured)
    return asks_if_known ? Code{fmt::format("kept.is_known({})", name.index)} : kept(name);
  const sys::ObservableId id(name.index);
  if (project_.system.observables[id].kind == sys::Observable::Kind::Time) return {"now", Scalar::I64};
  return asks_if_known ? Code{seen_.place_of(present_seen_, id) + ".is_known"} : seen_.value(present_seen_, id);
}

const prog::Procedure& ReaderCode::procedure_of(const prog::Callee& callee) const {
  const bool asks = callee.owner == prog::Callee::Owner::Driver;
  return (asks ? *surroundings_.driver : project_.program.shared).procedures[callee.procedure];
}

std::string ReaderCode::call(const prog::Callee& callee, Texts arguments, Body& /*body*/) {
  return callee.owner == prog::Callee::Owner::Driver ? surroundings_.ask(callee.procedure)
                                                     : functions_.call(callee.procedure, std::move(arguments), host());
}

/// The calls that tell a `Reading` which events the present reader hears, and which further passings renew it.
std::string ReaderCode::what_brings_it() const {
  std::map<std::string, std::set<std::string>> events;
  for (const sys::ObservableId id : present_->reads)
    if (const sys::Observable& what = project_.system.observables[id]; what.message)
      events[what.is_event() ? "hearing" : "renewed_by"].insert(seen_.bringer_of("seen", id));
  std::string calls;
  for (const auto& [name, places] : events)
    calls += fmt::format(".{}(&[{}])", name, joined({places.begin(), places.end()}));
  return calls;
}

/// It is the Tell that a reader ends with.
void ReaderCode::effect(const prog::Statement& statement, Body& body) {
  const auto [maker, type] = maker_for(statement.operands[1], project_.types);
  body.out().line("monitor::Reading::{}({}, {}){}", maker, body.expressions().condition(statement.operands[0]).text,
                  body.expressions().as(statement.operands[1], type).text, what_brings_it());
}

} // namespace archec::embassy

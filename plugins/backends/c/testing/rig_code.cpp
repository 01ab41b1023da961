#include "testing/rig_code.hpp"

#include "code/conditions.hpp"
#include "testing/values.hpp"

#include "program/statements.hpp"
#include "system/naming.hpp"

namespace archec::c {

using prog::Expr;
using prog::Statement;
using Owner = prog::Callee::Owner;

class RigCode::Unit final : public UnitCode {
public:
  /// `owner` is as its timers' names have it.
  Unit(RigCode& rig, const prog::Unit& unit, const std::string& stem, const std::string& owner)
      : UnitCode(rig.bench_.project, unit, &rig.bench_.firmware.functions), rig_(rig), bench_(rig.bench_),
        number_(rig.units_.size()), first_timer_(rig.timers_.size()) {
    for (const prog::Variable& variable : unit.variables)
      variables_.push_back(rig.add_name(stem + " " + variable.name));
    for (const prog::ProcedureId id : unit.procedures.ids())
      names_[id.index()] = rig.add_name(stem + " " + unit.procedures[id].name);
    for (const prog::Timer& timer : unit.timers)
      rig.timers_.push_back(fmt::format("{{{}, {}, {}}}",
                                        string_literal(fmt::format("timer of {}: {}", owner, timer.name)),
                                        name_of(timer.expiry), timer.fires_last));
  }

  const std::string& variable(std::size_t index) const { return variables_[index]; }

  void write(Source& out) {
    for (std::size_t i = 0; i < variables_.size(); ++i)
      if (const prog::TypeId type = unit_.variables[i].type; !project_.types.is_empty(type))
        out.line("static {};", declared(project_.types.name_of(type), variables_[i]));
    out.blank();
    for (const prog::ProcedureId id : unit_.procedures.ids()) {
      for_each_statement(unit_.procedures[id].body, [&](const Statement& statement) {
        if (statement.kind == Statement::Kind::Call && statement.callee.owner == Owner::Part)
          bench_.call_into(sys::PartId(statement.callee.index), statement.callee.procedure);
      });
      write_function(out, id, {.name = name_of(id)});
    }
  }

  void write_reset(Source& out) {
    const codegen::Tidied code = shaped(project_.program.types, {.body = first_values()}, *this);
    if (code.procedure.body.empty()) return;
    out.open("");
    Body(out, project_, *this, code).write();
    out.close();
  }

  const prog::Procedure& procedure_of(const prog::Callee& callee) const override {
    if (callee.owner == Owner::Part)
      return project_.program.component_of(sys::PartId(callee.index)).procedures[callee.procedure];
    return callee.owner == Owner::Fault ? rig_.rig_.faults[callee.index].procedures[callee.procedure]
                                        : UnitCode::procedure_of(callee);
  }

  std::string call(const prog::Callee& callee, Texts arguments, Body& body) override {
    if (callee.owner == Owner::Shared) return shared_call(callee.procedure, arguments, body.out());
    const std::string& name =
        callee.owner == Owner::Part
            ? bench_.call_into(sys::PartId(callee.index), callee.procedure)
            : (callee.owner == Owner::Fault ? *rig_.units_[callee.index] : *this).name_of(callee.procedure);
    return name + "(" + joined(arguments) + ")";
  }

  Code read(const Expr& expr, Source& /*out*/) override {
    if (expr.kind == Expr::Kind::Observed) return observed(expr);
    if (expr.part) return bench_.firmware.modules.of(expr.part).variable(bench_.self_of(expr.part), expr.index);
    return {variables_[expr.index], project_.types.scalar_of(unit_.variables[expr.index].type)};
  }

  void effect(const Statement& statement, Body& body) override {
    using Kind = Statement::Kind;
    const auto tell = [&](const char* verb, const Texts& arguments) {
      body.out().line("arche_test_{}({});", verb, joined(arguments));
    };
    const std::string part = index_text(statement.part);
    const std::string timer = statement.timer ? fmt::format("{}u", first_timer_ + statement.timer.index()) : "";
    const std::string fault = fmt::format("{}u", number_);
    switch (statement.kind) {
    case Kind::Send: return tell("send", {part, index_text(statement.port), message_of(statement, body)});
    case Kind::Input: return tell("input", {part, index_text(statement.port), message_of(statement, body)});
    case Kind::Pass:
      return tell("pass", {fault, message_of(statement, body), body.expressions().delay(statement.operands[1])});
    case Kind::Discard: return tell("discard", {fault, message_of(statement, body)});
    case Kind::Start: return tell("start_timer", {timer, body.expressions().delay(statement.operands[0])});
    case Kind::Stop: return tell("stop_timer", {timer});
    case Kind::Settle: return tell("settle", {part});
    case Kind::Suspend: return tell("suspend", {part, "1"});
    case Kind::Resume: return tell("suspend", {part, "-1"});
    case Kind::Restart: return tell("restart", {part});
    default:
      write_choice(statement, body, [](const std::string& lowest) { return "arche_test_choose(" + lowest + ")"; });
    }
  }

private:
  /// Its number and its fields.
  std::string message_of(const Statement& statement, Body& body) const {
    const std::string fields =
        body.address(statement.operands[0], project_.program.types.of(statement.message), true, "msg");
    return index_text(statement.message) + ", " + (fields.empty() ? "NULL" : fields);
  }

  Code observed(const Expr& expr) const {
    const sys::ObservableId id(expr.index);
    const codegen::Readers& readers = bench_.firmware.lowered.readers;
    if (project_.system.observables[id].kind == sys::Observable::Kind::Time) return {"arche_test_now()", Scalar::I64};
    Code value = bench_.seen.value("arche_test_monitors.seen", id);
    if (readers.may_be_unknown(id))
      value.text = fmt::format("(*(const {} *)arche_test_needed(&{}, {}.known.now, {}, {}))",
                               project_.types.name_of(readers.type_of(id)), value.text,
                               bench_.seen.place_of("arche_test_monitors.seen", id),
                               string_literal(sys::name_of(project_.system, id)), site_of(expr.where));
    return value;
  }

  RigCode& rig_;
  Bench& bench_;
  std::size_t number_;
  std::size_t first_timer_;
  Texts variables_;
};

RigCode::RigCode(Bench& bench, const prog::Rig& rig, std::string stem)
    : bench_(bench), rig_(rig), stem_(std::move(stem)), name_(add_name("rig")) {
  Source& out = bench.out;
  for (const prog::Fault& fault : rig.faults) {
    const std::string own = fmt::format("fault {}", units_.size() + 1);
    units_.push_back(std::make_unique<Unit>(*this, fault, own, own + ", " + fault.name));
  }
  units_.push_back(std::make_unique<Unit>(*this, rig.driver, "", rig.driver.name));
  for (const std::unique_ptr<Unit>& unit : units_) unit->write(out);
  Texts faults;
  while (faults.size() < rig.faults.size()) faults.push_back(fault_row(faults.size()));
  const Texts members{string_literal(rig.driver.name), write_reset(),
                      write_table(out, "arche_test_fault_t", add_name("faults"), faults),
                      write_table(out, "arche_test_timer_t", add_name("timers"), timers_)};
  out.line("static const arche_test_rig_t {} = {{{}}};", name_, joined(members));
  out.blank();
}

RigCode::~RigCode() = default;

const std::string& RigCode::function(prog::ProcedureId of_driver) const { return units_.back()->name_of(of_driver); }

std::string RigCode::write_reset() {
  const std::string name = add_name("reset");
  bench_.out.begin({.name = name, .is_static = true});
  for (const std::unique_ptr<Unit>& unit : units_) unit->write_reset(bench_.out);
  bench_.out.end();
  return name;
}

std::string RigCode::fault_row(std::size_t number) {
  Source& out = bench_.out;
  const prog::Fault& fault = rig_.faults[number];
  const std::string filter = add_name(fmt::format("fault {} filter", number + 1));
  const std::string messages = add_name(fmt::format("fault {} messages", number + 1));
  std::vector<std::size_t> indices;
  out.begin({.name = filter, .parameters = {"size_t message", "const void *fields"}, .is_static = true});
  for (const prog::Fault::Filter& each : fault.filters) {
    indices.push_back(each.message.index());
    write_if(out, {"message == " + index_text(each.message)}, [&] {
      out.line("{}({});", units_[number]->name_of(each.procedure),
               bench_.project.types.has_fields(each.message) ? "fields" : "");
    });
  }
  out.end();
  write_indices(out, messages, indices);
  return fmt::format("{{{}, {}, {}, {}u, &{}, {}, {}}}", string_literal(fault.name), gate_text(fault.at),
                     index_text(fault.cuts), fault.holds, units_[number]->variable(0), messages, filter);
}

} // namespace archec::c

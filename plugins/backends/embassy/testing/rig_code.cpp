#include "testing/rig_code.hpp"

#include "testing/values.hpp"

#include "system/naming.hpp"

namespace archec::embassy {

using prog::Expr;
using prog::Statement;
using Owner = prog::Callee::Owner;

class RigCode::Unit final : public Scope {
public:
  /// Its names start with `stem`. `owner` is as its timers' names have it.
  Unit(RigCode& rig, const prog::Unit& unit, std::string stem, const std::string& owner)
      : rig_(rig), bench_(rig.bench_), types_(bench_.project.types), unit_(unit), stem_(std::move(stem)),
        number_(rig.units_.size()), first_timer_(rig.timers_.size()) {
    for (const prog::Timer& timer : unit.timers)
      rig.timers_.push_back(fmt::format("arche_testing::RigTimer {{ name: {}, fires_last: {}, expire: {} }}",
                                        string_literal(fmt::format("timer of {}: {}", owner, timer.name)),
                                        timer.fires_last, function(timer.expiry)));
  }

  const std::string& function(prog::ProcedureId id) {
    const auto [known, is_new] = functions_.try_emplace(id);
    if (is_new) {
      known->second = rig_.add_name(stem_ + unit_.procedures[id].name);
      unwritten_.insert(id);
    }
    return known->second;
  }

  const std::string& field(std::uint32_t variable) {
    const auto [known, is_new] = fields_.try_emplace(variable);
    if (is_new) known->second = rig_.fields_.add(codegen::snake_case(stem_ + unit_.variables[variable].name));
    return known->second;
  }

  /// Each may ask for more, of the faults too.
  void write_functions(Source& out) {
    while (!unwritten_.empty()) write(out, unwritten_.extract(unwritten_.begin()).value());
  }

  void add_fields(Source& out, Texts& declarations, Texts& first_values) {
    const codegen::Tidied nothing;
    Body constants(out, bench_.project, *this, nothing);
    const prog::Block settings = codegen::first_values(types_.model(), unit_);
    for (const auto& [variable, name] : fields_) {
      const prog::TypeId type = unit_.variables[variable].type;
      declarations.push_back(fmt::format("{}: arche_testing::Variable<{}>,", name, types_.name_of(type)));
      first_values.push_back(fmt::format("{}: arche_testing::Variable::new({})", name,
                                         constants.expressions().as(settings[variable].operands[1], type).text));
    }
  }

private:
  void write(Source& out, prog::ProcedureId id) {
    const codegen::Tidied code = shaped(types_, unit_.procedures[id], *this);
    const Source::From from(out, code.procedure.where);
    Body body(out, bench_.project, *this, code, {"world", "rig"});
    Texts parameters = body.parameters();
    parameters.emplace(parameters.begin(), world_parameter);
    out.begin({functions_.at(id), parameters, types_.name_of(code.procedure.result), "pub"});
    const std::size_t first = out.size();
    body.write();
    if (out.mentions("rig")) out.insert(first, "let rig: &RigVariables = world.variables();");
    out.end();
  }

  std::string host() const override { return "world"; }

  const prog::Procedure& procedure_of(const prog::Callee& callee) const override {
    const prog::Program& program = bench_.project.program;
    switch (callee.owner) {
    case Owner::Part: return program.component_of(sys::PartId(callee.index)).procedures[callee.procedure];
    case Owner::Fault: return rig_.rig_.faults[callee.index].procedures[callee.procedure];
    case Owner::Shared: return program.shared.procedures[callee.procedure];
    default: return unit_.procedures[callee.procedure];
    }
  }

  std::string call(const prog::Callee& callee, Texts arguments, Body& /*body*/) override {
    if (callee.owner == Owner::Shared)
      return bench_.library.functions.call(callee.procedure, std::move(arguments), host());
    const std::string name =
        callee.owner == Owner::Part
            ? bench_.call_into(sys::PartId(callee.index), callee.procedure)
            : (callee.owner == Owner::Fault ? *rig_.units_[callee.index] : *this).function(callee.procedure);
    return name + "(" + joined({"world", joined(arguments)}) + ")";
  }

  Code read(const Expr& expr) override {
    if (expr.kind == Expr::Kind::Observed) return observed(expr);
    if (expr.part) return of_part("part", expr);
    return types_.code("rig." + field(expr.index) + ".get()", unit_.variables[expr.index].type);
  }

  Code written(const Expr& variable) override {
    if (variable.part) return of_part("edit_part", variable);
    return types_.code("*rig." + field(variable.index) + ".edit()", unit_.variables[variable.index].type);
  }

  Code of_part(const char* access, const Expr& variable) {
    const Component& component = bench_.library.components.of(variable.part);
    return component.variable(
        fmt::format("world.{}::<{}>({})", access, component.type(), bench_.number_of(variable.part)), variable.index);
  }

  Code observed(const Expr& expr) const {
    const sys::ObservableId id(expr.index);
    if (bench_.system.observables[id].kind == sys::Observable::Kind::Time) return {"world.now()", Scalar::I64};
    const std::string seen = "world.seen::<Seen>()";
    Code value = bench_.seen().value(seen, id);
    if (bench_.readers().may_be_unknown(id))
      value.text = fmt::format("world.needed({}, {}.is_known, {}, {})", value.text, bench_.seen().place_of(seen, id),
                               string_literal(sys::name_of(bench_.system, id)), site_text(expr.where));
    return value;
  }

  void effect(const Statement& statement, Body& body) override {
    using Kind = Statement::Kind;
    const auto tell = [&](const char* verb, const Texts& arguments) {
      body.out().line("world.{}({});", verb, joined(arguments));
    };
    const auto gate = [&](bool sending) { return bench_.gate({statement.part, statement.port, sending}); };
    const auto message = [&] {
      return "&" + body.expressions().as(statement.operands[0], types_.model().of(statement.message)).text;
    };
    const std::string timer = statement.timer ? std::to_string(first_timer_ + statement.timer.index()) : "";
    const std::string fault = std::to_string(number_);
    switch (statement.kind) {
    case Kind::Send: return tell("send", {gate(true), message()});
    case Kind::Input: return tell("input", {gate(false), message()});
    case Kind::Pass: return tell("pass", {fault, message(), body.expressions().delay(statement.operands[1])});
    case Kind::Discard: return tell("discard", {fault, message()});
    case Kind::Start: return tell("start_timer", {timer, body.expressions().delay(statement.operands[0])});
    case Kind::Stop: return tell("stop_timer", {timer});
    case Kind::Settle: return tell("settle", {bench_.number_of(statement.part)});
    case Kind::Suspend: return tell("suspend", {bench_.number_of(statement.part)});
    case Kind::Resume: return tell("resume", {bench_.number_of(statement.part)});
    case Kind::Restart: return tell("restart", {bench_.number_of(statement.part)});
    default:
      body.put_into(statement.operands[0], chosen(statement, types_, [](const std::string& lowest) {
                      return "world.choose(" + lowest + ")";
                    }));
    }
  }

  RigCode& rig_;
  Bench& bench_;
  Types& types_;
  const prog::Unit& unit_;
  std::string stem_;
  std::size_t number_;
  std::size_t first_timer_;
  std::map<prog::ProcedureId, std::string> functions_;
  std::set<prog::ProcedureId> unwritten_;
  std::map<std::uint32_t, std::string> fields_;
};

RigCode::RigCode(Bench& bench, const prog::Rig& rig)
    : bench_(bench), rig_(rig), names_(is_reserved, bench.project.items.all()) {
  for (const prog::Fault& fault : rig.faults) {
    const std::string own = fmt::format("fault {}", units_.size() + 1);
    units_.push_back(std::make_unique<Unit>(*this, fault, own + " ", own + ", " + fault.name));
  }
  units_.push_back(std::make_unique<Unit>(*this, rig.driver, "", rig.driver.name));
}

RigCode::~RigCode() = default;

const std::string& RigCode::function(prog::ProcedureId of_driver) { return units_.back()->function(of_driver); }

void RigCode::write(Source& out) {
  Texts faults;
  while (faults.size() < rig_.faults.size()) faults.push_back(fault_row(faults.size()));
  // The driver calls the faults, and no fault calls another.
  units_.back()->write_functions(out);
  for (const std::unique_ptr<Unit>& unit : units_) unit->write_functions(out);
  const std::string variables = write_variables(out);
  out.line("static RIG: arche_testing::Rig = arche_testing::Rig {{ name: {}, variables: {}, faults: {}, timers: {} }};",
           string_literal(rig_.driver.name), variables, slice_of(faults), slice_of(timers_));
}

std::string RigCode::write_variables(Source& out) {
  Texts declarations;
  Texts first_values;
  for (const std::unique_ptr<Unit>& unit : units_) unit->add_fields(out, declarations, first_values);
  if (declarations.empty()) return "|| Box::new(())";
  out.open("struct RigVariables");
  for (const std::string& declaration : declarations) out.add(declaration);
  out.close_item();
  const std::string name = add_name("first values");
  out.begin({name, {}, "Box<dyn std::any::Any>"});
  out.line("Box::new(RigVariables {{ {} }})", joined(first_values));
  out.end();
  return name;
}

std::string RigCode::fault_row(std::size_t number) {
  const prog::Fault& fault = rig_.faults[number];
  Unit& unit = *units_[number];
  const auto filter_row = [&](const prog::Fault::Filter& filter) {
    const std::string& name = unit.function(filter.procedure);
    if (fault.procedures[filter.procedure].parameters == 0)
      return fmt::format("({}, |world, _| {}(world))", filter.message.index(), name);
    return fmt::format("({}, |world, message| {}(world, *arche_testing::cast(message)))", filter.message.index(), name);
  };
  return fmt::format("arche_testing::Fault {{ name: {}, at: {}, cuts: {}, holds: {}, "
                     "is_in_force: |world| world.variables::<RigVariables>().{}.get(), filters: {} }}",
                     string_literal(fault.name), option_of(fault.at.port ? bench_.gate(fault.at) : ""),
                     option_of(fault.cuts ? std::to_string(fault.cuts.index()) : ""), fault.holds, unit.field(0),
                     slice_of(fault.filters, filter_row));
}

} // namespace archec::embassy

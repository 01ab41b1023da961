#include "testing/case_code.hpp"

#include "code/conditions.hpp"
#include "testing/rig_code.hpp"
#include "testing/values.hpp"

#include "testing/case_run.hpp"

namespace archec::c {
namespace {

using Plan = codegen::CasePlan;

class CaseCode {
public:
  CaseCode(Bench& bench, const Plan& plan)
      : bench_(bench), out_(bench.out), system_(bench.system), plan_(plan), script_(*plan.script),
        rig_(bench, script_.rig, plan.test.name),
        readers_(bench.project, bench.firmware.functions_of_formulas(), plan.readers, bench.seen, add_name(""),
                 &script_.rig.driver, [this](prog::ProcedureId call) { return askings_.at(call) + "()"; }) {}

  /// Gives the members of its table that follow `is_mistaken`.
  std::string write() {
    for (const auto& [call, expr] : plan_.calls()) write_asking(call, *expr);
    readers_.write_all(out_);
    Texts clauses;
    for (const Plan::Clause& clause : plan_.clauses) clauses.push_back(clause_row(clause));
    const std::string table = write_table(out_, "arche_test_clause_t", add_name("clauses"), clauses);
    return joined({"&" + rig_.name(), write_lines(), write_verified(), write_values(), table});
  }

private:
  std::string add_name(const std::string& name) const { return bench_.add_name(plan_.test.name + " " + name); }
  const prog::Procedure& procedure(prog::ProcedureId id) const { return script_.rig.driver.procedures[id]; }

  void write_asking(prog::ProcedureId call, const sys::Expr& expr) {
    const std::string type = bench_.project.types.name_of(procedure(call).result);
    const std::string move = procedure(call).has_effects ? string_literal(procedure(call).name) : "NULL";
    const bool gives = !bench_.project.types.is_empty(procedure(call).result);
    out_.begin({type, askings_[call] = add_name("ask")});
    out_.line("arche_test_begin_call({});", move);
    out_.line("{}{}();", gives ? declared(type, "result") + " = " : "", rig_.function(call));
    out_.line("arche_test_end_call({}, {});", move, string_literal(test::text_at(expr.where)));
    write_print(out_, bench_.project, readers_, "result", procedure(call).result);
    out_.line("arche_test_end_result();");
    if (gives) out_.line("return result;");
    out_.end();
  }

  /// A digit for each of the case's values.
  std::string digits(const std::function<int(sys::ObservableId)>& digit_of) const {
    std::string text;
    for (const sys::ObservableId id : plan_.values) text += static_cast<char>('0' + digit_of(id));
    return string_literal(text);
  }

  std::string clause_row(const Plan::Clause& clause) {
    const test::Clause& written = clause.written;
    const auto is_read = [&](sys::ObservableId id) { return clause.reads.contains(id) ? 1 : 0; };
    const auto kinship = [&](sys::ObservableId id) { return plan_.kinship(clause, id); };
    return designated(
        {{"read", clause.reader ? readers_.function(*clause.reader) : ""},
         {"circuit", clause.circuit ? readers_.write_circuit(out_, *clause.circuit, add_name("gates")) : ""},
         {"output", fmt::format("{}u", clause.output)},
         {"reads", written.piece != nullptr ? digits(is_read) : ""},
         {"kinship", written.is_event ? digits(kinship) : ""},
         {"sameness", fmt::format("{}u", clause.sameness)},
         {"first_term", written.terms.empty() ? "" : fmt::format("{}u", clause.first_term)},
         {"term_count", fmt::format("{}u", written.terms.size())},
         {"is_event", truth_text(written.is_event)},
         {"is_negated", truth_text(written.is_negated)},
         {"piece_is_steady", truth_text(clause.is_steady)},
         {"piece_is_event", truth_text(clause.is_momentary)}});
  }

  std::string doing(prog::ProcedureId id, const std::string& function) const {
    return fmt::format("arche_test_do({}, {});", string_literal(procedure(id).name), function);
  }

  // These give a line of C, after writing what it needs.
  std::string stubbing(const sys::Stimulus& stub) {
    const prog::ProcedureId function = bench_.project.program.component_of(stub.part).functions[stub.function.index()];
    if (!function) return ""; // It takes a sequence, and nothing calls it.
    const prog::ProcedureId giving = script_.stimuli.at(&stub);
    Types& types = bench_.project.types;
    const prog::TypeId type = procedure(giving).result;
    const std::string name = add_name("stub");
    out_.begin({.name = name, .is_static = true});
    out_.line("{}{}();", types.is_empty(type) ? "" : "const " + declared(types.name_of(type), "value") + " = ",
              rig_.function(giving));
    std::size_t scalar = 0;
    for_each_choice(types, "value", type, [&](const std::string& choice) {
      out_.line("arche_test_stub({}, {}, {}u, {});", index_text(stub.part), index_text(function), scalar++, choice);
    });
    out_.end();
    return doing(giving, name);
  }

  std::string firing(const sys::Stimulus& fire) {
    Texts failures;
    for (const prog::Transition* transition : codegen::transitions_named(bench_.project.program, fire))
      failures.push_back(fmt::format("!arche_test_fire({}, {}, {})",
                                     string_literal(simulation::Simulation::name_of(system_, fire.part, *transition)),
                                     index_text(fire.part), bench_.attempt(fire.part, *transition)));
    return fmt::format("if ({}) arche_test_cannot_fire({}, {});", failures.empty() ? "true" : joined(failures, " && "),
                       spot_of(fire.where), index_text(fire.part));
  }

  std::string stimulating(const sys::Stimulus& stimulus) {
    if (stimulus.kind == sys::Stimulus::Kind::Fire) return firing(stimulus);
    if (stimulus.kind == sys::Stimulus::Kind::Stub) return stubbing(stimulus);
    return doing(script_.stimuli.at(&stimulus), rig_.function(script_.stimuli.at(&stimulus)));
  }

  std::string expecting(const sys::Expectation& expectation) const {
    constexpr std::array modes{"NOW", "WITHIN", "AT", "EVENTUALLY", "AT_NO_TIME", "ALWAYS"};
    const Plan::Clauses& clauses = plan_.expectations.at(&expectation);
    return fmt::format("arche_test_expect((arche_test_expectation_t){{{}, {}, ARCHE_{}, {}, {}u, {}u}});",
                       spot_of(expectation.where), string_literal(test::quoted(expectation)),
                       modes.at(static_cast<std::size_t>(expectation.mode)),
                       duration_text(plan_.duration_of(expectation)), clauses.first, clauses.count);
  }

  std::string write_lines() {
    Texts lines;
    for (const sys::CaseStep& step : plan_.test.steps) {
      lines.push_back(fmt::format("arche_test_step({}, {}, {});", spot_of(step.where),
                                  step.at ? duration_text(*step.at) : "-1",
                                  !step.faults.empty() || !step.stimuli.empty()));
      for (const sys::Fault& fault : step.faults)
        lines.push_back(doing(script_.faults.at(&fault), rig_.function(script_.faults.at(&fault))));
      for (const sys::Stimulus& stimulus : step.stimuli) lines.push_back(stimulating(stimulus));
      if (step.wait) lines.push_back(fmt::format("arche_test_wait({});", duration_text(*step.wait)));
      for (const sys::Expectation& expectation : step.expectations) lines.push_back(expecting(expectation));
    }
    const std::string name = add_name("lines");
    out_.begin({.name = name, .is_static = true});
    for (const std::string& line : lines) out_.put(line);
    out_.end();
    return name;
  }

  std::string write_verified() {
    const std::string name = add_name("verifies");
    write_indices(out_, name, plan_.verified);
    return name;
  }

  std::string write_values() {
    std::vector<std::size_t> numbers;
    numbers.reserve(plan_.values.size());
    for (const sys::ObservableId id : plan_.values) numbers.push_back(bench_.value_number(id));
    const std::string name = add_name("values");
    write_indices(out_, name, numbers);
    return name;
  }

  Bench& bench_;
  Source& out_;
  const sys::System& system_;
  const Plan& plan_;
  const lower::Script& script_;
  RigCode rig_;
  std::map<prog::ProcedureId, std::string> askings_;
  ReaderCode readers_;
};

} // namespace

std::string write_case(Bench& bench, const Plan& plan) {
  const sys::Case& test = plan.test;
  const Source::From from(bench.out, test.where);
  bench.out.heading(joined({test.name, test.title}, ": "));
  const std::string rest = plan.skipped.empty() ? "NULL, false, " + CaseCode(bench, plan).write()
                                                : fmt::format("{}, {}, NULL, NULL, NULL, NULL, NULL, 0u",
                                                              string_literal(plan.skipped), plan.mistake.has_value());
  const std::string name = bench.add_name(test.name);
  bench.out.line("static const arche_test_case_t {} = {{{}, {}, {}, {}, {}}};", name, string_literal(test.name),
                 test.plan.empty() ? "NULL" : string_literal(test.plan), string_literal(test.title),
                 spot_of(test.where), rest);
  return name;
}

} // namespace archec::c

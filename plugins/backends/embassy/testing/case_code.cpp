#include "testing/case_code.hpp"

#include "monitors/reader_code.hpp"
#include "monitors/tables.hpp"
#include "testing/rig_code.hpp"
#include "testing/values.hpp"

#include "testing/case_run.hpp"

namespace archec::embassy {
namespace {

using Plan = codegen::CasePlan;

/// With a reason, `cargo test` leaves it out unless it is asked for.
void begin_test(Source& out, const sys::Case& test, const std::string& name, const std::string& why_ignored) {
  out.doc(joined({test.name, test.title}, ": "));
  out.add("#[test]");
  if (!why_ignored.empty()) out.line("#[ignore = {}]", string_literal(why_ignored));
  out.begin({name});
}

class CaseCode {
public:
  CaseCode(Bench& bench, const Plan& plan, const CaseSite& site)
      : bench_(bench), plan_(plan), script_(*plan.script), site_(site), rig_(bench, script_.rig),
        out_(bench.start_file(site.folder / (site.name + ".rs"),
                              fmt::format("What the case `{}` does and reads.", plan.test.name))) {}

  void write_test(Source& tests) {
    const Source::From from(tests, plan_.test.where);
    const bool has_lines = !plan_.test.steps.empty();
    begin_test(tests, plan_.test, site_.name, gap());
    tests.open("{}::CASE.run(|{}|", site_.name, has_lines ? "case" : "_");
    for (const sys::CaseStep& step : plan_.test.steps) write_step(tests, step);
    tests.close(");");
    tests.end();
  }

  GeneratedFile file() {
    const Source::From from(out_, plan_.test.where);
    const sys::Case& test = plan_.test;
    const std::string values = values_text(plan_.values);
    out_.line(
        "pub static CASE: arche_testing::Case = arche_testing::Case {{ model: &{}, name: {}, title: {}, place: {}, "
        "number: {}, rig: &RIG, verifies: {}, values: {}, read, clauses: {} }};",
        bench_.model(), string_literal(test.name), string_literal(test.title), spot_text(test.where), site_.number,
        slice_of(plan_.verified, [](std::size_t check) { return std::to_string(check); }), values,
        slice_of(plan_.clauses, [&](const Plan::Clause& clause) { return clause_row(clause); }));
    out_.blank();
    write_readers();
    rig_.write(out_);
    return bench_.finish_file(out_);
  }

private:
  const prog::Procedure& procedure(prog::ProcedureId id) const { return script_.rig.driver.procedures[id]; }

  /// Why it cannot pass, if that is known already.
  std::string gap() const {
    for (const std::size_t number : plan_.verified)
      if (const codegen::WatchedCheck& check = bench_.checks()[number]; check.is_beyond_code)
        return fmt::format("it verifies {}, which Rust cannot judge here: {}", check.check.id, check.unwatched);
    return "";
  }

  void write_step(Source& tests, const sys::CaseStep& step) {
    const auto write = [&](Location where, const std::string& line) {
      const Source::From from(tests, where);
      tests.add(line);
    };
    const Source::From from(tests, step.where);
    if (&step != plan_.test.steps.data()) tests.blank();
    tests.line("case.step({}){};", spot_text(step.where), step.at ? ".begin_at(" + duration_text(*step.at) + ")" : "");
    for (const sys::Fault& fault : step.faults) write(fault.where, acting(script_.faults.at(&fault)));
    for (const sys::Stimulus& stimulus : step.stimuli) {
      tests.comment(test::text_at(stimulus.where));
      write(stimulus.where, stimulating(stimulus));
    }
    if (step.wait) tests.line("case.wait({});", duration_text(*step.wait));
    for (const sys::Expectation& expectation : step.expectations) write(expectation.where, expecting(expectation));
  }

  // These give a line of the test, after writing what it needs.
  std::string acting(prog::ProcedureId id, const std::string& function = "") {
    return fmt::format("case.act({}, {}::{});", string_literal(procedure(id).name), site_.name,
                       function.empty() ? rig_.function(id) : function);
  }

  std::string stimulating(const sys::Stimulus& stimulus) {
    if (stimulus.kind == sys::Stimulus::Kind::Stub) return stubbing(stimulus);
    if (stimulus.kind != sys::Stimulus::Kind::Fire) return acting(script_.stimuli.at(&stimulus));
    const std::string attempts =
        slice_of(codegen::transitions_named(bench_.project.program, stimulus),
                 [&](const prog::Transition* each) { return bench_.attempt(stimulus.part, *each); });
    return fmt::format("case.fire({}, {}, {});", spot_text(stimulus.where), bench_.number_of(stimulus.part), attempts);
  }

  std::string stubbing(const sys::Stimulus& stub) {
    const prog::ProcedureId function = bench_.project.program.component_of(stub.part).functions[stub.function.index()];
    if (!function) return "case.stimulate();"; // It takes a sequence, and nothing calls it.
    const prog::ProcedureId giving = script_.stimuli.at(&stub);
    Types& types = bench_.project.types;
    const Texts choices = choices_in(types, types.code("value", procedure(giving).result), procedure(giving).result);
    const std::string name = rig_.add_name("set " + procedure(giving).name);
    out_.begin({name, {world_parameter}, "", "pub"});
    out_.line("{}{}(world);", choices.empty() ? "" : "let value = ", rig_.function(giving));
    out_.line("world.stub({}, {}, {});", bench_.number_of(stub.part), function.index(), slice_of(choices));
    out_.end();
    return acting(giving, name);
  }

  std::string expecting(const sys::Expectation& expectation) const {
    using enum sys::Expectation::Mode;
    constexpr std::array modes{"Now", "Within", "At", "Eventually", "Never", "Always"};
    const bool is_timed = expectation.mode == Within || expectation.mode == At || expectation.mode == Eventually;
    const Plan::Clauses& clauses = plan_.expectations.at(&expectation);
    return fmt::format("case.expect({}, {}, arche_testing::When::{}{}, {}..{});", spot_text(expectation.where),
                       string_literal(test::quoted(expectation)), modes.at(static_cast<std::size_t>(expectation.mode)),
                       is_timed ? "(" + duration_text(plan_.duration_of(expectation)) + ")" : "", clauses.first,
                       clauses.first + clauses.count);
  }

  std::string values_text(const std::vector<sys::ObservableId>& values) {
    return slice_of(values, [&](sys::ObservableId id) { return std::to_string(bench_.value_number(id)); });
  }

  std::string kin_of(const Plan::Clause& event) {
    Texts kin;
    for (const sys::ObservableId id : plan_.values)
      if (const int kinship = plan_.kinship(event, id); kinship > 0)
        kin.push_back(fmt::format("({}, {})", bench_.value_number(id), kinship));
    return slice_of(kin);
  }

  std::string clause_row(const Plan::Clause& clause) {
    const test::Clause& written = clause.written;
    std::vector<sys::ObservableId> reads;
    std::ranges::copy_if(plan_.values, std::back_inserter(reads), [&](auto id) { return clause.reads.contains(id); });
    Texts members;
    if (clause.reader)
      members.push_back(fmt::format("piece: Some(arche_testing::Piece::Timeless({}))", *clause.reader));
    if (clause.circuit)
      members.push_back(fmt::format("piece: Some(arche_testing::Piece::Followed({}, {}))",
                                    circuit_text(*clause.circuit), clause.output));
    if (!reads.empty()) members.push_back("reads: " + values_text(reads));
    if (!written.terms.empty())
      members.push_back(fmt::format("terms: {}..{}", clause.first_term, clause.first_term + written.terms.size()));
    if (written.is_event)
      members.push_back(fmt::format("is_event: true, kin: {}, sameness: {}", kin_of(clause), clause.sameness));
    for (const auto& [name, holds] :
         {std::pair("is_negated", written.is_negated), std::pair("is_steady", clause.is_steady),
          std::pair("is_momentary", clause.is_momentary)})
      if (holds) members.push_back(fmt::format("{}: true", name));
    members.emplace_back("..arche_testing::Clause::PLAIN");
    return "arche_testing::Clause { " + joined(members) + " }";
  }

  std::string asking(prog::ProcedureId call) {
    const std::string words = words_for(bench_.project, "value", procedure(call).result);
    return fmt::format("world.ask({}, {}, {}, |{}| {})", string_literal(test::text_at(plan_.calls().at(call)->where)),
                       option_of(procedure(call).has_effects ? string_literal(procedure(call).name) : ""),
                       rig_.function(call), parameter_for(words, "value"), words);
  }

  void write_readers() {
    const Texts surroundings{"io: &monitor::Hush", world_parameter};
    ReaderCode readers(bench_.project, bench_.library.functions, plan_.readers, bench_.seen(),
                       {.parameters = surroundings,
                        .driver = &script_.rig.driver,
                        .ask = [this](prog::ProcedureId call) { return asking(call); },
                        .seen_by_now = "world.seen::<Seen>()"});
    readers.write_all(out_);
    out_.begin({"read",
                {"reader: usize", "seen: &dyn arche_testing::Snapshot", "now: Time", surroundings[0], surroundings[1]},
                "monitor::Reading"});
    readers.write_dispatch(out_, "arche_testing::cast(seen)");
    out_.end();
  }

  Bench& bench_;
  const Plan& plan_;
  const lower::Script& script_;
  const CaseSite& site_;
  RigCode rig_;
  Source out_;
};

} // namespace

GeneratedFile write_case(Bench& bench, const Plan& plan, const CaseSite& site, Source& tests) {
  CaseCode code(bench, plan, site);
  code.write_test(tests);
  return code.file();
}

void write_refusal(const Plan& plan, const std::string& name, Source& tests) {
  const Source::From from(tests, plan.test.where);
  begin_test(tests, plan.test, name, plan.mistake ? "" : plan.skipped);
  tests.line("arche_testing::refuse_{}({}, {}, {});", plan.mistake ? "mistaken" : "skipped",
             string_literal(plan.test.name), string_literal(plan.test.title), string_literal(plan.skipped));
  tests.end();
}

} // namespace archec::embassy

#include "flat/export/opinion.hpp"

#include "verify/chart.hpp"
#include "verify/properties.hpp"
#include "verify/story.hpp"

#include <fmt/core.h>

namespace archec::flat {
namespace {

using verify::Clock;
using verify::Subject;

constexpr const char* pass_name = "gen";

Result result_for(const Check& check, Verdict verdict, std::string message) {
  return Result(pass_name, check.matter.id, verdict, std::move(message)).about(check.matter.title, check.matter.where);
}

class Opinion {
public:
  Opinion(const Net& net, Checker& checker, Nanoseconds timeout)
      : net_(net), checker_(checker), hearing_(net, checker, Clock::now() + std::chrono::nanoseconds(timeout)) {}

  std::vector<Result> on_all() {
    std::vector<Result> results;
    for (const bool is_again : {false, true}) {
      if (is_again && !hearing_.forget_late_answers()) break;
      results.clear();
      for (const Check& check : net_.checks) results.push_back(on(check));
    }
    return results;
  }

private:
  Result on(const Check& check) {
    Ruling ruling;
    for (const std::uint32_t watch : check.watches) hearing_.hear_claims(net_.watches[watch], ruling);
    if (ruling.failure) return told(check, *ruling.failure).set_count("states", ruling.states);
    if (const auto foregone = foregone_verdict(check.matter))
      return result_for(check, foregone->first, foregone->second);
    if (check.refusal)
      return result_for(check, Verdict::NotCheckable, "it was not exported, since " + check.refusal->message());
    for (const std::uint32_t watch : check.watches) hearing_.hear_doubts(net_.watches[watch], ruling);
    if (ruling.doubt.empty() && needs_time_to_pass(check)) doubt_time(ruling);
    if (ruling.doubt.empty() && check.has_lost_deadlines)
      ruling.doubt = fmt::format("{} finds that it holds once its deadlines are dropped; add `--timed`", checker_.name);
    const bool is_proved = ruling.doubt.empty();
    return result_for(check, is_proved ? Verdict::Pass : Verdict::Inconclusive,
                      with_caveat(is_proved ? proof(check, ruling) : ruling.doubt))
        .set_count("states", ruling.states);
  }

  std::string with_caveat(const std::string& message) const {
    return checker_.caveat.empty() ? message : message + "; " + checker_.caveat;
  }

  std::string proof(const Check& check, const Ruling& ruling) const {
    const std::string how = ruling.was_asked
                                ? checker_.name + " proved it"
                                : "the export has no way to break it, so " + checker_.name + " had nothing to search";
    const bool has_premises = checker_.caveat.empty() || checker_.keeps_premises;
    return how + (has_premises ? ", given " + premises_of(net_) : "") + remark_on_text(check.matter);
  }

  Result told(const Check& check, const verify::Confirmation& found) const {
    Result result = result_for(check, Verdict::Fail, with_caveat(found.charge.message));
    if (found.example)
      result.set_details(story_of(chronicle_of(net_.stage, *found.example), *found.example))
          .set_figures({chart_of(net_.stage, *found.example, found.charge)});
    return found.charge.at ? result.set_first(*found.charge.at) : result;
  }

  static bool needs_time_to_pass(const Check& check) {
    return std::ranges::any_of(check.matter.subjects, [](const Subject& subject) {
      return subject.property != nullptr && !subject.is_ctl() && verify::needs_time_to_pass(*subject.property);
    });
  }

  void doubt_time(Ruling& ruling) {
    const auto watch =
        std::ranges::find(net_.watches, Subject::Kind::Standstill, [](const Watch& each) { return each.subject.kind; });
    if (watch != net_.watches.end() && hearing_.answer_to(*watch, watch->goals[0], ruling).kind == Answer::Kind::Fails)
      ruling.doubt = "no run breaks it, but in some time can stop, so that nothing is ever late; `livelock` shows how";
  }

  const Net& net_;
  Checker& checker_;
  Hearing hearing_;
};

} // namespace

void report(const Generation& request, const Net& net, Checker& checker) {
  Opinion opinion(net, checker, verify::timeout_in(request.timeout));
  for (Result& result : opinion.on_all()) request.step.findings.add(std::move(result));
}

void report_no_run(const Generation& request, const Net& net, const Diagnostic& error) {
  request.step.findings.add(error);
  for (const Check& check : net.checks)
    request.step.findings.add(result_for(check, Verdict::NotCheckable, "was not checked, because " + error.message()));
}

Diagnostic missing_tool(const std::string& program, std::string mend) {
  return Diagnostic(Severity::Error, "missing-tool", {}, fmt::format("`{}` is not installed", program))
      .suggest(std::move(mend));
}

Answer out_of_time(const std::string& tool) {
  return {.why = tool + " reached its time limit; narrow ranges or add a `bound`, or raise `--timeout`",
          .is_out_of_time = true};
}

} // namespace archec::flat

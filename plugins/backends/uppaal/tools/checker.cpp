// Each question gets a model of its own, with one observer and only the variables that bear on it. Its links start with
// few places, since each costs a clock, and get more whenever a run is found that needs them.
#include "checker.hpp"

#include "../automata/assembly.hpp"
#include "../files/document.hpp"
#include "../questions.hpp"
#include "base/output_file.hpp"
#include "flat/export/opinion.hpp"
#include "flat/watch/kit.hpp"
#include "retelling.hpp"
#include "trimming.hpp"

#include <fmt/core.h>

namespace archec::uppaal {
namespace {

using flat::Answer;
using Deadline = verify::Clock::time_point;

bool ends_broken(const Network& network, const Names& names, const Snapshot& last) {
  std::size_t process = 0;
  for (std::size_t i = 0; i < network.automata.size(); process += network.automata[i++].copies)
    if (network.automata[i].broken != none) return last.sites[process] == names.sites[i][network.automata[i].broken];
  return false;
}

bool stops_time(const Net& net, const flat::Run& run) {
  return run.loop && std::ranges::all_of(std::span(run.turns).subspan(*run.loop), [&](const flat::Run::Turn& turn) {
           return turn.then_waits == 0 && net.moves[turn.move].kind != Move::Kind::Halt;
         });
}

class Checker final : public flat::Checker {
public:
  using Tool = Finding (*)(const Question&);

  Checker(const Net& net, std::string called, Tool tool) : net_(net), tool_(tool) { name = std::move(called); }

  Answer ask(const Watch& watch, const Goal& goal, Deadline deadline) override {
    const bool is_endless = form_of(goal) == Form::Clears;
    // A cycle would not show that a link was too short, so that is asked first.
    if (is_endless && !has_enough_places()) {
      const Search search = search_with_room(only_crowding(), deadline);
      if (search.finding.kind != Finding::Kind::Satisfied) return unknown(search.finding);
    }
    const Search search = search_with_room(narrowed_to(net_, watch, goal), deadline);
    if (search.finding.kind > Finding::Kind::NotSatisfied) return unknown(search.finding);
    Answer answer = search.finding.kind == Finding::Kind::Satisfied
                        ? Answer{form_of(goal) == Form::Reaches ? Answer::Kind::Fails : Answer::Kind::Holds}
                        : judge(watch, goal, search.retelling);
    answer.states = search.finding.states;
    return answer;
  }

private:
  struct Search {
    Finding finding;
    Retelling retelling;
  };

  bool has_enough_places() const {
    return is_never_crowded_ ||
           std::ranges::all_of(net_.queues, [&](const flat::Queue& queue) { return queue.capacity <= places_; });
  }

  /// With an observer that nothing else breaks.
  Net only_crowding() const {
    Net net = net_;
    Watch& watch = *std::ranges::find_if(net.watches, needs_observer);
    const Ref broken =
        net.add_flag("broken", {Owner::Kind::Watch, static_cast<std::uint32_t>(&watch - net.watches.data())});
    watch = {
        .name = watch.name, .subject = {verify::Subject::Kind::Overflow}, .goals = {{.formula = flat::atom(!broken)}}};
    return narrowed_to(net, watch, watch.goals[0]);
  }

  Search search_with_room(const Net& net, Deadline deadline) {
    const Goal& goal = std::ranges::find_if(net.watches, needs_observer)->goals[0];
    for (;; places_ *= 2) {
      Network network = network_of(net, places_);
      thin_picks(network);
      if (tool_ == ask_tchecker) spell_out_bits(network);
      Search search = search_once(network, goal, deadline);
      is_never_crowded_ |= search.finding.kind == Finding::Kind::Satisfied && form_of(goal) == Form::Never;
      if (!search.retelling.is_crowded) return search;
      is_never_crowded_ = false;
    }
  }

  Search search_once(const Network& network, const Goal& goal, Deadline deadline) const {
    if (verify::Clock::now() >= deadline) return {{Finding::Kind::OutOfTime}};
    const Names names(network, true);
    const std::vector<Query> queries = queries_of(network, names);
    const codegen::ScratchFolder folder;
    write_file(folder.path() / "model.xml", document_of(network, names, queries));
    write_file(folder.path() / "model.q", query_file(queries));
    Search search{tool_({network, names, goal, folder.path(), deadline})};
    if (search.finding.kind != Finding::Kind::NotSatisfied) return search;
    search.retelling = retell(network, names, search.finding.trace, form_of(goal) == Form::Clears);
    if (!search.retelling.is_followed ||
        (form_of(goal) == Form::Never && !ends_broken(network, names, search.finding.trace.back())))
      return {{.why = fmt::format("{} found a run, but its trace could not be followed", name)}};
    return search;
  }

  /// Of a run that makes the goal's flag come true, or stay so.
  Answer judge(const Watch& watch, const Goal& goal, const Retelling& retelling) const {
    // The simulator cannot vouch for CTL, which speaks of the runs on whole ticks.
    if (goal.logic == Goal::Logic::Branching && !retelling.is_on_ticks)
      return {.why = name + " found a run that would decide it, but only with steps between two ticks"};
    if (form_of(goal) == Form::Reaches) return {Answer::Kind::Holds};
    if (goal.role != Goal::Role::Claim) return {Answer::Kind::Fails};
    const auto is_unfair = [&](const flat::Run& run) {
      return goal.logic == Goal::Logic::Fair && stops_time(net_, run);
    };
    for (const flat::Run& run : retelling.runs)
      if (!is_unfair(run) && confirm(net_, watch, run).example) return {Answer::Kind::Fails, {}, run};
    if (std::ranges::any_of(retelling.runs, is_unfair))
      return {.why = name + " found only that time can stop before it is met, which is no run that counts"};
    return {.why = name + " found a run that seems to break it, which the simulator does not bear out"};
  }

  Answer unknown(const Finding& finding) const {
    return finding.kind == Finding::Kind::OutOfTime ? flat::out_of_time(name) : Answer{.why = finding.why};
  }

  const Net& net_;
  Tool tool_;
  std::uint32_t places_ = 1;
  bool is_never_crowded_ = false;
};

bool is_installed(const char* program) { return codegen::installed_program(program).filename() == program; }

} // namespace

void run_checker(const Generation& request, Net& net) {
  const bool has_uppaal = is_installed("verifyta");
  if (!has_uppaal && !std::ranges::all_of(std::array{"utot", "tck-reach", "tck-liveness"}, is_installed))
    return report_no_run(request, net,
                         flat::missing_tool("verifyta", "put UPPAAL's `bin` folder on PATH, or else `utot`, "
                                                        "`tck-reach` and `tck-liveness` of TChecker"));
  prepare_for_runs(net);
  Checker checker(net, has_uppaal ? "UPPAAL" : "TChecker", has_uppaal ? ask_verifyta : ask_tchecker);
  report(request, net, checker);
}

} // namespace archec::uppaal

#include "flat/flatten.hpp"

#include "flat/build/moves.hpp"
#include "flat/tidy/tidy.hpp"
#include "flat/watch/watches.hpp"
#include "program/durations.hpp"
#include "program/scalars.hpp"
#include "system/logic.hpp"
#include "verify/inputs.hpp"
#include "verify/properties.hpp"

#include <fmt/core.h>

namespace archec::flat {
namespace {

using verify::Subject;

bool drop_deadlines(sys::Formula& formula) {
  bool had_one = formula.looks_ahead() && std::exchange(formula.bound, std::nullopt);
  for (sys::Formula& operand : formula.operands) had_one = drop_deadlines(operand) || had_one;
  return had_one;
}

bool has_goal(const Watch& watch, Goal::Logic logic) {
  return std::ranges::count(watch.goals, logic, &Goal::logic) > 0;
}

class Flattening {
public:
  Flattening(Request& request, Net& net)
      : request_(request), abilities_(request.abilities), net_(net), system_(net.stage.system),
        subjects_(subjects_of(request)), world_(net, subjects_) {}

  void run() {
    Atoms assumed(net_, request_.program, {});
    world_.admit = [&](const engine::Crossing& at, const Scalars& fields, Block& out) {
      if (!require_assumptions(net_, assumed, at, fields, out)) return;
      const std::string name =
          fmt::format("{} at {}", system_.messages[at.message].name, prog::port_name(system_, at.at.part, at.at.port));
      out.push_back(admitted_.emplace_back(name, net_.add_flag(name, {}, Cell::Role::Signal)).second.set(true));
    };
    for (const Subject& subject : subjects_) listen_for(subject);
    add_moves(net_, world_);
    world_.signals.learn_from_moves();
    for (verify::Matter& matter : request_.matters) add_check(std::move(matter));
    add_idling(net_, world_, idling_);
    const Keeps keeps = [&](const Cell& cell) {
      const bool fits = !abilities_.integers || (cell.sort != Sort::Real && covers(*abilities_.integers, cell.range));
      return request_.keeps_variables && cell.is_declared() && fits;
    };
    tidy(net_, keeps);
    net_.tick = request_.tick.value_or(common_tick());
    count_in_ticks(net_);
    slice(net_, keeps);
    for (const Move& move : net_.moves) refuse_beyond(abilities_, net_, {when(move.guard, move.code)}, move.where);
    for (Watch& watch : net_.watches) std::erase_if(watch.goals, is_idle);
    add_premises();
  }

private:
  static std::vector<Subject> subjects_of(const Request& request) {
    std::vector<Subject> all;
    for (const verify::Matter& matter : request.matters)
      all.insert(all.end(), matter.subjects.begin(), matter.subjects.end());
    return all;
  }

  /// A doubt that the code can never raise.
  static bool is_idle(const Goal& goal) {
    return goal.role == Goal::Role::Doubt && goal.logic == Goal::Logic::Invariant && goal.formula.atom.is(true);
  }

  void listen_for(const Subject& subject) {
    if (subject.kind == Subject::Kind::Range)
      world_.signals.listen_for({sys::Observable::Kind::Field, subject.message, subject.field});
    if (subject.property == nullptr) return;
    for (const sys::ObservableId id : observables_of(*subject.property))
      world_.signals.listen_for(system_.observables[id]);
  }

  void add_check(verify::Matter matter) {
    Check& check = net_.checks.emplace_back(Check{std::move(matter)});
    for (std::size_t i = 0; i < check.matter.subjects.size(); ++i) {
      const std::string number = check.matter.subjects.size() > 1 ? fmt::format(" {}", i + 1) : "";
      const std::size_t timers = net_.timers.size();
      net_.watches.push_back({check.matter.id + number, check.matter.subjects[i]});
      try {
        write(net_.watches.back(), check);
        check.watches.push_back(static_cast<std::uint32_t>(net_.watches.size() - 1));
      } catch (const lower::Refusal& refusal) {
        check.refusal = refusal.diagnostic();
        net_.timers.resize(timers);
        net_.watches.pop_back();
      }
    }
  }

  void write(Watch& watch, Check& check) {
    Kit kit(net_, world_.signals, {Owner::Kind::Watch, static_cast<std::uint32_t>(net_.watches.size() - 1)},
            check.matter.where);
    const std::size_t timers = net_.timers.size();
    const bool is_ctl_on_runs = watch.subject.property != nullptr ? write_property(kit, watch, check)
                                                                  : (watch_built_in(kit, world_, watch), false);
    for (const auto& [name, is_admitted] : admitted_)
      watch.step.push_back(when(is_admitted, {kit.mark(Goal::Role::Witness, name, verify::doubt::starved).set(true)}));
    std::ranges::move(kit.take_goals(), std::back_inserter(watch.goals));
    std::ranges::stable_sort(watch.goals, {}, &Goal::role);
    for (Goal& goal : watch.goals) goal.name = watch.name + (goal.name.empty() ? "" : " " + goal.name);
    simplify(net_, watch);
    const bool is_liveness = has_goal(watch, Goal::Logic::Fair) || has_goal(watch, Goal::Logic::Linear);
    if (is_liveness && !abilities_.has_liveness) throw kit.refusal("only an endless run can break it");
    if (!abilities_.has_time && (net_.timers.size() > timers || watch.subject.kind == Subject::Kind::Standstill))
      throw kit.refusal("it speaks of time, which this export leaves out", "add `--timed`");
    if (has(watch.step, Statement::Kind::While))
      throw kit.refusal("judging it takes a loop that is too long to write out");
    refuse_beyond(abilities_, net_, watch.step, check.matter.where);
    idling_.is_fair |= has_goal(watch, Goal::Logic::Fair);
    idling_.pauses |= has_goal(watch, Goal::Logic::Branching);
    idling_.halts |= has_goal(watch, Goal::Logic::Fair) ||
                     (watch.subject.property != nullptr && !has_goal(watch, Goal::Logic::Branching));
    idling_.halts_only_if_stuck |= is_ctl_on_runs;
  }

  /// Gives whether it is a `ctl` formula that is judged on each run.
  bool write_property(Kit& kit, Watch& watch, Check& check) {
    sys::Property property = *watch.subject.property;
    if (!abilities_.has_time) check.has_lost_deadlines |= drop_deadlines(property.claim);
    if (!watch.subject.is_ctl()) {
      watch_linear(kit, world_, request_.program, property, abilities_.longest_ltl, watch);
    } else if (abilities_.has_branching) {
      watch_branching(kit, world_, request_.program, property, watch);
    } else {
      const std::optional<sys::Property> linear = verify::on_each_run(system_, property);
      // It has an idea of its own of when a run stops, which the others cannot share.
      const bool has_next =
          linear && contains(linear->claim, [](const auto& node) { return node.kind == sys::Formula::Kind::Next; });
      if (!linear || (has_next && subjects_.size() > 1))
        throw kit.refusal("it is a `ctl` formula that speaks of more than each run by itself",
                          "the target `nusmv` takes it");
      watch_linear(kit, world_, request_.program, *linear, abilities_.longest_ltl, watch);
      return has_next;
    }
    return false;
  }

  Nanoseconds common_tick() const {
    std::set<Nanoseconds> durations = durations_in_behaviour(net_.stage.program);
    for (const sys::Check& check : system_.checks)
      for (const sys::Property& property : check.properties) durations.merge(verify::durations_in(system_, property));
    return prog::tick_of(durations);
  }

  void add_premises() {
    for (const lower::Environment::Input& input : net_.stage.environment.inputs) {
      const sys::Message& message = system_.messages[input.message];
      for (const sys::Field& field : message.fields) {
        const auto is_for_it = [&](const Cell& cell) { return cell.name == message.name + "." + field.name; };
        if (field.counter || std::ranges::any_of(net_.cells, is_for_it))
          verify::add_premises(system_, message, field, net_.premises);
      }
    }
    for (const verify::UntriedInput& untried : verify::untried_inputs(net_.stage))
      for (Watch& watch : net_.watches) watch.doubt = untried.doubt;
  }

  Request& request_;
  const Abilities& abilities_;
  Net& net_;
  const sys::System& system_;
  std::vector<Subject> subjects_;
  World world_;
  Idling idling_;
  std::vector<std::pair<std::string, Ref>> admitted_; ///< Of each input that its assumptions might allow no value.
};

} // namespace

Net flatten(Request request) {
  Net net(request.stage);
  Flattening(request, net).run();
  return net;
}

std::vector<verify::Matter> usual_matters(const verify::Stage& stage) {
  std::vector<verify::Matter> matters = matters_of(stage, [&](sys::MessageId message) {
    return std::ranges::any_of(stage.image.code, [&](const engine::Instruction& each) {
      return (each.code == engine::Code::Send || each.code == engine::Code::Input) &&
             stage.image.crossings[each.a].message == message;
    });
  });
  std::erase_if(matters, [](const verify::Matter& matter) { return matter.kind == verify::Matter::Kind::Assumption; });
  return matters;
}

} // namespace archec::flat

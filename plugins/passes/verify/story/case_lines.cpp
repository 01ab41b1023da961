#include "story/case_lines.hpp"

#include <fmt/core.h>

namespace archec::verify {
namespace {

std::string firing_of(const Stage& stage, const Move& move, const Chronicle::Entry& entry) {
  if (!move.transition->element) return move.transition->action;
  const sys::Machine& machine = stage.system.component_of(move.part).machine;
  const sys::Transition& transition = machine.transitions[move.transition->element];
  const auto is_left = [&](const auto& active) {
    return active.first == move.part && machine.within(active.second, transition.source);
  };
  const sys::StateId source =
      transition.from_any ? std::ranges::find_if(entry.states_before, is_left)->second : transition.source;
  return machine.states[source].path + (transition.target ? " -> " + machine.states[transition.target].path : "");
}

std::string stimulus_of(const Stage& stage, const Chronicle::Entry& entry) {
  const Move& move = stage.moves[entry.move];
  if (move.kind == Move::Kind::Fault) return "fault " + stage.environment.modes[move.index].id;
  if (move.kind == Move::Kind::Attempt)
    return fmt::format("fire {}: {}", stage.system.parts[move.part].name, firing_of(stage, move, entry));
  const prog::Gate& at = stage.environment.inputs[move.index].at;
  return fmt::format("do send({}, {}{})", prog::port_name(stage.system, at.part, at.port), entry.input,
                     entry.input.ends_with(')') ? "" : "()");
}

/// For what no monitor can see: the case fails for as long as it comes to those states.
std::string not_in(const Stage& stage, const Chronicle::States& states) {
  std::string all;
  for (const auto& [part, state] : states)
    all += fmt::format("{}{} in {}", all.empty() ? "" : " and ", stage.system.parts[part].name,
                       stage.system.component_of(part).machine.states[state].path);
  return all.empty() ? "True" : "not (" + all + ")";
}

class Lines {
public:
  explicit Lines(const Stage& stage) : stage_(stage) {}

  void add(Nanoseconds time, const std::string& line) {
    all.push_back(std::exchange(now_, time) != time ? fmt::format("at {} {}", format_duration(time), line) : line);
  }

  void add_stubs(const Chronicle::Entry& entry) {
    for (const Answer& answer : entry.answers) {
      const sys::Function* function = stage_.extern_at(answer.site);
      if (function == nullptr) continue;
      const engine::Site& site = stage_.image.sites[answer.site];
      Word& stub = stubs_.try_emplace(answer.site, engine::word_of(site.statement->among.front().low)).first->second;
      if (std::exchange(stub, answer.value) != answer.value)
        add(entry.time, fmt::format("stub {}.{} = {}", stage_.system.parts[site.part].name, function->name,
                                    text_of(stage_, answer)));
    }
  }

  std::vector<std::string> all;

private:
  const Stage& stage_;
  Nanoseconds now_ = 0;
  std::map<std::uint32_t, Word> stubs_;
};

} // namespace

bool follows_due_steps(const Stage& stage, const Chronicle& chronicle, std::size_t entry) {
  const Chronicle::Entry& before = chronicle.entries[entry - 1];
  return before.time == chronicle.entries[entry].time && stage.moves[before.move].kind == Move::Kind::Take;
}

std::optional<std::vector<std::string>> case_lines(const Accusation& accusation) {
  const auto& [stage, duty, question, example, chronicle] = accusation;
  Lines lines(stage);
  if (duty.check != nullptr && duty.check->kind == sys::Check::Kind::Requirement && !question.needs.all_values)
    lines.all.push_back("verifies " + duty.id);
  for (const MoveId fault : example.path.deeds[0].early_faults) {
    if (stage.environment.modes[stage.moves[fault].index].cuts_link) return std::nullopt;
    lines.add(0, stimulus_of(stage, {.move = fault}));
  }
  for (std::size_t i = 1; i < chronicle.entries.size(); ++i) {
    const Chronicle::Entry& entry = chronicle.entries[i];
    const Move& move = stage.moves[entry.move];
    if (move.kind == Move::Kind::Fault && stage.environment.modes[move.index].cuts_link) return std::nullopt;
    if (is_stimulus(move) && follows_due_steps(stage, chronicle, i))
      lines.add(entry.time, "expect True // runs what is due now");
    lines.add_stubs(entry);
    if (is_stimulus(move)) lines.add(entry.time, stimulus_of(stage, entry));
  }
  lines.add(chronicle.end, "expect " + (question.needs.all_values ? not_in(stage, chronicle.states_at_end)
                                                                  : "True // it is broken by now"));
  return std::move(lines.all);
}

} // namespace archec::verify

#include "proof/duties.hpp"

#include "judge/field_checks.hpp"
#include "monitor/monitor.hpp"
#include "questions/questions.hpp"
#include "system/logic.hpp"
#include "trace/writer.hpp"

#include <fmt/core.h>

namespace archec::verify {
namespace {

std::string why_not_searchable(const Flows& flows, const sys::Property& property) {
  const sys::System& system = flows.stage().system;
  if (system.parts.empty()) return "the model has no part, so it has no run; `archec replay` judges logs against it";
  for (const sys::ObservableId id : observables_of(property)) {
    const sys::Observable& what = system.observables[id];
    if (!what.message) continue;
    const sys::Message& message = system.messages[what.message];
    if (message.log_only)
      return fmt::format("`{}` holds a string or a sequence, so only a log can show it", message.name);
    // That it never comes would make a proof of anything said of it.
    const auto carries_it = [&](const engine::Crossing& crossing) { return crossing.message == what.message; };
    if (std::ranges::none_of(flows.stage().image.crossings, carries_it) && !what.part && !system.routes.empty())
      return fmt::format("no part sends or receives `{}`, so only a log can show it", message.name);
  }
  if (property.scope != sys::Property::Scope::Ctl) return monitor::why_not_monitorable(property);
  const auto is_beyond = [](const sys::Formula& node) {
    return !node.captures.empty() || (node.looks_back() && has_future(node));
  };
  return contains(property.claim, is_beyond)
             ? "a `ctl` formula can neither use `trigger()` nor look back at what looks ahead"
             : "";
}

Duty duty_of(const Flows& flows, std::size_t position) {
  const sys::System& system = flows.stage().system;
  const sys::Check& check = system.checks[position];
  Duty duty{check.id,    check.kind == sys::Check::Kind::Assumption ? Duty::Kind::Assumption : Duty::Kind::Stated,
            check.title, check.where,
            &check,      check.not_checkable};
  if (binds_environment(flows.stage(), check)) {
    duty.not_checkable =
        "it is about an open port, and so is taken for granted; `archec replay` judges logs against it";
    return duty;
  }
  for (const sys::Property& property : check.properties) {
    if (std::string why = why_not_searchable(flows, property); !why.empty())
      duty.not_checkable = std::move(why);
    else
      duty.questions.push_back(property.scope == sys::Property::Scope::Ctl
                                   ? branching_question(system, property)
                                   : linear_question(system, position, property));
  }
  if (duty.questions.empty() && duty.not_checkable.empty()) duty.not_checkable = "it states no property";
  return duty;
}

/// Of the messages that something can send.
void add_ranges(const Flows& flows, std::vector<Duty>& duties) {
  const sys::System& system = flows.stage().system;
  for (const sys::MessageId id : system.messages.ids()) {
    const sys::Message& message = system.messages[id];
    const auto can_happen = [&](const Passing& passing) { return !flows.into(passing.happens).empty(); };
    if (std::ranges::none_of(passings_of(flows, {.kind = sys::Observable::Kind::Sent, .message = id}), can_happen))
      continue;
    for (const sys::FieldId field : message.fields.ids()) {
      if (!judge::has_range(system, message.fields[field].type) || !message.fields[field].unusable.empty()) continue;
      duties.push_back({.id = judge::field_check_id("range", message, field), .where = message.fields[field].where});
      duties.back().questions.push_back(range_question(flows.stage().program, id, field));
    }
  }
}

} // namespace

std::vector<Duty> duties_of(const Flows& flows) {
  const Stage& stage = flows.stage();
  std::vector<Duty> duties;
  duties.reserve(stage.system.checks.size());
  for (std::size_t i = 0; i < stage.system.checks.size(); ++i) duties.push_back(duty_of(flows, i));
  add_ranges(flows, duties);
  const auto add = [&](std::string id, Questions questions, std::string if_none = {}) {
    duties.push_back({.id = std::move(id), .if_none = std::move(if_none), .questions = std::move(questions)});
    if (!stage.system.parts.empty()) return;
    duties.back().not_checkable = "the model has no part, so it has no run";
    duties.back().questions.clear();
  };
  add("deadlock", deadlock_questions(stage));
  add("stuck-machine", stuck_questions(stage), "no part has transitions");
  add(trace::livelock, livelock_questions(stage));
  add(trace::runtime_error, error_questions(stage));
  add(trace::queue_overflow, overflow_questions(stage), "there is no link that may not lose messages");
  return duties;
}

} // namespace archec::verify

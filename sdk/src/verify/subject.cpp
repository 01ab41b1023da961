#include "verify/subject.hpp"

#include "judge/field_checks.hpp"
#include "monitor/monitor.hpp"
#include "system/logic.hpp"
#include "trace/writer.hpp"
#include "verify/inputs.hpp"

#include <fmt/core.h>

namespace archec::verify {
namespace {

using Kind = Subject::Kind;

std::string why_not_searchable(const Stage& stage, const sys::Property& property) {
  const sys::System& system = stage.system;
  if (system.parts.empty()) return "the model has no part, so it has no run; `archec replay` judges logs against it";
  for (const sys::ObservableId id : observables_of(property)) {
    const sys::Observable& what = system.observables[id];
    if (!what.message) continue;
    const sys::Message& message = system.messages[what.message];
    if (message.log_only)
      return fmt::format("`{}` holds a string or a sequence, so only a log can show it", message.name);
    // That it never comes would make a proof of anything said of it.
    const auto carries_it = [&](const engine::Crossing& crossing) { return crossing.message == what.message; };
    if (std::ranges::none_of(stage.image.crossings, carries_it) && !what.part && !system.routes.empty())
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

Matter matter_of(const Stage& stage, std::size_t position) {
  const sys::Check& check = stage.system.checks[position];
  const bool assumes = check.kind == sys::Check::Kind::Assumption;
  Matter matter{check.id,    assumes ? Matter::Kind::Assumption : Matter::Kind::Stated,
                check.title, check.where,
                &check,      check.not_checkable};
  if (binds_environment(stage, check)) {
    matter.not_checkable =
        "it is about an open port, and so is taken for granted; `archec replay` judges logs against it";
    return matter;
  }
  for (const sys::Property& property : check.properties) {
    if (std::string why = why_not_searchable(stage, property); !why.empty())
      matter.not_checkable = std::move(why);
    else
      matter.subjects.push_back({Kind::Property, position, &property});
  }
  if (matter.subjects.empty() && matter.not_checkable.empty()) matter.not_checkable = "it states no property";
  return matter;
}

void add_ranges(const sys::System& system, sys::MessageId id, std::vector<Matter>& matters) {
  const sys::Message& message = system.messages[id];
  for (const sys::FieldId field : message.fields.ids())
    if (judge::has_range(system, message.fields[field].type) && message.fields[field].unusable.empty())
      matters.push_back({.id = judge::field_check_id("range", message, field),
                         .where = message.fields[field].where,
                         .subjects = {{.kind = Kind::Range, .message = id, .field = field}}});
}

/// A counterexample is still worth having, so the subjects stay.
void withhold_proofs(const sys::System& system, std::vector<Matter>& matters) {
  const std::string why = system.incompleteness();
  const auto reads_the_run = [](const Subject& it) {
    return it.property == nullptr || !observables_of(*it.property).empty();
  };
  for (Matter& matter : matters)
    if (matter.not_checkable.empty() && std::ranges::any_of(matter.subjects, reads_the_run)) matter.not_checkable = why;
}

bool marks_progress(const sys::System& system) {
  return std::ranges::any_of(system.parts, [&](const sys::Part& part) {
    return std::ranges::any_of(system.components[part.component].machine.states, &sys::State::progress);
  });
}

} // namespace

std::vector<Matter> matters_of(const Stage& stage, const std::function<bool(sys::MessageId)>& is_sent) {
  const sys::System& system = stage.system;
  std::vector<Matter> matters;
  matters.reserve(system.checks.size());
  for (std::size_t i = 0; i < system.checks.size(); ++i) matters.push_back(matter_of(stage, i));
  for (const sys::MessageId id : system.messages.ids())
    if (is_sent(id)) add_ranges(system, id, matters);
  const auto add = [&](std::string id, std::vector<Subject> subjects) {
    if (system.parts.empty())
      matters.push_back({.id = std::move(id), .not_checkable = "the model has no part, so it has no run"});
    else
      matters.push_back({.id = std::move(id), .subjects = std::move(subjects)});
  };
  add("deadlock", {{Kind::Deadlock}});
  add("stuck-machine", {{Kind::Stuck}});
  add(trace::livelock, {{Kind::Standstill}});
  if (marks_progress(system)) matters.back().subjects.push_back({Kind::Progress});
  add(trace::runtime_error, {{Kind::Error}});
  add(trace::queue_overflow, {{Kind::Overflow}});
  withhold_proofs(system, matters);
  return matters;
}

std::optional<std::pair<Verdict, std::string>> foregone_verdict(const Matter& matter) {
  if (matter.check != nullptr && !matter.check->skipped.empty()) return {{Verdict::Skip, matter.check->skipped}};
  if (!matter.not_checkable.empty()) return {{Verdict::NotCheckable, matter.not_checkable}};
  return std::nullopt;
}

std::string remark_on_text(const Matter& matter) {
  if (matter.check == nullptr || matter.check->unchecked_text.empty()) return {};
  return "; only its formulas were checked, since " + matter.check->unchecked_text;
}

} // namespace archec::verify

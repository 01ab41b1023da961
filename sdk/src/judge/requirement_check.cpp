#include "judge/requirement_check.hpp"

#include "system/logic.hpp"
#include "system/naming.hpp"

#include <fmt/core.h>

namespace archec::judge {

using Kind = sys::Observable::Kind;

namespace {

/// Whether it reads nothing but what one such message holds, so that no other message can change what it says of one.
bool judges_each_alone(const sys::System& system, const sys::Property& property, sys::MessageId message) {
  const auto is_in_message = [&](sys::ObservableId id) {
    const sys::Observable& what = system.observables[id];
    return what.message == message && (what.kind <= Kind::Valid || what.kind == Kind::LogTime);
  };
  return property.scope == sys::Property::Scope::Always && is_timeless(property) &&
         std::ranges::all_of(observables_of(property), is_in_message);
}

} // namespace

RequirementCheck::RequirementCheck(const sys::Check& check, monitor::Engine& engine)
    : Check({check.id, check.title, check.where}), check_(check), system_(engine.system()),
      unwatched_(check.not_checkable) {
  for (const sys::Property& property : check.properties) {
    if (std::string why = monitor::why_not_monitorable(property); !why.empty())
      unwatched_ = std::move(why);
    else
      monitors_.push_back(watch(engine, property));
  }
}

monitor::Judgement RequirementCheck::conclude(const Evidence& evidence, Nanoseconds /*end*/) {
  if (!check_.skipped.empty()) return {Verdict::Skip, check_.skipped};
  std::string missing = unwatched_;
  std::string doubt;
  std::vector<const monitor::Monitor*> sound;
  for (const auto& monitor : monitors_) {
    std::string why = missing_for(*monitor, evidence);
    if (why.empty()) sound.push_back(monitor.get());
    if (missing.empty()) missing = std::move(why);
    if (doubt.empty()) doubt = doubt_about(*monitor, evidence);
  }
  monitor::Judgement judgement = monitor::judge(sound);
  if (judgement.verdict == Verdict::Fail) {
    if (!doubt.empty()) judgement.message += "; note that " + doubt;
    return judgement;
  }
  if (!missing.empty()) return {Verdict::NotCheckable, missing};
  if (judgement.verdict == Verdict::Pass && !doubt.empty()) return {Verdict::Inconclusive, doubt, judgement.triggers};
  if (judgement.verdict == Verdict::Pass && !check_.unchecked_text.empty())
    judgement.message += "; only its formulas were judged, since " + check_.unchecked_text;
  return judgement;
}

Exhibit RequirementCheck::exhibit(Nanoseconds first) const {
  for (const auto& monitor : monitors_)
    if (const auto& violation = monitor->outcome().first; violation && violation->at == first)
      return {&monitor->property(), violation->triggered_at};
  return {};
}

void RequirementCheck::tell_violations(const Listener& listener) {
  for (const auto& monitor : monitors_)
    monitor->on_violation = [listener, &property = monitor->property()](const monitor::Violation& violation) {
      listener(violation.at, describe(property, violation));
    };
}

bool RequirementCheck::can_fail(const Evidence& evidence) const {
  return check_.skipped.empty() && std::ranges::any_of(monitors_, [&](const auto& monitor) {
           return monitor->outcome().first && missing_for(*monitor, evidence).empty();
         });
}

std::string RequirementCheck::missing_for(const monitor::Monitor& monitor, const Evidence& evidence) const {
  const bool violated = monitor.outcome().first.has_value();
  for (const sys::ObservableId id : observables_of(monitor.property())) {
    std::string why = evidence.why_blind_to(id);
    if (!why.empty() && (!violated || could_excuse(monitor.property(), id))) return why;
    // A contract reads a field at a port only when its message passes there, so the event is all that it needs.
    if (!violated && !system_.observables[id].port) why = evidence.why_unknown(id);
    if (!why.empty() && !violated) return why;
  }
  if (violated) return {};
  const sys::Property& property = monitor.property();
  const std::string why = property.trigger ? evidence.why_unknown(*property.trigger) : "";
  return why.empty() ? evidence.why_unknown(property.claim) : why;
}

std::string RequirementCheck::doubt_about(const monitor::Monitor& monitor, const Evidence& evidence) const {
  const bool violated = monitor.outcome().first.has_value();
  for (const sys::ObservableId id : observables_of(monitor.property())) {
    const sys::Observable& what = system_.observables[id];
    if (std::string why = evidence.why_mixed(what.message); !why.empty())
      if (!judges_each_alone(system_, monitor.property(), what.message)) return why;
    if (!violated && evidence.was_vague(id))
      return fmt::format("the logs do not always show whether `{}`", sys::name_of(system_, id));
    if (std::string why = evidence.why_sender_unsure(monitor, id); !why.empty()) return why;
  }
  return {};
}

} // namespace archec::judge

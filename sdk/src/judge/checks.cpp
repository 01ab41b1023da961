#include "judge/checks.hpp"

#include "judge/period.hpp"
#include "judge/requirement_check.hpp"

#include <fmt/core.h>

namespace archec::judge {
namespace {

class Skipped final : public Check {
public:
  using Check::Check;
  monitor::Judgement conclude(const Evidence& /*evidence*/, Nanoseconds /*end*/) override {
    return {Verdict::Skip, "left out by `skip`"};
  }
};

} // namespace

Checks::Checks(monitor::Engine& engine, const Traffic& traffic, Selection& selection, BuiltIn built_in)
    : engine_(engine), system_(engine.system()), traffic_(traffic), selection_(selection),
      by_message_(system_.messages.size()) {
  for (const sys::Check& check : system_.checks)
    if (wanted({check.id, check.title, check.where})) report(std::make_unique<RequirementCheck>(check, engine));
  if (built_in == BuiltIn::With) add_built_in();
  selection.require_matches();
}

void Checks::add_built_in() {
  for (const sys::PartId part : system_.parts.ids())
    for (const sys::PortId port : system_.component_of(part).ports.ids()) add_stale_checks(part, port);
  for (const sys::MessageId message : system_.messages.ids()) {
    add_period_check(message);
    for (const sys::FieldId field : system_.messages[message].fields.ids()) add_field_checks(message, field);
  }
}

bool Checks::wanted(Subject subject) {
  const Selection::Choice choice = selection_.choose(subject.id);
  if (choice == Selection::Choice::Skipped) report(std::make_unique<Skipped>(std::move(subject)));
  return choice == Selection::Choice::Judged;
}

template <class Kind>
Kind& Checks::report(std::unique_ptr<Kind> check) {
  Kind& kept = *check;
  reported_.push_back(std::move(check));
  return kept;
}

Gate& Checks::gate(sys::LogCheck kind) { return gates_.try_emplace(kind, engine_, kind).first->second; }

void Checks::add_stale_checks(sys::PartId part, sys::PortId id) {
  const sys::Port& port = system_.component_of(part).ports[id];
  if (!port.stale_after) return;
  const std::string place = system_.parts[part].name + "." + port.name;
  Silence::Rule rule{.what = "message at " + place, .limit = *port.stale_after};
  for (const sys::MessageId message : system_.messages.ids())
    if (traffic_.receives(part, id, message)) rule.messages.push_back(message);
  if (port.receives.size() == 1) {
    rule.what = system_.messages[port.receives[0]].name + " at " + place;
    watched_by_a_port_.insert(rule.messages.begin(), rule.messages.end());
  }
  const auto add = [&](std::string check_id) {
    if (Silence* silence = add_silence({std::move(check_id), "", port.where}, sys::LogCheck::StaleAfter, rule))
      stale_.push_back({part, id, silence});
  };
  // Any message restarts the port's timer, so its messages' checks all have one verdict.
  for (const sys::MessageId message : port.receives)
    add(fmt::format("stale-after {} {}", place, system_.messages[message].name));
  if (port.receives.empty()) add("stale-after " + place);
}

void Checks::add_period_check(sys::MessageId id) {
  const sys::Message& message = system_.messages[id];
  const std::optional<Nanoseconds> limit = longest_gap(message);
  if (!limit || watched_by_a_port_.contains(id)) return;
  by_message_[id.index()].period = add_silence({"period " + message.name, "", message.where}, sys::LogCheck::Period,
                                               {{id}, message.name, *limit, true});
}

Silence* Checks::add_silence(Subject subject, sys::LogCheck kind, Silence::Rule rule) {
  if (!wanted(subject)) return nullptr;
  rule.comes_from_outside =
      std::ranges::none_of(rule.messages, [&](sys::MessageId id) { return traffic_.is_sent_by_a_part(id); });
  return &report(std::make_unique<Silence>(std::move(subject), gate(kind), std::move(rule)));
}

void Checks::add_field_checks(sys::MessageId id, sys::FieldId field_id) {
  const sys::Field& field = system_.messages[id].fields[field_id];
  MessageChecks& shown = by_message_[id.index()];
  const auto wants = [&](std::string_view kind) {
    return wanted({field_check_id(kind, system_.messages[id], field_id), "", field.where});
  };
  const auto connect = [&](auto& checks, auto& check) {
    if (field.unusable.empty()) checks.push_back(&check);
  };
  if (has_range(system_, field.type) && wants("range"))
    connect(shown.ranges, report(std::make_unique<RangeCheck>(gate(sys::LogCheck::Range), system_, id, field_id)));
  if (field.counter && wants("counter"))
    connect(shown.counters,
            report(std::make_unique<CounterCheck>(gate(sys::LogCheck::Counter), system_, id, field_id)));
  if (!field.checksum) return;
  auto checksum = std::make_unique<ChecksumCheck>(gate(sys::LogCheck::Checksum), system_, id, field_id);
  connect(shown.checksums, *checksum);
  (wants("checksum") ? reported_ : unreported_).push_back(std::move(checksum));
}

} // namespace archec::judge

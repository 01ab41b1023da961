#include "lower/faults.hpp"

#include "lower/refusal.hpp"

#include <fmt/core.h>

namespace archec::lower {

namespace {

Statement call_of(std::size_t fault, ProcedureId procedure) {
  return call({procedure, Callee::Owner::Fault, static_cast<std::uint32_t>(fault)});
}

} // namespace

std::string Faults::name_of(const sys::Fault& fault, const std::string& mode) const {
  const std::string text = text_of(program_.system, fault);
  return mode.empty() || fault.mode ? text : fmt::format("{} ({})", text, mode);
}

void Faults::declare(const sys::Fault& fault, const std::string& mode) {
  const std::string name = name_of(fault, mode);
  if (declared_.contains(name)) return;
  if (fault.mode) {
    const sys::FailureMode& failure = program_.system.failure_modes[fault.mode];
    if (failure.inject.empty())
      throw Refusal(fault.where,
                    fmt::format("`{}` injects nothing{}", name, failure.skipped.empty() ? "" : ": " + failure.skipped),
                    failure.skipped.empty() ? "give the failure mode an `inject`" : "", "bad-fault");
    for (const sys::Fault& injected : failure.inject) declare(injected, name);
    declared_[name];
    return;
  }
  Injection injection(program_.system, program_.types, fault, name);
  inject(plugins_, injection);
  declared_[name] = {rig_.faults.size(), rig_.faults.size() + injection.fragments.size(), injection.ends,
                     injection.at_once};
  for (Fragment& fragment : injection.fragments) {
    rig_.faults.push_back(fragment.finish());
    rivals_of_.push_back(&rivals_[{rig_.faults.back().at, fragment.key()}]);
    rivals_of_.back()->faults.push_back(rig_.faults.size() - 1);
  }
}

bool Faults::ends(const sys::Fault& fault, const Declared& declared, std::size_t other) const {
  if (other >= declared.first && other < declared.past) return false;
  const Gate& at = rig_.faults[other].at;
  const bool is_at_target = fault.port ? at.part == fault.part && at.port == fault.port
                                       : !fault.part || program_.system.lies_in(at.part, fault.part);
  return is_at_target && std::ranges::any_of(declared.ends, [&](const std::string& verb) {
           return verb.empty() || verb == rig_.faults[other].verb;
         });
}

/// One procedure serves them all, since a case may have thousands of rivals.
Block Faults::end_rivals_of(std::size_t own) {
  Rivals& rivals = *rivals_of_[own];
  if (rivals.faults.size() == 1) return {};
  if (!rivals.ending) {
    Procedure ending{.name = "end all others like " + rig_.faults[own].name};
    const Expr kept = driver_.add_parameter(ending, "kept", program_.types.integer_in(0, std::ssize(rig_.faults)));
    for (const std::size_t other : rivals.faults)
      ending.body.push_back(
          when(negation(equals(kept, static_cast<std::int64_t>(other))), {call_of(other, rig_.faults[other].end)}));
    rivals.ending = driver_.add(std::move(ending));
  }
  return {call({rivals.ending}, {number(static_cast<std::int64_t>(own))})};
}

ProcedureId Faults::injection(const sys::Fault& fault, const std::string& mode) {
  const std::string name = name_of(fault, mode);
  Procedure injecting{.name = "fault " + name, .role = Procedure::Role::Step, .where = fault.where};
  if (const ProcedureId known = rig_.driver.procedures.find(injecting.name)) return known;
  if (fault.mode)
    for (const sys::Fault& injected : program_.system.failure_modes[fault.mode].inject)
      injecting.body.push_back(call({injection(injected, name)}));

  // It begins before those that it replaces end, so that there is no moment without either.
  const Declared& declared = declared_.at(name);
  for (std::size_t own = declared.first; own < declared.past; ++own)
    injecting.body.push_back(call_of(own, rig_.faults[own].begin));
  append(injecting.body, declared.at_once);
  for (std::size_t own = declared.first; own < declared.past; ++own) {
    // Of its own that are rivals, as in `v = 1, M.v = 2`, the last one stays.
    const auto later = std::span(rivals_of_).first(declared.past).subspan(own + 1);
    if (std::ranges::count(later, rivals_of_[own]) == 0) append(injecting.body, end_rivals_of(own));
  }
  for (std::size_t other = 0; other < rig_.faults.size() && !declared.ends.empty(); ++other)
    if (ends(fault, declared, other)) injecting.body.push_back(call_of(other, rig_.faults[other].end));
  return driver_.add(std::move(injecting));
}

} // namespace archec::lower

#include "interfaces/inspection.hpp"

#include "interfaces/refinement/refinement.hpp"
#include "interfaces/telling.hpp"
#include "lower/refusal.hpp"

#include <fmt/core.h>

namespace archec::interfaces {

Inspection::Inspection(const sys::System& system, std::string pass)
    : system_(system), pass_(std::move(pass)), behaviours_(system) {
  for (const sys::Part& part : system.parts)
    if (part.parent) composites_.insert(part.parent);
}

bool Inspection::has_to_refine(sys::PartId part) const {
  const sys::Component& component = system_.component_of(part);
  return component.protocol && (is_composite(part) || has_code(component));
}

/// A part stands in by its protocol, so a pass says something of the part only if it keeps to that.
template <class Judge>
Result Inspection::judged(const std::string& id, sys::PartId whole, const Judge& judge) {
  try {
    const Assembly assembly(behaviours_, whole);
    warn_of_lost_messages(assembly);
    Result result = judge(Cast(assembly));
    if (const std::string why = system_.incompleteness(whole); result.verdict() == Verdict::Pass && !why.empty())
      return {pass_, id, Verdict::NotCheckable, why};
    for (const Player& player : assembly.players)
      if (result.verdict() == Verdict::Pass && player.part != whole && has_to_refine(player.part) &&
          refines(player.part).verdict() != Verdict::Pass) {
        Result doubted(pass_, id, Verdict::Inconclusive,
                       fmt::format("it holds by the protocol of `{}`, but `{}` does not pass",
                                   assembly.name_of(player.part), refines(player.part).id()));
        for (const auto& [name, count] : result.counts()) doubted.set_count(name, count);
        return doubted;
      }
    return result;
  } catch (const TooLarge& too_large) {
    return {pass_, id, Verdict::Inconclusive, std::string("it was not checked, since ") + too_large.what()};
  } catch (const lower::Refusal& refusal) {
    return {pass_, id, Verdict::NotCheckable,
            fmt::format("{}: {}", refusal.diagnostic().where().text(), refusal.what())};
  }
}

Result Inspection::compatible(sys::PartId whole) {
  const std::string& name = whole ? system_.component_of(whole).name : system_.name;
  return judged("compatible " + name, whole,
                [&](const Cast& cast) { return compatibility_result(pass_, name, cast, Compatibility(cast)); });
}

const Result& Inspection::refines(sys::PartId part) {
  const sys::ComponentId component = system_.parts[part].component;
  if (const auto known = refinements_.find(component); known != refinements_.end()) return known->second;
  Result result = judged("refines " + system_.components[component].name, part, [&](const Cast& cast) {
    return refinement_result(pass_, cast, behaviours_.of_protocol(component));
  });
  return refinements_.emplace(component, std::move(result)).first->second;
}

void Inspection::warn_of_lost_messages(const Assembly& assembly) {
  for (const Action& action : assembly.actions)
    if (!action.is_input() && action.goes_nowhere())
      warnings_.push_back(
          Diagnostic(Severity::Warning, "goes-nowhere", system_.port_at(action.source).where,
                     fmt::format("`{}` sends `{}`, and no port that it is linked to lists that, so it is lost",
                                 prog::port_name(system_, action.source.part, action.source.port),
                                 system_.messages[action.message].name))
              .suggest("list it after `receives` at the other end, so that its order is checked"));
}

} // namespace archec::interfaces

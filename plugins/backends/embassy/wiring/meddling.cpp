#include "wiring/meddling.hpp"

#include "codegen/tidying.hpp"

namespace archec::embassy {
namespace {

using Plan = codegen::BinaryPlan;
using Parts = std::set<sys::PartId>;

bool reaches(const prog::Unit& unit, const Parts& parts) {
  bool reaches = false;
  for (const prog::Procedure& procedure : unit.procedures)
    for_each_statement(procedure.body, [&](const prog::Statement& statement) {
      const prog::Expr* target = codegen::target_of(statement);
      reaches =
          reaches || (statement.kind != prog::Statement::Kind::Input && parts.contains(statement.part)) ||
          (target != nullptr && parts.contains(codegen::whole_of(*target).part)) ||
          (statement.callee.owner == prog::Callee::Owner::Part && parts.contains(sys::PartId(statement.callee.index)));
    });
  return reaches;
}

bool sits_inside(const prog::Fault& fault, const Plan& plan, const codegen::Deployment& deployment) {
  // A way does not list the ports of composites that it enters by, so any of theirs may be on it.
  const bool is_at_composite =
      std::ranges::count(deployment.program().system.parts, fault.at.part, &sys::Part::parent) > 0;
  return std::ranges::any_of(plan.inlets(), [&](const Plan::Inlet& inlet) {
    return deployment.is_local(inlet.way) && !inlet.takes_commands() &&
           (fault.cuts || is_at_composite || inlet.way.from == fault.at || inlet.way.to == fault.at);
  });
}

} // namespace

bool meddles(const Recording& recording, const Plan& plan, const codegen::Deployment& deployment) {
  if (recording.test == nullptr) return false;
  // What is done to a composite is done to the parts inside it.
  Parts parts;
  for (const Plan::Part& part : plan.parts())
    for (sys::PartId id = part.id; id; id = deployment.program().system.parts[id].parent) parts.insert(id);
  const prog::Rig& rig = recording.script->rig;
  const auto is_on_part = [&](const sys::CaseStep& step) {
    return std::ranges::any_of(step.stimuli,
                               [&](const sys::Stimulus& stimulus) { return parts.contains(stimulus.part); });
  };
  return reaches(rig.driver, parts) || std::ranges::any_of(recording.test->steps, is_on_part) ||
         std::ranges::any_of(rig.faults, [&](const prog::Fault& fault) {
           return reaches(fault, parts) || sits_inside(fault, plan, deployment);
         });
}

} // namespace archec::embassy

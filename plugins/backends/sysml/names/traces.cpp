#include "names/traces.hpp"

namespace archec::sysml {
namespace {

using namespace model;

template <class Member>
const Name* name_among(const std::vector<Member>& all, const std::string& name) {
  const auto found = std::ranges::find_if(all, [&](const Member& member) { return member.name.text == name; });
  return found == all.end() ? nullptr : &found->name;
}

} // namespace

std::optional<MemberPath> follow(const Components& components, const Members& from, const Expr& path) {
  const std::optional<std::vector<std::string>> steps = steps_of(path);
  if (!steps) return std::nullopt;
  MemberPath found;
  const Members* at = &from;
  for (const std::string& step : *steps) {
    if (at == nullptr) return std::nullopt;
    const bool is_last = &step == &steps->back();
    if (const auto part = at->parts.find(step); part != at->parts.end() && !(is_last && at->ports.contains(step))) {
      if (part->second->count && !is_last) return std::nullopt;
      found.steps.push_back(&part->second->name);
      at = components.of(part->second);
    } else if (const auto function = at->functions.find(step); function != at->functions.end() && is_last) {
      found.steps.push_back(&function->second->name);
    } else if (const auto port = at->ports.find(step); port != at->ports.end() && is_last) {
      found.port = port->second.declaration;
      found.steps.push_back(&found.port->name);
    } else {
      return std::nullopt;
    }
  }
  return found;
}

Traces::Traces(const Directory& directory, const Components& components)
    : directory_(directory), components_(components) {
  for (const Package& package : directory.packages) {
    const std::string& prefix = package.unit->prefix;
    for (const Case& test : package.file.cases) tests_.emplace(prefix + test.id.text, &test.id);
    for (const TestPlan& plan : package.file.plans) {
      tests_.emplace(prefix + plan.id.text, &plan.id);
      for (const Case& test : plan.cases) {
        tests_.emplace(prefix + plan.id.text + "/" + test.id.text, &test.id);
        tests_.emplace(test.id.text, &test.id);
      }
    }
  }
  for (const Package& package : directory.packages) {
    Loose& loose = loose_[&package];
    for (const Function& function : package.file.functions)
      for (const Name& requirement : function.satisfies)
        loose.satisfactions.push_back({{.op = Op::Name, .text = function.name.text}, requirement});
    for (const Requirement& requirement : package.file.requirements) add(package, requirement);
    for (const Satisfaction& trace : package.file.satisfactions) add(package, trace);
    for (const Verification& trace : package.file.verifications) add(package, trace);
  }
}

std::span<const Declared<Requirement>> Traces::to(const Name& element) const {
  const auto found = traced_.find(&element);
  return found == traced_.end() ? std::span<const Declared<Requirement>>() : found->second;
}

void Traces::add(const Package& package, const Requirement& requirement) {
  for (const Expr& element : requirement.satisfied_by) add(package, Satisfaction{element, requirement.id});
  for (const Name& test : requirement.verified_by) add(package, Verification{test, requirement.id});
  for (const Requirement& child : requirement.children) add(package, child);
}

void Traces::add(const Package& package, const Satisfaction& trace) {
  const Declared<Requirement> requirement = directory_.requirements.find(package, trace.requirement.text);
  const std::optional<std::vector<std::string>> steps = requirement ? steps_of(trace.element) : std::nullopt;
  const auto systems = steps ? systems_with(steps->front()) : std::vector<Declared<Component>>();
  // Each system with a part of that name has the trace, which one `satisfy` cannot say.
  const std::optional<MemberPath> path =
      systems.size() == 1 ? follow(components_, components_.of(*systems[0].declaration), trace.element) : std::nullopt;
  if (path)
    loose_[&package].by_parts.push_back({requirement, systems[0], *path});
  else if (const Name* member = steps && systems.empty() ? member_named(package, trace.element) : nullptr)
    traced_[member].push_back(requirement);
  else
    loose_[&package].satisfactions.push_back(trace);
}

void Traces::add(const Package& package, const Verification& trace) {
  const Declared<Requirement> requirement = directory_.requirements.find(package, trace.requirement.text);
  const std::string own = package.unit->prefix + trace.test.text;
  const std::string& test = tests_.contains(own) ? own : trace.test.text;
  if (requirement && tests_.count(test) == 1)
    traced_[tests_.find(test)->second].push_back(requirement);
  else
    loose_[&package].verifications.push_back(trace);
}

std::vector<Declared<Component>> Traces::systems_with(const std::string& part) const {
  std::vector<Declared<Component>> systems;
  for (const Package& package : directory_.packages)
    for (const Component& system : package.file.systems)
      if (components_.of(system).parts.contains(part)) systems.push_back({&system, &package});
  return systems;
}

/// `Component`, or `Component.member` for a function, a port or a state that it declares itself; else null.
const Name* Traces::member_named(const Package& package, const Expr& element) const {
  if (const auto whole = directory_.components.find(package, dotted(element))) return &whole->name;
  if (element.op != Op::Member) return nullptr;
  const Declared<Component> owner = directory_.components.find(package, dotted(element.operands[0]));
  if (!owner) return nullptr;
  const Members& members = components_.of(*owner.declaration);
  if (members.functions.contains(element.text) || members.ports.contains(element.text)) {
    const Name* member = members.functions.contains(element.text) ? name_among(owner->functions, element.text)
                                                                  : name_among(owner->ports, element.text);
    return members.in_arche.contains(member) ? nullptr : member;
  }
  const bool is_state = owner->machine && !members.tasks.contains(element.text);
  return is_state ? name_among(owner->machine->children, element.text) : nullptr;
}

} // namespace archec::sysml

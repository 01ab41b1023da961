// What satisfies, verifies and derives from each requirement, from whichever end the model says it.
#include "elaborate/paths.hpp"
#include "elaborate/requirements.hpp"

namespace archec::elaborate {
namespace {

using sys::Element;
using Kind = Element::Kind;

sys::RequirementId require_requirement(const Scope& scope, const model::Name& name) {
  const auto* entry = require(scope, scope.cx.requirements, name);
  return entry != nullptr ? entry->result : sys::RequirementId();
}

void satisfy(Context& cx, sys::RequirementId id, const std::optional<Element>& element) {
  if (!id || !element) return;
  std::vector<Element>& known = cx.system.requirements[id].satisfied_by;
  if (std::ranges::none_of(known, [&](const Element& other) { return other.where == element->where; }))
    known.push_back(*element);
}

void satisfy(const Scope& scope, const std::vector<model::Name>& requirements, const Element& element) {
  for (const model::Name& name : requirements) satisfy(scope.cx, require_requirement(scope, name), element);
}

void trace_transitions(const Scope& scope, const std::string& owner,
                       const std::vector<model::Repeated<model::Transition>>& all) {
  for (const model::Repeated<model::Transition>& repeated : all) {
    if (repeated.item) satisfy(scope, repeated.item->satisfies, {Kind::Transition, owner, repeated.item->where});
    trace_transitions(scope, owner, repeated.body);
  }
}

void trace_state(const Scope& scope, const std::string& name, const model::State& state) {
  satisfy(scope, state.satisfies, {Kind::State, name, state.name.where});
  trace_transitions(scope, name, state.transitions);
  for (const model::State& child : state.children) trace_state(scope, name + "." + child.name.text, child);
}

void trace_component(const Scope& scope, const std::string& name, const model::Component& component) {
  const auto trace_members = [&](Kind kind, const auto& members) {
    for (const auto& member : members)
      satisfy(scope, member.satisfies, {kind, name + "." + member.name.text, member.name.where});
  };
  satisfy(scope, component.satisfies, {Kind::Component, name, component.name.where});
  trace_members(Kind::Port, component.ports);
  trace_members(Kind::Function, component.functions);
  trace_members(Kind::Part, component.parts);
  if (component.machine) trace_state(scope, name, *component.machine);
}

std::optional<Element> member_of(Context& cx, const sys::Component& component, const std::string& path,
                                 const model::Name& whole) {
  const std::string name = component.name + "." + path;
  const auto found = [&](Kind kind, Location declared) {
    cx.notes.use(whole.where, declared);
    return Element{kind, name, declared};
  };
  if (const sys::FunctionId id = component.functions.find(path))
    return found(Kind::Function, component.functions[id].where);
  if (const sys::PortId id = component.ports.find(path)) return found(Kind::Port, component.ports[id].where);
  if (const auto task = std::ranges::find(component.tasks, path, &sys::Task::name); task != component.tasks.end())
    return found(Kind::Function, task->where);
  if (cx.is_incomplete(component.where)) return std::nullopt;
  if (const auto states = component.machine.find(path); !states.empty())
    return found(Kind::State, component.machine.states[states[0]].where);
  cx.notes.offer_all(path, "task", component.tasks);
  std::vector<std::string> names = names_in(component.functions);
  for (const sys::Port& port : component.ports) names.push_back(port.name);
  for (const auto& [state, id] : component.machine.by_name) names.push_back(state);
  cx.unresolved("function, port or state", {path, whole.where}, names);
  return std::nullopt;
}

std::optional<Element> element_of(const Scope& scope, const model::Expr& written) {
  Context& cx = scope.cx;
  const std::optional<model::Name> path = path_of(scope, written, "component or a part");
  if (!path) return std::nullopt;
  const auto found = [&](Kind kind, const auto& entry) {
    cx.notes.use_symbol(written.where, entry);
    return Element{kind, entry.name, entry.where};
  };
  // The longest start of the path that is a part or a component owns the rest.
  for (const model::Expr* owner = &written;; owner = owner->operands.data()) {
    const std::string name = path_of(scope, *owner, "component").value_or(model::Name()).text;
    const auto* declared = cx.components.find(scope.prefix, name);
    const std::optional<sys::PartId> part = find_part(scope, *owner);
    if (part && !*part) return std::nullopt;
    if (part && owner == &written)
      return Element{Kind::Part, cx.system.parts[*part].name, cx.system.parts[*part].where};
    if (part) return member_of(cx, cx.system.component_of(*part), path->text.substr(name.size() + 1), *path);
    if (declared != nullptr) cx.notes.use_symbol(owner->where, *declared);
    if (declared != nullptr && owner == &written) return Element{Kind::Component, declared->name, declared->where};
    if (declared != nullptr)
      return member_of(cx, cx.system.components[declared->result[0]], path->text.substr(name.size() + 1), *path);
    if (owner->operands.empty()) break;
  }
  if (const auto* message = cx.messages.find(scope.prefix, path->text)) return found(Kind::Message, *message);
  if (const auto* function = cx.functions.find(scope.prefix, path->text)) return found(Kind::Function, *function);
  if (const auto* system = cx.systems.find(scope.prefix, path->text)) return found(Kind::Component, *system);
  if (const auto first = cx.part_names.parts.find(path->text + "[0]"); first != cx.part_names.parts.end()) {
    cx.notes.use_part(cx.system, written, first->second);
    return first->second ? std::optional(Element{Kind::Part, path->text, cx.system.parts[first->second].where})
                         : std::nullopt;
  }
  cx.unresolved("component or part", {path->text.substr(0, path->text.find('.')), path->where},
                [&] { return cx.components.names(names_in(cx.system.parts)); });
  return std::nullopt;
}

/// The cases that each `PLAN`, `CASE` or `PLAN/CASE` means.
class TestNames {
public:
  explicit TestNames(const Context& cx) {
    for (const model::Unit& unit : cx.model.units) {
      for (const model::TestPlan& plan : unit.file->plans) cases_[unit.prefix + plan.id.text];
      if (cx.notes) add_places(unit);
    }
    for (const sys::CaseId id : cx.system.cases.ids()) {
      const sys::Case& test = cx.system.cases[id];
      cases_[test.name].push_back(id);
      if (test.plan.empty()) continue;
      cases_[test.plan].push_back(id);
      cases_[test.name.substr(test.plan.size() + 1)].push_back(id);
    }
  }

  void verify(const Scope& scope, const model::Name& test, sys::RequirementId requirement) const {
    auto found = cases_.find(std::string(scope.prefix) + test.text);
    if (found == cases_.end()) found = cases_.find(test.text);
    if (found == cases_.end()) {
      scope.cx.unresolved("test plan or case", test, [&] { return names(); });
      return;
    }
    for (auto [at, end] = places_.equal_range(found->first); at != end; ++at)
      scope.cx.notes.use_symbol(test.where, at->second);
    for (const sys::CaseId id : found->second) {
      std::vector<sys::RequirementId>& verifies = scope.cx.system.cases[id].verifies;
      if (requirement && std::ranges::count(verifies, requirement) == 0) verifies.push_back(requirement);
    }
  }

private:
  struct Declared {
    Location where;
    const model::Unit* unit;
  };

  void add_places(const model::Unit& unit) {
    const auto add = [&](const std::string& before, const model::Name& id) {
      places_.emplace(before + id.text, Declared{id.where, &unit});
    };
    for (const model::Case& test : unit.file->cases) add(unit.prefix, test.id);
    for (const model::TestPlan& plan : unit.file->plans) {
      add(unit.prefix, plan.id);
      for (const model::Case& test : plan.cases) {
        add(unit.prefix + plan.id.text + "/", test.id);
        add("", test.id);
      }
    }
  }

  std::vector<std::string> names() const {
    std::vector<std::string> names;
    names.reserve(cases_.size());
    for (const auto& [name, cases] : cases_) names.push_back(name);
    return names;
  }

  std::map<std::string, std::vector<sys::CaseId>> cases_;
  std::multimap<std::string, Declared> places_; ///< For an editor.
};

void trace_requirement(const Scope& scope, const model::Requirement& written, sys::RequirementId id,
                       const TestNames& tests) {
  Context& cx = scope.cx;
  for (const model::Expr& element : written.satisfied_by) satisfy(cx, id, element_of(scope, element));
  for (const model::Name& test : written.verified_by) tests.verify(scope, test, id);
  for (const model::Name& name : written.derived_from) {
    const sys::RequirementId source = require_requirement(scope, name);
    if (source == id) cx.error("recursion", name.where, fmt::format("`{}` is derived from itself", name.text));
    if (source) cx.system.requirements[id].derived_from.push_back(source);
  }
  for (const model::Requirement& child : written.children)
    if (const auto* entry = cx.requirements.find(scope.prefix, child.id.text))
      cx.system.requirements[entry->result].parent = id;
}

} // namespace

void add_traces(Context& cx) {
  const TestNames tests(cx);
  for (const auto& entry : cx.requirements)
    trace_requirement(cx.top(*entry.unit), *entry.declaration, entry.result, tests);
  for (ComponentSymbols* table : {&cx.components, &cx.systems})
    for (const auto& entry : *table) trace_component(cx.top(*entry.unit), entry.name, *entry.declaration);
  for (const auto& entry : cx.functions)
    satisfy(cx.top(*entry.unit), entry.declaration->satisfies, {Kind::Function, entry.name, entry.where});
  for (const model::Unit& unit : cx.model.units) {
    const Scope scope = cx.top(unit);
    for (const model::Satisfaction& trace : unit.file->satisfactions)
      satisfy(cx, require_requirement(scope, trace.requirement), element_of(scope, trace.element));
    for (const model::Verification& trace : unit.file->verifications)
      tests.verify(scope, trace.test, require_requirement(scope, trace.requirement));
  }
}

} // namespace archec::elaborate

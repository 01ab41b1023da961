#include "elaborate/components.hpp"

#include "elaborate/constants.hpp"
#include "elaborate/contracts.hpp"
#include "elaborate/conversions.hpp"
#include "elaborate/expressions.hpp"
#include "elaborate/functions.hpp"
#include "elaborate/types.hpp"

namespace archec::elaborate {
namespace {

using Layers = std::vector<Layer<model::Component>>;

Layers layers_of(Context& cx, const ComponentSymbols::Entry& entry) {
  Layers layers;
  for (const ComponentSymbols::Entry* at = &entry; at != nullptr;) {
    layers.insert(layers.begin(), {at->declaration, at->unit->prefix});
    const std::optional<model::Name>& base = at->declaration->base;
    if (!base || !cx.spend(base->where)) break;
    at = require(cx.top(*at->unit), cx.components, *base);
    if (at != nullptr && std::ranges::count(layers, at->declaration, &Layer<model::Component>::declaration) > 0) {
      cx.error("recursion", base->where, fmt::format("`{}` extends itself", at->name));
      break;
    }
  }
  return layers;
}

const model::Name& name_of(const model::Name& name) { return name; }
const model::Name& name_of(const auto& declaration) { return declaration.name; }

/// The members of one kind in all layers. A later layer's replaces an earlier one's of the same name, in its place.
template <class Member>
std::vector<Layer<Member>> merged(Context& cx, const Layers& layers, std::vector<Member> model::Component::* members,
                                  std::string_view what) {
  std::vector<Layer<Member>> all;
  std::map<std::string_view, std::size_t> positions;
  for (const auto& [component, prefix] : layers) {
    std::map<std::string_view, Location> own;
    for (const Member& member : component->*members) {
      const model::Name& name = name_of(member);
      if (const auto [first, is_new] = own.emplace(name.text, name.where); !is_new)
        cx.duplicate(what, name, first->second);
      const auto [position, is_new] = positions.emplace(name.text, all.size());
      if (is_new) all.emplace_back();
      all[position->second] = {&member, prefix};
    }
  }
  return all;
}

sys::Variable variable_of(const model::Variable& declaration, const sys::Expr& initial) {
  return {declaration.name.text, declaration.name.where, declaration.doc, initial.type, initial.value};
}

/// With no part to give it a value, a parameter is 1 or as near as its range allows: that also serves as a length.
sys::Expr stand_in(const Scope& scope, const model::Variable& parameter) {
  sys::Expr value = initial_value(scope, parameter.name, parameter.type, scope, nullptr);
  const sys::Type::Kind kind = scope.cx.type_of(value).kind;
  if (std::string why; (kind == sys::Type::Kind::Integer || kind == sys::Type::Kind::Duration) &&
                       fits(scope.cx, Value::integer(1), value.type, why))
    value.value = Value::integer(1);
  return value;
}

void add_parameters(const Scope& caller, const model::Part* part, const Layers& layers, sys::Component& component) {
  Context& cx = caller.cx;
  const auto parameters = merged(cx, layers, &model::Component::parameters, "parameter");
  std::vector<std::string> names;
  names.reserve(parameters.size());
  for (const auto& parameter : parameters) names.push_back(parameter.declaration->name.text);
  const auto given = match_arguments(cx, part != nullptr ? part->arguments : std::span<const model::Expr>(), names,
                                     component.name, "parameter");
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const model::Variable& parameter = *parameters[i].declaration;
    const Scope scope = inside(cx, component, parameters[i].prefix);
    sys::Expr value = parameter.initial
                          ? initial_value(scope, parameter.name, parameter.type, scope, &*parameter.initial)
                          : stand_in(scope, parameter);
    if (given[i] != nullptr)
      value = parameter.type ? initial_value(scope, parameter.name, parameter.type, caller, given[i])
                             : constant(caller, *given[i], value.type);
    else if (part != nullptr && !parameter.initial)
      cx.error("wrong-arguments", part->component.where,
               fmt::format("`{}` needs a value for `{}`", component.name, names[i]),
               fmt::format("write `{}({} = ...)`", component.name, names[i]));
    component.parameters.add(variable_of(parameter, value));
  }
}

void add_variables(Context& cx, const Layers& layers, sys::Component& component) {
  for (const auto& [variable, prefix] : merged(cx, layers, &model::Component::variables, "variable")) {
    const Scope scope = inside(cx, component, prefix);
    if (const sys::VariableId other = component.parameters.find(variable->name.text))
      cx.duplicate("name", variable->name, component.parameters[other].where);
    const sys::Expr initial =
        initial_value(scope, variable->name, variable->type, scope, variable->initial ? &*variable->initial : nullptr);
    if (is_log_only(cx, initial.type))
      cx.error("type-mismatch", variable->name.where, "a variable cannot hold a string or a sequence",
               "use an enum, or an array of fixed length");
    component.variables.add(variable_of(*variable, initial));
  }
}

void add_behaviour(Context& cx, const Variant& variant, sys::Component& component) {
  const auto functions = merged(cx, variant.layers, &model::Component::functions, "function");
  for (const auto& [function, prefix] : functions)
    component.functions.add(signature(inside(cx, component, prefix), *function));
  const std::deque<WrittenBlock> blocks = add_states(cx, variant, component);

  for (const sys::FunctionId id : component.functions.ids())
    add_body(inside(cx, component, functions[id.index()].prefix), *functions[id.index()].declaration,
             component.functions[id]);
  refuse_recursion(cx, component.functions);
  for (const auto& [task, prefix] : merged(cx, variant.layers, &model::Component::tasks, "task"))
    add_task(inside(cx, component, prefix), *task,
             component.tasks.emplace_back(sys::Task{task->name.text, task->name.where}));
  for (const auto& [layer, prefix] : variant.layers) {
    Scope scope = inside(cx, component, prefix);
    add_actions(scope, layer->init, component.init);
    if (layer->protocol) component.protocol = protocol_of(scope, *layer->protocol);
    for (const model::Handler& written : layer->handlers) {
      sys::Handler handler{trigger_of(scope, written.trigger, written.trigger.name.where)};
      Scope triggered = scope;
      triggered.trigger = &handler.trigger;
      add_actions(triggered, written.body, handler.body);
      component.handlers.push_back(std::move(handler));
    }
  }
  add_transitions(blocks, component);
}

void add_members(Context& cx, Variant& variant, sys::Component& component) {
  std::vector<ClauseSource> clauses;
  for (const auto& [layer, prefix] : variant.layers)
    for (const model::Clause& clause : layer->contract) clauses.push_back({{&clause, prefix}});
  for (const auto& [port, prefix] : merged(cx, variant.layers, &model::Component::ports, "port"))
    component.ports.add(port_of(inside(cx, component, prefix), *port, sys::PortId(component.ports.size()), clauses));
  for (const auto& [event, prefix] : merged(cx, variant.layers, &model::Component::events, "event"))
    component.events.add({event->text, event->where});
  add_variables(cx, variant.layers, component);
  add_behaviour(cx, variant, component);
  for (ClauseSource& source : clauses) {
    if (std::optional<sys::Clause> clause = clause_of(cx, component, source)) {
      component.contract.push_back(std::move(*clause));
      variant.clauses.push_back(std::move(source));
    }
  }
}

sys::ComponentId variant_for(ComponentSymbols::Entry& entry, const Scope& caller, const model::Part* part) {
  Context& cx = caller.cx;
  Variant variant{layers_of(cx, entry)};
  sys::Component component{.name = entry.name, .where = entry.where, .doc = entry.declaration->doc};
  add_parameters(caller, part, variant.layers, component);
  const auto same_value = [](const sys::Variable& a, const sys::Variable& b) {
    return a.initial == b.initial || !a.initial.known();
  };
  for (const sys::ComponentId known : entry.result)
    if (std::ranges::equal(component.parameters, cx.system.components[known].parameters, same_value)) return known;

  add_members(cx, variant, component);
  const sys::ComponentId id = cx.system.components.add(std::move(component));
  cx.variants.emplace(id, std::move(variant));
  entry.result.push_back(id);
  return id;
}

} // namespace

sys::ComponentId variant_of(ComponentSymbols::Entry& entry, const Scope& caller, const model::Part& part) {
  return variant_for(entry, caller, &part);
}

sys::ComponentId default_variant(Context& cx, ComponentSymbols::Entry& entry) {
  return variant_for(entry, cx.top(*entry.unit), nullptr);
}

Scope inside(Context& cx, const sys::Component& component, std::string_view prefix) {
  return {.cx = cx, .prefix = prefix, .place = Place::Component, .component = &component};
}

} // namespace archec::elaborate

// What a module has, and what each piece is called.
#include "firmware/module.hpp"

#include "codegen/hooks.hpp"
#include "codegen/long_names.hpp"
#include "codegen/ways.hpp"

namespace archec::c {
namespace {

using prog::Expr;
using prog::ProcedureId;
using prog::Statement;
using Role = prog::Procedure::Role;

/// A file's name must be free as well as an identifier's.
std::string free_stem(Project& project, const std::string& name) {
  const std::string stem = codegen::shortened(stem_of(name));
  return std::filesystem::path(
             project.names.add(is_reserved(stem + "_init") || is_system_header(stem) ? stem + "_part" : stem, ".h"))
      .stem();
}

std::string without_prefix(const std::string& name, std::string_view prefix) {
  return name.starts_with(prefix) ? name.substr(prefix.size()) : name;
}

} // namespace

Module::Module(Project& project, Functions& functions, const prog::Component& component,
               const std::set<prog::Gate>& outlets)
    : UnitCode(project, component, &functions), component_(component),
      written_(project.system.components[component.element]), types_(project.types),
      stem_(free_stem(project, codegen::name_of(project.system, component.element))),
      type_(project.names.add(is_reserved(stem_ + "_t") ? stem_ + "_part" : stem_, "_t")) {
  for (const char* name :
       {"init", "tick", "timeout", "next_deadline", "enter", "exit", "fire_with", "expire", "expire_first", "catch_up"})
    entries_[name] = add_name(name);
  name_ports(outlets);
  name_states();
  name_variables();
  name_procedures();
  find_hooks();
}

void Module::name_ports(const std::set<prog::Gate>& outlets) {
  const sys::System& system = project_.system;
  std::vector<sys::PartId> parts;
  for (const sys::PartId part : system.parts.ids())
    if (system.parts[part].component == component_.element) parts.push_back(part);
  is_deployed_ =
      std::ranges::any_of(parts, [&](sys::PartId part) { return codegen::seat_of(system, part).has_value(); });
  for (const sys::PortId id : written_.ports.ids()) {
    const sys::Port& port = written_.ports[id];
    const auto is_open = [&](sys::PartId part) { return codegen::is_open(system, part, id); };
    const auto is_outlet = [&](sys::PartId part) { return outlets.contains({part, id, true}); };

    add_port({&types_, id, false, codegen::snake_case(port.name), prog::messages_at(system, port, false)},
             std::ranges::any_of(parts, is_open));
    add_port(
        {&types_, id, true, codegen::snake_case(port.name), codegen::sendable_at(project_.program, component_, id)},
        std::ranges::all_of(parts, is_open) || std::ranges::any_of(parts, is_outlet));
    if (port.input && port.stale_after) deadlines_[id] = add_name("on_deadline_" + codegen::snake_case(port.name));
  }
}

void Module::add_port(Port port, bool has_driver) {
  if (port.messages.empty()) return;
  const bool takes_any = written_.ports[port.id].takes_any();
  for (const sys::MessageId message : port.messages)
    if (types_.has_fields(message) &&
        (port.sending || !takes_any || project_.is_defensive || needs_fields(port.id, message)))
      port.with_fields.insert(message);
  port.is_tagged = takes_any || port.messages.size() > 1;
  if (port.is_tagged)
    port.type = project_.names.add(fmt::format("{}_{}_{}", stem_, port.stem, port.sending ? "out" : "in"), "_t");
  else if (!port.with_fields.empty())
    port.type = types_.name_of(port.messages[0]);
  port.function = add_name((port.sending ? "send_" : "on_receive_") + port.stem);
  if (has_driver) port.driver = add_name((port.sending ? "output_" : "command_") + port.stem);
  if (!port.sending) receivers_[port.id] = add_name("receive_" + port.stem);
  ports_.push_back(std::move(port));
}

bool Module::needs_fields(sys::PortId port, sys::MessageId message) const {
  const sys::System& system = project_.system;
  const auto reads_them = [&](const prog::Reaction& reaction) {
    return reaction.port == port && reaction.message == message && unit_.procedures[reaction.step].parameters > 0;
  };
  const auto hands_them_on = [&](const prog::Channel& channel) {
    return channel.from.own && channel.from.port == port &&
           system.parts[channel.from.part].component == component_.element;
  };
  const auto watches_them = [&](const sys::Observable& what) { return what.message == message && what.field; };
  return std::ranges::any_of(component_.reactions, reads_them) ||
         std::ranges::any_of(project_.program.channels, hands_them_on) ||
         std::ranges::any_of(system.observables, watches_them);
}

void Module::name_states() {
  const sys::Machine& machine = written_.machine;
  if (machine.states.empty()) return;
  state_type_ = project_.names.add(stem_ + "_state", "_t");
  for (const sys::State& state : machine.states) {
    const bool is_unique = machine.by_name.count(state.name) == 1;
    states_.push_back(
        add_constant(state.parent ? codegen::snake_case(is_unique ? state.name : state.path) : "no_state"));
  }
  for (const sys::State& block : machine.states) {
    if (!block.initial) continue;
    Texts constants{states_[0]};
    for (const sys::StateId child : block.children) constants.push_back(states_[child.index()]);
    types_.make_enum(component_.variables[component_.activity[block.initial.index()]->variable].type, state_type_,
                     std::move(constants));
  }
}

void Module::name_variables() {
  const prog::Types& model = types_.model();
  std::map<std::string, std::string> made;
  const auto make_enum = [&](prog::TypeId id) {
    const sys::Type& type = model[id];
    if (type.kind != sys::Type::Kind::Enum || type.origin.index() < project_.system.types.size() ||
        types_.by_bits(id) == Scalar::Enum)
      return;
    std::string& name = made[type.name];
    if (name.empty()) {
      name = project_.names.add(stem_ + "_" + codegen::snake_case(type.name), "_t");
      for (const sys::Label& label : type.labels)
        enums_[name].push_back(add_constant(codegen::snake_case(type.name + " " + label.name)));
    }
    types_.make_enum(id, name, enums_[name]);
  };
  codegen::Identifiers taken(is_reserved_inside);
  for (const char* own : {"clock", "timers"}) taken.add(own);
  for (const prog::Variable& variable : component_.variables) {
    members_.push_back(taken.add(stem_of(variable.name)));
    make_enum(model[variable.type].is_list() ? model[variable.type].element : variable.type);
  }
  for (const prog::Procedure& procedure : component_.procedures) make_enum(procedure.result);
  for (const Port& port : ports_)
    if (!port.sending && !port.driver.empty()) command_members_[port.id] = taken.add(port.stem + "_commands");
  for (const prog::Timer& timer : component_.timers)
    timers_.push_back(add_constant("timer_" + codegen::snake_case(timer.name)));
}

void Module::name_procedures() {
  inlined_ = codegen::steps_of(component_);
  for (const ProcedureId id : codegen::need_all(*this, component_)) outer_[id];
  for (const bool of_model : {true, false})
    for (const ProcedureId id : unit_.procedures.ids())
      if (const Role role = unit_.procedures[id].role;
          is_needed(id) && of_model == (role == Role::Function || role == Role::Extern))
        name_procedure(id);
  access_ = codegen::survey_access(*this, component_);
  for (const ProcedureId id : unit_.procedures.ids()) layers_.push_back(layer_of(id));
  timer_type_ = project_.names.add(stem_ + "_timer", "_t");
  transition_type_ = project_.names.add(stem_ + "_transition", "_t");
  trigger_type_ = project_.names.add(stem_ + "_trigger", "_t");
}

void Module::name_procedure(ProcedureId id) {
  const prog::Procedure& procedure = unit_.procedures[id];
  const std::string words = codegen::snake_case(without_prefix(without_prefix(procedure.name, "fn "), "fire "));
  const bool is_attempt = procedure.role == Role::Step && procedure.result != sys::types::nothing;
  if (procedure.role == Role::Fire) {
    transitions_[id] = add_constant(words);
    if (const sys::MessageId message = trigger_of(id)) triggers_.insert(message);
  } else if (procedure.role == Role::Exit) {
    if (leaves_inner_states(id)) names_[id.index()] = add_name("leave_" + without_prefix(words, "exit_"));
  } else if (outer_.contains(id)) {
    outer_[id] = add_name(words);
    names_[id.index()] = procedure.has_effects ? add_name("do_" + words) : outer_[id];
  } else if (procedure.role == Role::Handler) {
    names_[id.index()] = add_name("handle_" + without_prefix(words, "on_"));
  } else if (procedure.role != Role::Enter && (!inlined_.contains(id) || is_attempt)) {
    names_[id.index()] = add_name(words);
  }
}

bool Module::leaves_inner_states(ProcedureId exit) {
  return std::ranges::any_of(callees_of(exit),
                             [&](ProcedureId callee) { return unit_.procedures[callee].role == Role::Exit; });
}

Module::Layer Module::layer_of(ProcedureId id) {
  const Role role = unit_.procedures[id].role;
  if (!is_needed(id) || codegen::is_hook(unit_.procedures[id])) return Layer::Actions;
  if (role == Role::Fire) return Layer::Transitions;
  if (role == Role::Enter || role == Role::Exit) return Layer::States;
  Layer layer = Layer::Actions;
  for (const ProcedureId callee : callees_of(id)) layer = std::max(layer, layers_[callee.index()]);
  return layer;
}

void Module::find_hooks() {
  for (const ProcedureId id : unit_.procedures.ids()) {
    const prog::Procedure& procedure = unit_.procedures[id];
    if (!is_needed(id)) continue;
    for (const Statement& statement : code_of(id).procedure.body)
      codegen::for_each_expr(statement, [&](const Expr& expr) {
        const sys::PortId at(expr.index);
        if (expr.kind == Expr::Kind::HasRoom && !rooms_.contains(at))
          rooms_[at] = add_name("has_room_" + port(at, true)->stem);
      });
    for_each_statement(procedure.body, [&](const Statement& statement) {
      if (codegen::chooses_branch(statement) && branch_.empty())
        hooks_.push_back(
            {{"uint32_t", branch_ = add_name("choose_branch"), {self_parameter(Access::Reads), "uint32_t count"}},
             codegen::about_branch_hook});
    });
    if (!codegen::is_hook(procedure)) continue;
    Source scratch("", "");
    Signature head{types_.name_by_bits(procedure.result), name_of(id), {self_parameter(Access::Reads)}};
    std::ranges::move(Body(scratch, project_, *this, code_of(id), {"self"}).parameters(),
                      std::back_inserter(head.parameters));
    hooks_.push_back({std::move(head), codegen::about_hook(written_, procedure), id});
  }
}

std::string Module::self_parameter(Access access) const {
  return access == Access::None ? "" : fmt::format("{}{} *self", access == Access::Reads ? "const " : "", type_);
}

const Port* Module::port(sys::PortId id, bool sending) const {
  const auto found =
      std::ranges::find_if(ports_, [&](const Port& each) { return each.id == id && each.sending == sending; });
  return found != ports_.end() ? &*found : nullptr;
}

Modules::Modules(Project& project, Functions& functions, const std::set<prog::Gate>& outlets)
    : system_(project.system) {
  for (const std::optional<prog::Component>& component : project.program.components)
    if (component) modules_[component->element] = std::make_unique<Module>(project, functions, *component, outlets);
}

} // namespace archec::c

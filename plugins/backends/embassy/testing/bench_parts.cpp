// Joins each component to the harness. Messages and timers reach it by the same methods as in firmware.
#include "testing/bench.hpp"

#include "testing/values.hpp"

#include "codegen/ways.hpp"
#include "simulation/simulation.hpp"

namespace archec::embassy {
namespace {

constexpr const char* outside = "io: &mut arche_testing::Outside<'_>";

/// For the body of a hook, which only makes choices.
class Choosing final : public ScopeOfNothing {
public:
  Choosing(const Types& types, prog::ProcedureId function) : types_(types), function_(function) {}

  std::string host() const override { return "self"; }
  void effect(const prog::Statement& statement, Body& body) override {
    body.put_into(statement.operands[0], next(statement));
  }
  Code next(const prog::Statement& choose) {
    return chosen(choose, types_, [&](const std::string& lowest) {
      return fmt::format("self.world.stubbed(self.part, {}, {}, {})", function_.index(), scalars_++, lowest);
    });
  }

private:
  const Types& types_;
  prog::ProcedureId function_;
  std::size_t scalars_ = 0;
};

void write_choosing(Source& out, Project& project, const prog::Procedure& hook, prog::ProcedureId id) {
  Choosing scope(project.types, id);
  if (project.types.model()[hook.result].is_scalar())
    return out.add(project.types.as(scope.next(hook.body.at(0)), hook.result).text);
  const codegen::Tidied code = shaped(project.types, hook, scope);
  Body body(out, project, scope, code);
  body.parameters();
  body.write();
}

template <class Items>
std::string names_text(const Items& items) {
  return slice_of(items, [](const auto& item) { return string_literal(item.name); });
}

std::string own_gate(const Port& port) {
  return fmt::format("arche_testing::Gate::sending(self.part, {})", port.id.index());
}

/// `world.call(...)`, for code of a part that may use `part` and `io`.
std::string calling(const std::string& number, const Component& component, const std::string& code) {
  return fmt::format("world.call({}, |{}: &mut {}, {}| {})", number, parameter_for(code, "part"), component.type(),
                     parameter_for(code, "io"), code);
}

} // namespace

void Bench::write_component(Source& out, const Component& component) {
  const prog::Component& lowered = component.lowered();
  const sys::Component& written = system.components[lowered.element];
  const Source::From from(out, written.where);
  components_[&component] = names_.add("COMPONENT_" + constant_case(component.module()));
  out.line("const {}: arche_testing::Component = arche_testing::Component {{ ports: {}, timers: {}, variables: {}, "
           "start: |io| Box::new({}::start(io.now, io)), settles: {} }};",
           components_[&component], names_text(written.ports), names_text(lowered.timers),
           names_text(written.variables), component.type(), static_cast<bool>(lowered.settle));
  out.blank();
  write_ports(out, component);
  write_instance(out, component);
}

void Bench::write_ports(Source& out, const Component& component) {
  out.open("impl {} for arche_testing::Outside<'_>", component.trait());
  for (const Port& port : component.ports()) {
    if (!port.sending) continue;
    out.begin(Component::send_signature(port));
    port.for_each(out, "message", port.messages, [&](sys::MessageId /*message*/, const std::string& fields) {
      out.line("self.world.send({}, &{});", own_gate(port), fields);
    });
    out.end();
    if (!port.has_room.empty()) write_room(out, component, port);
  }
  for (const Component::Hook& hook : component.hooks()) write_hook(out, component, hook);
  out.close_item();
}

void Bench::write_room(Source& out, const Component& component, const Port& port) {
  out.begin(component.room_signature(port));
  for (const sys::MessageId message : codegen::sent_at(component.lowered(), port.id))
    write_if(out, {"message == " + project.types.id_of(message)},
             [&] { out.line("return self.world.has_room({}, {});", own_gate(port), message.index()); });
  out.add("true");
  out.end();
}

void Bench::write_hook(Source& out, const Component& component, const Component::Hook& hook) {
  out.begin(hook.signature);
  if (hook.procedure)
    write_choosing(out, project, component.lowered().procedures[hook.procedure], hook.procedure);
  else
    out.add("self.world.choose(0) as u32");
  out.end();
}

void Bench::write_instance(Source& out, const Component& component) {
  const auto write = [&](Signature head, const std::string& line) {
    out.begin(std::move(head));
    out.add(line);
    out.end();
  };
  out.open("impl arche_testing::Instance for {}", component.type());
  write_taking(out, component);
  write({"take_timer", {"&mut self", outside}}, "self.timeout(io.now, io);");
  write({"first_timer", {"&self"}, "Option<Due>"}, "self.next_due()");
  write({"set_clock", {"&mut self", "now: Time"}}, "self.clock.advance(now);");
  if (const prog::ProcedureId settle = component.lowered().settle)
    write({"finish_step", {"&mut self", outside}}, component.call_of("self", settle, {}, "io") + ";");
  write_showing(out, component);
  out.close_item();
}

void Bench::write_taking(Source& out, const Component& component) {
  std::vector<Arm> arms;
  for (const Port& port : component.ports())
    for (const sys::MessageId message : port.sending ? std::vector<sys::MessageId>() : port.messages)
      arms.push_back({fmt::format("({}, {})", port.id.index(), message.index()),
                      {fmt::format("self.{}(io.now, {}, io);", port.function,
                                   port.wrap(message, "*arche_testing::cast(message)"))}});
  if (arms.empty()) return;
  out.begin({"take_message", {"&mut self", "port: usize", "message: &dyn arche_testing::Message", outside}});
  write_match(out, "(port, message.id())", std::move(arms), false);
  out.end();
}

void Bench::write_showing(Source& out, const Component& component) {
  const sys::Component& written = system.components[component.lowered().element];
  if (!written.variables.empty()) {
    out.begin({"show_variables", {"&self", "show: &mut dyn FnMut(&dyn arche_testing::ToJson)"}});
    for (const sys::VariableId id : written.variables.ids()) {
      need_json(component.lowered().variables[id.index()].type);
      out.line("show(&{});", component.variable("self", id.index()).text);
    }
    out.end();
  }
  if (written.machine.states.empty()) return;
  out.begin({"show_states", {"&self", "show: &mut dyn FnMut(&'static str)"}});
  list_states(out, component, sys::Machine::root);
  out.end();
}

void Bench::list_states(Source& out, const Component& component, sys::StateId id) {
  const sys::Machine& machine = system.components[component.lowered().element].machine;
  const sys::State& state = machine.states[id];
  if (state.children.empty() && state.parent) out.line("show({});", string_literal(state.path));
  for (sys::StateId child : state.children) {
    std::vector<Code> tests{component.is_in("self", child)};
    // clippy would have an `if` that is all there is inside another joined to that.
    while (machine.states[child].children.size() == 1)
      tests.push_back(component.is_in("self", child = machine.states[child].children[0]));
    write_if(out, all_of(tests), [&] { list_states(out, component, child); });
  }
}

void Bench::write_calls(Source& out) {
  for (const auto& [callee, name] : calls_) {
    const auto [part, id] = callee;
    const Component& component = library.components.of(part);
    const prog::Procedure& procedure = component.lowered().procedures[id];
    Texts parameters;
    for (std::uint32_t i = 0; i < procedure.parameters; ++i)
      parameters.push_back(fmt::format("a{}: {}", i, project.types.name_of(procedure.locals[i].type)));
    const Texts arguments = names_of(parameters);
    const std::string code =
        procedure.role == prog::Procedure::Role::Extern
            ? fmt::format("{}::{}({})", component.trait(), component.name_of(id), joined({"io", joined(arguments)}))
            : component.call_of("part", id, arguments, "io");
    parameters.emplace(parameters.begin(), world_parameter);
    out.begin({name, parameters, project.types.name_of(procedure.result), "pub"});
    out.add(calling(inside(number_of(part)), component, code));
    out.end();
  }
  for (const auto& [callee, attempt] : attempts_) {
    const auto [part, id] = callee;
    const Component& component = library.components.of(part);
    const std::string number = inside(number_of(part));
    out.line(
        "pub const {}: arche_testing::Attempt = arche_testing::Attempt {{ name: {}, part: {}, fire: |world| {} }};",
        attempt.constant, string_literal(simulation::Simulation::name_of(system, part, *attempt.transition)), number,
        calling(number, component, fmt::format("part.{}(io.now, io)", component.name_of(id))));
    out.blank();
  }
}

} // namespace archec::embassy

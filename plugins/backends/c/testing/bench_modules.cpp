// Joins each module to the harness. Messages and timers reach it by the same functions as in firmware.
#include "testing/bench.hpp"

#include "code/conditions.hpp"
#include "testing/values.hpp"

namespace archec::c {
namespace {

/// For the body of a hook, which only makes choices.
class Choosing final : public Scope {
public:
  explicit Choosing(prog::ProcedureId function) : function_(function) {}

  Code read(const prog::Expr& /*expr*/, Source& /*out*/) override { throw std::logic_error("a hook reads a variable"); }
  const prog::Procedure& procedure_of(const prog::Callee& /*callee*/) const override {
    throw std::logic_error("a hook makes a call");
  }
  std::string call(const prog::Callee& /*callee*/, Texts /*arguments*/, Body& /*body*/) override { return {}; }
  void effect(const prog::Statement& statement, Body& body) override {
    write_choice(statement, body, [&](const std::string& lowest) {
      return fmt::format("arche_test_stubbed(arche_test_part_at(self), {}, {}u, {})", index_text(function_), scalars_++,
                         lowest);
    });
  }

private:
  prog::ProcedureId function_;
  std::size_t scalars_ = 0;
};

template <class Items>
std::string names_text(const Items& items) {
  Texts names;
  for (const auto& item : items) names.push_back(string_literal(item.name));
  return "(const char *const[]){" + joined({joined(names), "NULL"}) + "}";
}

} // namespace

void Bench::write_parts() {
  for (const auto& [component, module] : firmware.modules.all()) out.include(module->stem() + ".c");
  out.include("testing/harness.h");
  out.include(Monitors::header);
  out.heading("The monitors, and the parts");
  out.line("static arche_monitors_t arche_test_monitors;");
  out.line(
      "static void arche_test_start_monitors(void) {{ arche_monitors_init(&arche_test_monitors, 0, NULL, NULL); }}");
  out.line(
      "static void arche_test_step_monitors(void) {{ arche_monitors_step(&arche_test_monitors, arche_test_now()); }}");
  out.blank();
  for (const sys::PartId part : system.parts.ids())
    out.line("static {} {};", firmware.modules.of(part).type(),
             selves_.emplace_back(add_name(system.parts[part].name)));
  for (const auto& [component, module] : firmware.modules.all()) {
    out.heading(module->stem());
    write_supplied(*module);
    modules_[module.get()] = write_module(*module);
  }
}

void Bench::write_supplied(Module& module) {
  for (const Port& port : module.ports()) {
    if (!port.sending) continue;
    out.begin(module.signature_of(port, !module.asks_to_send(port)));
    port.for_each(out, "*" + port.name(), codegen::sent_at(module.component(), port.id),
                  [&](sys::MessageId message, const std::string& fields) {
                    out.line("arche_test_send(arche_test_part_at(self), {}, {}, {});", index_text(port.id),
                             index_text(message), fields.empty() ? "NULL" : address_of(fields));
                  });
    out.end();
    if (module.has_room(port.id).empty()) continue;
    out.begin(module.room_signature(port.id));
    for (const sys::MessageId message : codegen::sent_at(module.component(), port.id))
      write_if(out, {"id == " + project.types.id_of(message)}, [&] {
        out.line("return arche_test_has_room(arche_test_part_at(self), {}, {});", index_text(port.id),
                 index_text(message));
      });
    out.line("return true;");
    out.end();
  }
  for (const Module::Hook& hook : module.hooks()) write_hook(module, hook);
}

void Bench::write_hook(Module& module, const Module::Hook& hook) {
  if (!hook.procedure) {
    out.begin(hook.signature);
    out.line("return (uint32_t)arche_test_choose(0);");
    return out.end();
  }
  const prog::Procedure& procedure = module.component().procedures[hook.procedure];
  Choosing scope(hook.procedure);
  const codegen::Tidied code = shaped(project.program.types, procedure, scope);
  if (procedure.role == prog::Procedure::Role::Extern)
    out.mark({sys::Element::Kind::Function, procedure.where, module.component().element, &procedure});
  out.begin(hook.signature);
  Body(out, project, scope, code, names_of(hook.signature.parameters)).write();
  out.end();
}

std::string Bench::write_receive(const Module& module) {
  const std::string name = add_name(module.stem() + " receive");
  out.begin({.name = name,
             .parameters = {"void *self", "arche_time_t now", "size_t port", "size_t message", "const void *fields"},
             .is_static = true});
  for (const Port& port : module.ports()) {
    for (const sys::MessageId message : port.sending ? std::vector<sys::MessageId>() : port.messages) {
      out.open("if (port == {} && message == {})", index_text(port.id), index_text(message));
      const std::string fields =
          port.with_fields.contains(message) ? "*(const " + project.types.name_of(message) + " *)fields" : "";
      const std::string argument = port.argument(out, message, fields);
      out.line("{}({});", port.function, joined({"self", "now", argument}));
      out.close();
    }
  }
  out.end();
  return name;
}

std::string Bench::write_variables(const Module& module) {
  const std::string name = add_name(module.stem() + " write");
  const sys::Component& written = system.components[module.component().element];
  out.begin({.name = name, .parameters = {"const void *self", "size_t variable"}, .is_static = true});
  for (const sys::VariableId id : written.variables.ids())
    write_if(out, {"variable == " + index_text(id)}, [&] {
      write_json(out, project.types, module.variable("*((const " + module.type() + " *)self)", id.index()).text,
                 module.component().variables[id.index()].type);
    });
  out.end();
  return name;
}

void Bench::list_states(const Module& module, sys::StateId id) {
  const sys::State& state = system.components[module.component().element].machine.states[id];
  if (state.children.empty() && state.parent) out.line("arche_test_is_in({});", string_literal(state.path));
  for (const sys::StateId child : state.children)
    write_if(out, module.is_in("*((const " + module.type() + " *)self)", child), [&] { list_states(module, child); });
}

std::string Bench::write_module(Module& module) {
  const prog::Component& component = module.component();
  const sys::Component& written = system.components[component.element];
  const auto adapter = [&](const char* role, Texts parameters, const std::function<void()>& body) {
    const std::string name = add_name(module.stem() + " " + role);
    out.begin({.name = name, .parameters = std::move(parameters), .is_static = true});
    body();
    out.end();
    return name;
  };
  const Texts stepping{"void *self", "arche_time_t now"};
  const Texts members{
      names_text(written.ports),
      names_text(component.timers),
      names_text(written.variables),
      adapter("init", stepping, [&] { out.line("{}(self, now);", module.entry("init")); }),
      adapter("timeout", stepping, [&] { out.line("(void){}(self, now);", module.entry("timeout")); }),
      write_receive(module),
      component.settle
          ? adapter("settle", {"void *self"}, [&] { out.line("{};", module.call_of("*self", component.settle, {})); })
          : "NULL",
      write_variables(module),
      adapter("states", {"const void *self"},
              [&] { written.machine.states.empty() ? void() : list_states(module, sys::Machine::root); })};
  const std::string name = add_name(module.stem() + " module");
  out.line("static const arche_test_module_t {} = {{{}}};", name, joined(members));
  return name;
}

const std::string& Bench::call_into(sys::PartId part, prog::ProcedureId procedure) {
  std::string& name = calls_[{part, procedure}];
  if (!name.empty()) return name;
  const Module& module = firmware.modules.of(part);
  const prog::Procedure& callee = module.component().procedures[procedure];
  Types& types = project.types;
  Signature head{callee.role == prog::Procedure::Role::Extern ? types.name_by_bits(callee.result)
                                                              : types.name_of(callee.result),
                 name = add_name(system.parts[part].name + " " + callee.name)};
  for (std::uint32_t i = 0; i < callee.parameters; ++i)
    if (const prog::TypeId type = callee.locals[i].type; !types.is_empty(type))
      head.parameters.push_back(
          declared(types.model().is_compound(type) ? "const " + types.name_of(type) + " *" : types.name_of(type),
                   fmt::format("a{}", i)));
  const bool gives = !types.is_empty(callee.result);
  out.begin(head);
  out.line("const size_t caller = arche_test_enter({});", index_text(part));
  out.line("{}{};", gives ? declared(head.result, "result") + " = " : "",
           module.call_of(self_of(part), procedure, names_of(head.parameters)));
  out.line("arche_test_leave(caller);");
  if (gives) out.line("return result;");
  out.end();
  return name;
}

const std::string& Bench::attempt(sys::PartId part, const prog::Transition& transition) {
  std::string& name = attempts_[&transition];
  if (!name.empty()) return name;
  const std::string& own = firmware.modules.of(part).name_of(transition.attempt);
  out.begin({"bool", name = add_name(own), {"void *self", "arche_time_t now"}, true});
  out.line("return {}(self, now);", own);
  out.end();
  return name;
}

} // namespace archec::c

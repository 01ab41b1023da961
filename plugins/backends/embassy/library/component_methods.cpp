// A component's own methods: its actions, and its machine's entries, exits and transitions.
#include "library/component.hpp"

namespace archec::embassy {

using codegen::Access;
using prog::Expr;
using prog::ProcedureId;
using prog::Statement;
using Role = prog::Procedure::Role;
using Element = sys::Element::Kind;

void Component::write_methods(Source& out) {
  for (const ProcedureId id : component_.procedures.ids())
    if (!name_of(id).empty() && !is_users(id) && !attempts_.contains(id)) write_method(out, id);
}

void Component::mark(Source& out, ProcedureId id) const {
  static const std::map<Role, Element> elements{{Role::Function, Element::Function},
                                                {Role::Task, Element::Function},
                                                {Role::Enter, Element::State},
                                                {Role::Fire, Element::Transition}};
  const prog::Procedure& procedure = component_.procedures[id];
  if (elements.contains(procedure.role))
    out.mark({elements.at(procedure.role), procedure.where, component_.element, &procedure});
}

void Component::write_method(Source& out, ProcedureId id) {
  constexpr std::array selves{"", "&self", "&mut self"};
  constexpr std::array ios{"", "io: &impl Host", "io: &mut impl Ports"};
  const codegen::Tidied& code = procedures_.code_of(id);
  const Source::From from(out, code.procedure.where);
  Body body(out, project_, *this, code);
  Texts parameters = body.parameters();
  const bool is_for_cases = code.procedure.role == Role::Function || id == component_.settle;
  if (!outer_.contains(id)) out.doc(doc_of(id));
  mark(out, id);
  out.begin({name_of(id), {}, types_.name_of(code.procedure.result), is_for_cases ? "pub(crate)" : ""});
  present_ = {};
  body.write();
  if (out.mentions("io")) present_.add({.io = Needs::Io::Host});
  needs_[id.index()] = present_;
  parameters.insert(parameters.begin(), selves.at(static_cast<std::size_t>(present_.self)));
  parameters.emplace_back(ios.at(static_cast<std::size_t>(present_.io)));
  out.end(std::move(parameters));
}

Code Component::variable(const std::string& self, std::uint32_t index) const {
  return types_.code(self + "." + fields_[index], component_.variables[index].type);
}

Code Component::is_in(const std::string& self, sys::StateId state) const {
  const std::optional<prog::Activity>& activity = component_.activity[state.index()];
  if (!activity) return {"true"};
  return binary(variable(self, activity->variable),
                "==", types_.constant(component_.variables[activity->variable].type, Value::integer(activity->value)),
                Scalar::Bool);
}

std::string Component::call_of(const std::string& self, ProcedureId id, Texts arguments, const std::string& io) const {
  if (is_users(id)) return fmt::format("{}.{}({})", io, name_of(id), joined(arguments));
  const Needs& needs = needs_[id.index()];
  if (needs.io != Needs::Io::Nothing) arguments.push_back(io);
  const std::string owner = needs.self != Access::None ? self + "." : (self == "self" ? "Self" : type_) + "::";
  return fmt::format("{}{}({})", owner, name_of(id), joined(arguments));
}

const prog::Procedure& Component::procedure_of(const prog::Callee& callee) const {
  const bool is_shared = callee.owner == prog::Callee::Owner::Shared;
  return (is_shared ? project_.program.shared.procedures : component_.procedures)[callee.procedure];
}

std::string Component::call(const prog::Callee& callee, Texts arguments, Body& /*body*/) {
  if (callee.owner == prog::Callee::Owner::Shared) return functions_.call(callee.procedure, std::move(arguments), "io");
  present_.add(is_users(callee.procedure) ? Needs{.io = Needs::Io::Ports} : needs_[callee.procedure.index()]);
  return call_of("self", callee.procedure, std::move(arguments), "io");
}

Code Component::read(const Expr& expr) {
  if (expr.kind == Expr::Kind::Variable) {
    present_.add({Access::Reads});
    return variable("self", expr.index);
  }
  present_.add({.io = Needs::Io::Ports});
  return embassy::call("io." + port(sys::PortId(expr.index), true)->has_room,
                       {types_.id_of(sys::MessageId(expr.value.as_bits()))}, Scalar::Bool);
}

Code Component::written(const Expr& variable) {
  present_.add({Access::Writes});
  return read(variable);
}

void Component::effect(const Statement& statement, Body& body) {
  Source& out = body.out();
  if (statement.timer) {
    present_.add({Access::Writes});
    const std::string& timer = timers_[statement.timer.index()];
    if (statement.kind == Statement::Kind::Stop) return out.line("self.clock.stop({});", timer);
    return out.line("self.clock.start({}, {}, io);", timer, body.expressions().delay(statement.operands[0]));
  }
  present_.add({statement.kind == Statement::Kind::Send ? Access::Reads : Access::None, Needs::Io::Ports});
  if (statement.kind == Statement::Kind::Choose) {
    const std::uint64_t last = statement.among[0].high.as_bits();
    return body.put_into(statement.operands[0],
                         {fmt::format("io.{}({}).min({})", branch_, last + 1, last), Scalar::U32});
  }
  const Port& at = *port(statement.port, true);
  const Code fields = body.expressions().as(statement.operands[0], types_.model().of(statement.message));
  out.line("io.{}(self.clock.now(), {});", at.function, at.wrap(statement.message, fields.text));
}

} // namespace archec::embassy

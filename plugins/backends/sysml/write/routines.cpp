// Functions, handlers, tasks and protocols, and the triggers that they share with transitions.
#include "arche/write/writers.hpp"
#include "write/writers.hpp"

#include <fmt/core.h>

namespace archec::sysml {
namespace {

using namespace model;
using Sequence = std::vector<Interaction>;

/// `MSG` or `port.MSG`
Acceptance message_at_port(const Scope& scope, const Name& name) {
  const Table<Message>& messages = scope.all.directory.messages;
  const std::size_t dot = name.text.find('.');
  const auto port = scope.members->ports.find(name.text.substr(0, dot));
  const bool has_port =
      dot != std::string::npos && port != scope.members->ports.end() && !messages.find(scope.package, name.text);
  const Name message{has_port ? name.text.substr(dot + 1) : name.text};
  return {scope.reference(messages, message),
          has_port ? scope.name(port->second->name) : "",
          {messages.find(scope.package, message.text)}};
}

/// Its fields can be read if only one message comes there.
Acceptance anything_at(const Scope& scope, const Declared<Port>& port) {
  std::map<const Message*, Declared<Message>> received;
  for (const Item& item : scope.all.components.items(port))
    if (item.is_received && !scope.is_declared_later(port->name.text))
      received[item.message.declaration] = item.message;
  return {scope.library("Anything"),
          scope.name(port->name),
          {received.size() == 1 ? received.begin()->second : Declared<Message>()}};
}

Lines write_sequence(const Scope& outer, const Sequence& sequence);

Lines write_alternatives(const Scope& scope, const std::vector<Sequence>& branches) {
  const std::string test = "if " + scope.library("chosen") + "()";
  Lines lines = braces(test, write_sequence(scope, branches[0]));
  for (const Sequence& branch : std::span(branches).subspan(1))
    lines = joined(std::move(lines),
                   braces(&branch == &branches.back() ? "else" : "else " + test, write_sequence(scope, branch)));
  return lines;
}

Lines write_fragment(const Scope& scope, const Interaction& fragment) {
  using Kind = Interaction::Kind;
  if (fragment.kind == Kind::Loop)
    return braces("while " + scope.library("chosen") + "()", write_sequence(scope, fragment.branches[0]));
  if (fragment.kind == Kind::Opt || (fragment.kind == Kind::Alt && fragment.branches.size() > 1))
    return write_alternatives(scope, fragment.branches);
  // An `alt` of one branch leaves no choice, and so is what a `par` of one is.
  Lines branches = mark(scope, "Parallel");
  for (const Sequence& branch : fragment.branches) branches += braces("action", write_sequence(scope, branch));
  return braces("action", branches);
}

Lines write_sequence(const Scope& outer, const Sequence& sequence) {
  using Kind = Interaction::Kind;
  codegen::Identifiers names = new_namespace(outer.taken);
  Scope scope = outer;
  scope.taken = &names;
  std::map<const Interaction*, std::string> internals;
  for (const Interaction& line : sequence)
    if (line.kind == Kind::Internal) internals[&line] = names.add(line.name.text);

  std::vector<Lines> steps;
  for (const Interaction& line : sequence) {
    if (line.kind == Kind::Internal) {
      const std::string& name = internals.at(&line);
      steps.push_back(element("action " + spell_name(name), own_name(scope, line.name.text, name), line.where));
    } else if (line.kind == Kind::Send || line.kind == Kind::Receive) {
      Acceptance message = message_at_port(scope, line.name);
      if (line.kind == Kind::Send) message.what = "new " + message.what + "()";
      steps.push_back(element((line.kind == Kind::Send ? "send " : "accept ") + message.text(scope), {}, line.where));
    } else {
      steps.push_back(write_fragment(scope, line));
    }
  }
  return in_sequence(std::move(steps));
}

Lines write_parameter(const Scope& scope, const Variable& parameter) {
  const Typed typed = with_type(scope, parameter.type);
  return element("in " + scope.name(parameter.name) + typed.suffix,
                 preamble(scope, parameter.name, parameter.doc) + typed.body);
}

} // namespace

std::string Acceptance::text(const Scope& scope) const {
  const std::string item = payload.is_read ? scope.members->payload + " : " +
                                                 scope.reference(payload.message->name, *payload.message.package)
                                           : what;
  return via.empty() ? item : item + " via " + via;
}

Acceptance acceptance_of(const Scope& scope, const Trigger& trigger) {
  if (trigger.kind == Trigger::Kind::After) return {"after " + spell_delay(scope, trigger.delay.value_or(Expr()))};
  const auto port = scope.members->ports.find(trigger.name.text);
  const bool is_port = port != scope.members->ports.end();
  if (trigger.kind == Trigger::Kind::Stale)
    return {scope.library("Stale"), is_port ? scope.name(port->second->name) : spell_name(trigger.name.text)};
  if (trigger.kind != Trigger::Kind::On) return {};
  if (const auto event = scope.members->events.find(trigger.name.text); event != scope.members->events.end())
    return {scope.name(*event->second)};
  return is_port ? anything_at(scope, port->second) : message_at_port(scope, trigger.name);
}

Lines write(const Scope& outer, const Function& function) {
  if (outer.members != nullptr && outer.members->in_arche.contains(&function.name))
    return in_arche([&](codegen::Page& page) { arche::write(page, function); });
  codegen::Identifiers names = new_namespace(outer.taken);
  Scope scope = outer;
  scope.taken = &names;
  Lines body =
      preamble(scope, function.name, function.doc) + tag(scope, "Every", {{"period", setting(function.every)}});
  for (const Variable& parameter : function.parameters) body += write_parameter(scope, parameter);
  if (const Typed result = with_type(scope, function.result); function.result)
    body += element("return" + result.suffix, result.body);
  for (const auto& [name, type, none] : parameters_of({&function, &scope.package}))
    scope.locals.push_back({name->text, scope.all.directory.given(name), typing_of(scope, type)});
  for (const Local& parameter : scope.locals) names.add(parameter.name);
  const std::string head =
      fmt::format("{}{} {}{}", function.external ? "abstract " : "", function.result ? "calc" : "action",
                  scope.members == nullptr ? "def " : "", heading(scope, function.name));
  return element(head, body + write_actions(scope, function.body, {}, function.result.has_value()),
                 function.name.where);
}

Lines write(const Scope& outer, const Handler& handler) {
  Acceptance trigger = acceptance_of(outer, handler.trigger);
  trigger.payload.path = outer.members->accepter + "." + outer.members->payload;
  Scope scope = outer;
  scope.payload = &trigger.payload;
  // Writing the actions once shows whether they read the message.
  write_actions(scope, handler.body);
  const Location where = handler.trigger.name.where;
  const std::string accept = trigger.payload.is_read ? "action " + outer.members->accepter + " accept " : "accept ";
  return element("action " + spell_name(scope.all.directory.given(&handler)),
                 mark(scope, "Handler") +
                     write_actions(scope, handler.body, element(accept + trigger.text(scope), {}, where)),
                 where);
}

Lines write(const Scope& scope, const Task& task) {
  return element("action " + heading(scope, task.name),
                 preamble(scope, task.name, task.doc) + mark(scope, "Task") + write_actions(scope, task.body),
                 task.name.where);
}

Lines write_protocol(const Scope& scope, const Sequence& protocol) {
  const bool is_inherited = scope.members->base != nullptr && !scope.members->base->protocol.empty();
  return element(std::string("perform action ") + (is_inherited ? ":>> " : "") + scope.members->protocol,
                 mark(scope, "Protocol") + write_sequence(scope, protocol));
}

} // namespace archec::sysml

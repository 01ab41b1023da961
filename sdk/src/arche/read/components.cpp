// Components and their ports.
#include "arche/read/readers.hpp"

namespace archec::arche {
namespace {

const Words members = {"param",    "in",   "out",    "inout", "var",       "event",    "satisfies",
                       "init",     "fn",   "extern", "on",    "task",      "contract", "states",
                       "protocol", "part", "link",   "for",   "incomplete"};
const Words port_words = {"receives", "sends", "provides", "requires", "stale-after", "satisfies"};

void read_port_detail(Cursor& in, const Keyword& keyword, Port& port) {
  if (keyword == "stale-after")
    in.set_once(keyword, port.stale_after, parse_expression(in, port_words));
  else if (keyword == "satisfies")
    read_requirement_ids(in, port.satisfies, port_words);
  else if (keyword == "receives" || keyword == "sends")
    read_names(in, keyword == "sends" ? port.sends : port.receives, "a message", port_words);
  else
    read_names(in, keyword == "provides" ? port.provides : port.needs, "an interface", port_words);
}

Port read_port(Cursor& in, const Keyword& direction) {
  Port port{.name = in.new_name("the port's name"), .doc = in.doc()};
  port.direction = direction == "in" ? Direction::In : direction == "out" ? Direction::Out : Direction::InOut;
  if (in.accept(":") && !in.at(port_words)) port.type = if_read(in.id("a medium or a port type"));
  while (const Keyword keyword = in.optional_keyword(port_words)) read_port_detail(in, keyword, port);
  read_settings(in, port_words, [&](const Keyword& keyword) { read_port_detail(in, keyword, port); });
  return port;
}

void read_handler(Cursor& in, const Keyword& keyword, Component& component) {
  Handler handler{.trigger = read_trigger(in)};
  if (handler.trigger.kind == Trigger::Kind::After)
    in.error(keyword.where, "expected a message, a port or an event after `on`, found a delay",
             "use `after` in a transition, or `fn name() every D`");
  if (in.at("if")) in.expected("`{`", "a handler has no guard: put the `if` inside it");
  handler.body = in.accept("do") ? read_effect(in) : read_block(in);
  if (!handler.trigger.name.text.empty()) component.handlers.push_back(std::move(handler));
}

Task read_task(Cursor& in) {
  Task task{.name = in.new_name("the task's name"), .doc = in.doc()};
  if (in.at("(")) in.close(in.open());
  const std::size_t errors = in.diagnostics().errors();
  task.body = read_block(in);
  task.damaged = in.diagnostics().errors() > errors;
  return task;
}

void read_member(Cursor& in, Component& component, std::optional<Block>& init) {
  if (in.at({"state", "region"})) in.expected("a member of the component", "put states inside `states { }`");
  if (in.at("const")) in.expected("a member of the component", "write `param`, or move the constant to the top level");
  const Keyword keyword = in.keyword(members, "a member of the component");
  if (keyword == "param")
    keep(component.parameters, read_variable(in));
  else if (keyword == "var")
    keep(component.variables, read_variable(in));
  else if (keyword == "in" || keyword == "out" || keyword == "inout")
    keep(component.ports, read_port(in, keyword));
  else if (keyword == "event")
    in.list([&] { keep(component.events, in.new_name("the event's name")); });
  else if (keyword == "satisfies")
    read_requirement_ids(in, component.satisfies);
  else if (keyword == "init")
    in.set_once(keyword, init, read_block(in));
  else if (keyword == "fn" || keyword == "extern")
    keep(component.functions, read_function(in, keyword));
  else if (keyword == "on")
    read_handler(in, keyword, component);
  else if (keyword == "task")
    keep(component.tasks, read_task(in));
  else if (keyword == "contract")
    read_contract(in, component.contract);
  else if (keyword == "states")
    in.set_once(keyword, component.machine, read_machine(in, keyword.where));
  else if (keyword == "protocol")
    in.set_once(keyword, component.protocol, read_protocol(in));
  else if (keyword == "incomplete")
    in.set_once(keyword, component.incomplete, in.string("what is missing"));
  else if (keyword)
    read_assembly(in, keyword, component);
}

} // namespace

Component read_component(Cursor& in) {
  Component component{.name = in.new_name("the component's name"), .doc = in.doc()};
  while (const Keyword keyword = in.optional_keyword({"extends", "satisfies"})) {
    if (keyword == "satisfies")
      read_requirement_ids(in, component.satisfies);
    else if (Name base = in.dotted_name("a component"); !in.failed())
      in.set_once(keyword, component.base, std::move(base));
  }
  if (in.at(":")) in.expected("`extends` or `{`", "write `extends`");
  if (in.at(",")) in.expected("`{`", "a component extends one other at most");
  std::optional<Block> init;
  in.block([&] { read_member(in, component, init); });
  component.init = std::move(init).value_or(Block());
  return component;
}

} // namespace archec::arche

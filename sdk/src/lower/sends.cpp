#include "lower/sends.hpp"

#include <fmt/core.h>

namespace archec::lower {
namespace {

using sys::Op;

Expr is_between(const Expr& value, const Value& a, const Value& b) {
  if (a == b) return equals(value, constant(a, value.type));
  return both(operation(Op::GreaterEqual, value, constant(std::min(a, b), value.type)),
              operation(Op::LessEqual, value, constant(std::max(a, b), value.type)));
}

Expr is_present(const Types& types, const sys::Message& message, const sys::Field& field, const Expr& fields) {
  if (!field.when) return truth(true);
  const sys::Field& selector = message.fields[field.when->selector];
  const Expr page = member(types, fields, field.when->selector.index());
  Expr on_page = truth(false);
  for (const Range& raw : field.when->values)
    on_page = either(std::move(on_page),
                     is_between(page, to_value(selector.signals[0], raw.low), to_value(selector.signals[0], raw.high)));
  return both(is_present(types, message, selector, fields), std::move(on_page));
}

Expr successor(const Types& types, const Expr& raw, const Range& cycle, TypeId type) {
  const Expr low = number(cycle.low.as_integer());
  Expr goes_on = operation(Op::Less, raw, number(cycle.high.as_integer()));
  if (raw.range.low < cycle.low) goes_on = both(operation(Op::GreaterEqual, raw, low), std::move(goes_on));
  return cast(types, operation(Op::Choice, sys::types::integer, {goes_on, operation(Op::Add, raw, number(1)), low}),
              type);
}

} // namespace

Statement send_statement(Expr fields, sys::PartId part, sys::PortId port, sys::MessageId message, Location where) {
  Statement send{.kind = Statement::Kind::Send, .where = where, .part = part, .port = port, .message = message};
  send.operands.push_back(std::move(fields));
  return send;
}

void Sends::add(Statement send, const std::string& port, std::vector<sys::FieldId> given, Block& out) {
  const sys::Message& message = system_.messages[send.message];
  if (std::ranges::none_of(message.fields, [](const sys::Field& field) { return field.counter || field.when; })) {
    out.push_back(std::move(send));
    return;
  }
  std::erase_if(given, [&](sys::FieldId id) { return !message.fields[id].counter; });
  Procedure procedure{.name = fmt::format("send {} at {}", message.name, port), .where = message.where};
  for (const sys::FieldId id : given) procedure.name += " with " + message.fields[id].name;

  std::vector<Expr> arguments = std::move(send.operands);
  ProcedureId& known = procedures_[procedure.name];
  if (!known) {
    send.operands = {unit_.add_parameter(procedure, "msg", arguments[0].type)};
    procedure.body = fill(send.operands[0], send, port, given);
    procedure.body.push_back(send);
    known = unit_.add(std::move(procedure));
  }
  out.push_back(call({known}, std::move(arguments)));
  out.back().where = send.where;
}

Expr Sends::counter_of(const Statement& send, const std::string& port, const sys::Field& field) {
  const auto name_at = [&](const std::string& at) {
    return fmt::format("next {}.{} at {}", system_.messages[send.message].name, field.name, at);
  };
  // A case that sends in a part's place counts on with it.
  if (send.part && send.kind == Statement::Kind::Send) {
    const Component& sender = program_.component_of(send.part);
    const auto own =
        std::ranges::find(sender.variables, name_at(system_.port_at({send.part, send.port}).name), &Variable::name);
    if (own != sender.variables.end())
      return variable(unit_.types(), sender, static_cast<std::size_t>(own - sender.variables.begin()), send.part);
  }
  const auto [counter, is_new] = counters_.try_emplace(name_at(port));
  const TypeId type = unit_.types().integer_in(field.counter->low.as_integer(), field.counter->high.as_integer());
  if (is_new) counter->second = unit_.add_variable({counter->first, Variable::Role::Memory, type, field.counter->low});
  return counter->second;
}

Block Sends::fill(const Expr& fields, const Statement& send, const std::string& port,
                  std::span<const sys::FieldId> given) {
  Types& types = unit_.types();
  const sys::Message& message = system_.messages[send.message];
  Block block;
  // A counter may be the multiplexer of other fields, so those that are in every frame come first.
  for (const bool is_multiplexed : {false, true}) {
    for (const sys::FieldId id : message.fields.ids()) {
      const sys::Field& field = message.fields[id];
      if (field.when.has_value() != is_multiplexed || !field.unusable.empty()) continue;
      const Expr target = member(types, fields, id.index());
      Block counting;
      if (field.counter) {
        const Expr next = counter_of(send, port, field);
        const bool is_given = std::ranges::count(given, id) > 0;
        if (!is_given) counting.push_back(assign(target, from_raw(types, next, target.type)));
        counting.push_back(
            assign(next, successor(types, is_given ? to_raw(types, target) : next, *field.counter, next.type)));
      }
      append_when(block, is_present(types, message, field, fields), std::move(counting),
                  {assign(target, zero(types, target.type))});
    }
  }
  return block;
}

} // namespace archec::lower

#include "extension/fault.hpp"

#include "base/words.hpp"

#include <fmt/core.h>

namespace archec {

using prog::Block;
using prog::Expr;
using prog::Statement;

Fragment::Fragment(prog::Types& types, prog::Fault fault, std::string key)
    : fault_(std::move(fault)), key_(std::move(key)), unit_(types, fault_),
      in_force_(add_variable("in force", sys::types::boolean)) {}

void Fragment::on_timer(prog::TimerId timer, Block block) {
  unit_.set_expiry(timer, add_procedure("timer " + fault_.timers[timer].name, std::move(block)).callee.procedure);
}

void Fragment::filter(sys::MessageId message, const std::function<Block(const Expr&)>& write) {
  const prog::TypeId type = unit_.types().of(message);
  prog::Procedure filter{.name = "filter " + unit_.types()[type].name};
  filter.body = write(unit_.add_parameter(filter, "msg", type));
  fault_.filters.push_back({message, unit_.add(std::move(filter))});
}

Statement Fragment::pass(sys::MessageId message, Expr fields, Nanoseconds delay) {
  return {.kind = Statement::Kind::Pass,
          .operands = {std::move(fields), prog::number(delay, sys::types::duration)},
          .message = message};
}

Statement Fragment::discard(sys::MessageId message, Expr fields) {
  return {.kind = Statement::Kind::Discard, .operands = {std::move(fields)}, .message = message};
}

prog::Fault Fragment::finish() {
  begin_.insert(begin_.begin(), assign(in_force_, prog::truth(true)));
  end_.insert(end_.begin(), assign(in_force_, prog::truth(false)));
  for (const prog::TimerId timer : fault_.timers.ids()) end_.push_back(stop_timer(timer));
  for (std::size_t i = 1; i < fault_.variables.size(); ++i)
    end_.push_back(assign(variable(unit_.types(), fault_, i), zero(unit_.types(), fault_.variables[i].type)));
  fault_.begin = unit_.add({.name = "begin", .body = {when(negation(in_force_), std::move(begin_))}});
  fault_.end = unit_.add({.name = "end", .body = {when(in_force_, std::move(end_))}});
  return std::move(fault_);
}

void Injection::refuse(std::string reason, Location where) const {
  throw Refused{where.file().empty() ? fault.where : where, std::move(reason)}; // NOLINT(hicpp-exception-baseclass)
}

void Injection::require_port() const {
  if (!fault.port) refuse(fmt::format("`{}` needs a port{}", fault.verb, fault.part ? ", and this is a part" : ""));
}

void Injection::require_part() const {
  if (!fault.part || fault.port)
    refuse(fmt::format("`{}` needs a part{}", fault.verb, fault.port ? ", and this is a port" : ""));
}

void Injection::require_no_arguments() const {
  if (!fault.arguments.empty())
    refuse(fmt::format("`{}` takes nothing after its target", fault.verb), fault.arguments[0].where);
}

std::optional<std::int64_t> Injection::sole_argument(sys::Type::Kind kind, std::string_view what) const {
  if (fault.arguments.empty()) return std::nullopt;
  const sys::FaultArgument& argument = fault.arguments.back();
  if (fault.arguments.size() > 1 || !argument.name.empty() || types[argument.value.type].kind != kind)
    refuse(fmt::format("`{}` takes only {} after its target", fault.verb, what), argument.where);
  return argument.value.value.as_integer();
}

std::vector<prog::Gate> Injection::gates() const {
  std::vector<prog::Gate> gates;
  const sys::Table<sys::Port>& ports = system.component_of(fault.part).ports;
  for (const sys::PortId port : ports.ids()) {
    if (fault.port && port != fault.port) continue;
    if (ports[port].output) gates.push_back({fault.part, port, true});
    if (ports[port].input) gates.push_back({fault.part, port, false});
  }
  return gates;
}

std::vector<sys::MessageId> Injection::messages_at(const prog::Gate& gate) const {
  return prog::messages_at(system, system.port_at({gate.part, gate.port}), gate.sending);
}

sys::FieldId Injection::field_of(const sys::FaultArgument& argument, sys::MessageId message) const {
  return argument.message && argument.message != message ? sys::FieldId()
                                                         : system.messages[message].fields.find(argument.name);
}

void Injection::require_field(const sys::FaultArgument& argument) const {
  if (argument.name.empty()) refuse("the name of a field is needed here", argument.where);
  std::vector<std::string> names;
  for (const prog::Gate& gate : gates()) {
    for (const sys::MessageId message : messages_at(gate)) {
      if (field_of(argument, message)) return;
      for (const sys::Field& field : system.messages[message].fields) names.push_back(field.name);
    }
  }
  const std::optional<std::string> meant = likely_meant(argument.name, names);
  refuse(fmt::format("no message there has a field `{}`{}", argument.name,
                     meant ? "; did you mean `" + *meant + "`?" : ""),
         argument.where);
}

Fragment& Injection::add(const prog::Gate& gate, const std::string& key) {
  return fragments.emplace_back(types, prog::Fault{{.name = name_}, fault.verb, gate}, fault.verb + " " + key);
}

} // namespace archec

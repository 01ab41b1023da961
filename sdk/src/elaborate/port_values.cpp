// Names in a contract that speak of the messages at a port.
#include "elaborate/contracts.hpp"
#include "elaborate/conversions.hpp"
#include "elaborate/observations.hpp"
#include "elaborate/paths.hpp"

namespace archec::elaborate {
namespace {

using Kind = sys::Observable::Kind;
using Candidates = std::vector<sys::PortField>;

Candidates passing(const Scope& scope, sys::PortId id) {
  const ClauseSource& source = scope.contract->source;
  const std::set<sys::MessageId> messages = source.port ? std::set(source.messages.begin(), source.messages.end())
                                                        : messages_at(scope.cx, scope.component->ports[id]);
  Candidates candidates;
  for (const sys::MessageId message : messages) candidates.push_back({id, message});
  return candidates;
}

/// Whether the port that the expression starts at, or a message there, lacks something because of an error.
bool starts_at_incomplete(const Scope& scope, const model::Expr& expr) {
  if (scope.cx.incomplete.empty()) return false;
  const std::string path = dotted(expr).value_or(model::Name()).text;
  const sys::PortId own = scope.contract->source.port;
  const sys::PortId port = own ? own : scope.component->ports.find(path.substr(0, path.find('.')));
  if (!port) return false;
  const auto is_incomplete = [&](const sys::PortField& at) {
    return scope.cx.is_incomplete(scope.cx.system.messages[at.message].where);
  };
  return scope.cx.is_incomplete(scope.component->ports[port].where) ||
         std::ranges::any_of(passing(scope, port), is_incomplete);
}

Candidates only(const Scope& scope, Candidates candidates, const model::Name& message) {
  const auto* entry = scope.cx.messages.find(scope.prefix, message.text);
  std::erase_if(candidates, [&](const sys::PortField& at) { return entry == nullptr || at.message != entry->result; });
  if (!candidates.empty()) require_message(scope, message);
  return candidates;
}

Candidates with_field(const Scope& scope, const Candidates& candidates, const std::string& name) {
  Candidates having;
  for (const sys::PortField& at : candidates) {
    const sys::Table<sys::Field>& fields = scope.cx.system.messages[at.message].fields;
    if (const sys::FieldId field = fields.find(name))
      having.push_back({at.port, at.message, field, name, fields[field].type});
  }
  return having;
}

/// The messages that `port`, `port.MSG` or, in an interface, `MSG` names.
std::optional<Candidates> messages_named(const Scope& scope, const model::Expr& expr) {
  const std::optional<model::Name> name = dotted(expr);
  if (!name) return std::nullopt;
  const sys::PortId own = scope.contract->source.port;
  const std::size_t dot = name->text.find('.');
  const sys::PortId port = own ? own : scope.component->ports.find(name->text.substr(0, dot));
  if (!port) return std::nullopt;
  if (!own) scope.cx.notes.use_first(name->where, scope.component->ports[port].where);
  if (!own && dot == std::string::npos) return passing(scope, port);
  Candidates found = only(scope, passing(scope, port), {own ? name->text : name->text.substr(dot + 1), name->where});
  return found.empty() ? std::nullopt : std::optional(std::move(found));
}

sys::Expr unknown_field(const Scope& scope, const Candidates& candidates, const model::Name& name) {
  std::vector<std::string> names;
  for (const sys::PortField& at : candidates) {
    const sys::Message& message = scope.cx.system.messages[at.message];
    scope.cx.notes.offer_all(name.text, "field", message.fields);
    for (const sys::Field& field : message.fields) names.push_back(field.name);
    if (candidates.size() > 1) names.push_back(message.name);
  }
  if (candidates.size() != 1) return scope.cx.unresolved("field", name, names);
  return scope.cx.no_field(scope.cx.system.messages[candidates[0].message].name, name, [&] { return names; });
}

sys::Expr read(const Scope& scope, const Candidates& candidates, Location where) {
  ContractReads& reads = *scope.contract;
  if (candidates.empty()) return {.where = where};
  reads.mentioned.insert(reads.mentioned.end(), candidates.begin(), candidates.end());
  for (const sys::PortField& each : candidates)
    if (each.field) scope.cx.notes.use(where, scope.cx.system.messages[each.message].fields[each.field].where);
  auto at = std::ranges::find_if(candidates, [&](const sys::PortField& candidate) {
    return reads.chosen && candidate.port == reads.chosen->port && candidate.message == reads.chosen->message;
  });
  if (at == candidates.end()) at = candidates.begin();
  if (!at->field) return passes(scope, *at, where);
  if (!require_field(scope.cx, at->message, {at->path, where})) return {.where = where};
  return observed(scope,
                  {.kind = scope.previous ? Kind::Previous : Kind::Field,
                   .message = at->message,
                   .field = at->field,
                   .part = reads.part,
                   .port = at->port},
                  at->type, where);
}

} // namespace

std::optional<sys::Expr> port_value(const Scope& scope, const model::Expr& expr) {
  if (starts_at_incomplete(scope, expr)) return sys::Expr{.where = expr.where};
  const sys::PortId own = scope.contract->source.port;
  if (const std::optional<Candidates> messages = messages_named(scope, expr)) return read(scope, *messages, expr.where);
  if (expr.op == model::Op::Name) {
    const Candidates fields = own ? with_field(scope, passing(scope, own), expr.text) : Candidates();
    return fields.empty() ? std::nullopt : std::optional(read(scope, fields, expr.where));
  }
  const std::optional<Candidates> messages = messages_named(scope, expr.operands[0]);
  if (!messages) return std::nullopt;
  const Candidates fields = with_field(scope, *messages, expr.text);
  return fields.empty() ? unknown_field(scope, *messages, last_name(expr)) : read(scope, fields, expr.where);
}

sys::Expr passes(const Scope& scope, const sys::PortField& at, Location where) {
  const sys::Port& port = scope.component->ports[at.port];
  const bool received = port.can_receive(at.message) &&
                        (scope.contract->source.clause.declaration->assumes || !port.can_send(at.message));
  sys::Expr event = observed(scope,
                             {.kind = received ? Kind::Received : Kind::Sent,
                              .message = at.message,
                              .part = scope.contract->part,
                              .port = at.port},
                             sys::types::boolean, where);
  if (!at.field) return event;
  return make(scope.cx, sys::Op::And, sys::types::boolean, where, std::move(event),
              observed(scope,
                       {.kind = Kind::Carried,
                        .message = at.message,
                        .field = at.field,
                        .part = scope.contract->part,
                        .port = at.port},
                       sys::types::boolean, where));
}

bool applies_to(const Scope& scope, const sys::PortField& at) {
  const ClauseSource& source = scope.contract->source;
  const sys::Port& port = scope.component->ports[at.port];
  return !source.port ||
         (source.clause.declaration->assumes ? port.can_receive(at.message) : port.can_send(at.message));
}

void for_each_term(const model::Expr& condition, const std::function<void(const model::Expr&)>& visit) {
  if (condition.op != model::Op::And)
    visit(condition);
  else
    for (const model::Expr& operand : condition.operands) for_each_term(operand, visit);
}

Scope in_contract(Context& cx, const sys::Component& component, ContractReads& reads) {
  return {.cx = cx,
          .prefix = reads.source.clause.prefix,
          .place = Place::Property,
          .component = &component,
          .contract = &reads};
}

} // namespace archec::elaborate

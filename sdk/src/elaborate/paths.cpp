#include "elaborate/paths.hpp"

#include "base/text.hpp"
#include "base/words.hpp"
#include "elaborate/constants.hpp"

namespace archec::elaborate {
namespace {

/// Empty unless the message, or the one whose layout it takes, is from a file that could not give its fields.
std::string why_without_fields(const Context& cx, const sys::Message& message) {
  const auto* entry = cx.messages.find("", message.name);
  for (std::size_t steps = 0; entry != nullptr && entry->declaration->same_as && steps < limits::levels; ++steps)
    entry = cx.messages.find(entry->unit->prefix, entry->declaration->same_as->text);
  return entry != nullptr ? entry->declaration->unusable : "";
}

using model::Op;

/// The path of a part or of an array of parts, or a start of one such as the system's name.
std::optional<std::string> part_prefix(const Scope& scope, const model::Expr& expr) {
  const PartNames& names = scope.cx.part_names;
  if (expr.op == Op::Name) return expr.text;
  if (expr.op != Op::Member && expr.op != Op::Index) return std::nullopt;
  std::optional<std::string> of = part_prefix(scope, expr.operands[0]);
  if (!of || of->empty()) return of;
  if (expr.op == Op::Member)
    return *of == scope.cx.system.name && !names.parts.contains(*of) ? expr.text : *of + "." + expr.text;
  const auto array = names.arrays.find(*of);
  if (array == names.arrays.end()) return scope.cx.other_systems_parts.contains(*of) ? of : std::nullopt;
  if (scope.cx.unsized_arrays.contains(expr.operands[0].text)) return "";
  const auto index =
      constant_integer(scope, expr.operands[1], fmt::format("an index of `{}`", *of), 0, array->second - 1);
  return index ? fmt::format("{}[{}]", *of, *index) : "";
}

std::vector<std::string> state_names(const sys::Machine& machine, bool as_paths) {
  std::vector<std::string> names;
  for (const sys::State& state : machine.states)
    if (state.kind == sys::State::Kind::State) names.push_back(as_paths ? state.path : state.name);
  return names;
}

/// For an editor. The `path` lacks the system's name, if it was written with that.
void offer_inner_parts(const Context& cx, const std::string& path, const std::string& written) {
  const auto whole = cx.part_names.parts.find(path.substr(0, path.rfind('.')));
  if (path == written)
    cx.notes.offer_parts(written, cx.system);
  else if (whole != cx.part_names.parts.end() && whole->second)
    cx.notes.offer_parts(written, cx.system, whole->second);
}

/// For an editor: each state by its name where that is enough, and otherwise by its path.
void offer_states(const Scope& scope, const sys::Machine& machine, const std::string& written) {
  const sys::StateId block = scope.observes() ? sys::Machine::root : scope.block;
  const bool in_path = written.find('.') != std::string::npos;
  for (const sys::StateId id : machine.states.ids()) {
    const sys::State& state = machine.states[id];
    if (state.kind != sys::State::Kind::State) continue;
    const bool by_name = !in_path && machine.find(state.name, block) == std::vector{id};
    scope.cx.notes.offer(written, "state", by_name ? state.name : state.path, state.where);
  }
  scope.cx.notes.close_offers(written);
}

} // namespace

std::optional<model::Name> dotted(const model::Expr& expr) {
  if (expr.op == Op::Name) return model::Name{expr.text, expr.where};
  std::optional<model::Name> of = expr.op == Op::Member ? dotted(expr.operands[0]) : std::nullopt;
  if (!of) return std::nullopt;
  return model::Name{of->text + "." + expr.text, expr.where};
}

model::Name last_name(const model::Expr& expr) {
  const std::uint32_t length = count_characters(expr.text);
  if (expr.op != Op::Member || expr.where.length() <= length) return {expr.text, expr.where};
  return {expr.text, expr.where.within(expr.where.length() - length, length)};
}

model::Name argument_name(const model::Expr& named) {
  return {named.text, named.where.within(0, std::min(named.where.length(), count_characters(named.text)))};
}

std::optional<model::Name> path_of(const Scope& scope, const model::Expr& expr, std::string_view what) {
  // An empty name would pass for one that the parser has found missing, and has reported.
  if (expr.op == Op::Name || (expr.op == Op::Text && !expr.text.empty())) return model::Name{expr.text, expr.where};
  if (expr.op != Op::Member && expr.op != Op::Index) {
    if (expr.op != Op::Invalid)
      scope.cx.error("type-mismatch", expr.where, fmt::format("the name of a {} is needed here", what));
    return std::nullopt;
  }
  const std::optional<model::Name> of = path_of(scope, expr.operands[0], what);
  if (!of) return std::nullopt;
  if (expr.op == Op::Member) return model::Name{of->text + "." + expr.text, expr.where};
  const Value index = constant(scope, expr.operands[1], sys::types::integer).value;
  // Every array has a first item, through which the rest of the path can be looked up.
  if (scope.idle || scope.cx.unsized_arrays.contains(expr.operands[0].text))
    return model::Name{of->text + "[0]", expr.where};
  if (!index.known()) return std::nullopt;
  return model::Name{fmt::format("{}[{}]", of->text, to_text(index)), expr.where};
}

std::optional<sys::PartId> find_part(const Scope& scope, const model::Expr& expr) {
  Context& cx = scope.cx;
  const std::optional<std::string> path = part_prefix(scope, expr);
  if (!path) return std::nullopt;
  if (path->empty()) return sys::PartId();
  for (const std::string& name : {std::string(scope.prefix) + *path, *path}) {
    const auto part = cx.part_names.parts.find(name);
    if (part == cx.part_names.parts.end()) continue;
    cx.notes.use_part(cx.system, expr, part->second);
    return part->second;
  }
  if (expr.op == Op::Member && cx.notes.seeks(expr.text)) offer_inner_parts(cx, *path, expr.text);
  if (!cx.other_systems_parts.contains(*path)) return std::nullopt;
  cx.named_other_part = *path;
  return sys::PartId();
}

std::vector<sys::PartId> require_parts(const Scope& scope, const model::Expr& expr) {
  const PartNames& names = scope.cx.part_names;
  std::vector<sys::PartId> parts;
  if (const auto array = names.arrays.find(part_prefix(scope, expr).value_or("")); array != names.arrays.end()) {
    for (std::int64_t i = 0; i < array->second; ++i)
      if (const auto part = names.parts.find(fmt::format("{}[{}]", array->first, i)); part != names.parts.end())
        parts.push_back(part->second);
    if (!parts.empty()) scope.cx.notes.use_part(scope.cx.system, expr, parts.front());
  } else {
    parts.push_back(require_part(scope, expr));
  }
  std::erase(parts, sys::PartId());
  return parts;
}

sys::PartId require_part(const Scope& scope, const model::Expr& expr) {
  if (const std::optional<sys::PartId> part = find_part(scope, expr)) return *part;
  if (expr.op == Op::Name) scope.cx.notes.offer_parts(expr.text, scope.cx.system);
  // What lies inside a part that cannot be used is not known.
  for (const model::Expr* outer = &expr; !outer->operands.empty();) {
    outer = outer->operands.data();
    if (find_part(scope, *outer) == sys::PartId()) return {};
  }
  if (const auto path = path_of(scope, expr, "part"))
    scope.cx.unresolved("part", *path, [&] { return names_in(scope.cx.system.parts); });
  return {};
}

sys::MessageId require_message(const Scope& scope, const model::Name& name) {
  const auto* entry = require(scope, scope.cx.messages, name);
  return entry != nullptr ? entry->result : sys::MessageId();
}

sys::MessageId require_message(const Scope& scope, const model::Expr& expr) {
  const std::optional<model::Name> name = path_of(scope, expr, "message");
  return name ? require_message(scope, *name) : sys::MessageId();
}

sys::StateId require_state(const Scope& scope, const sys::Component& component, const model::Expr& expr) {
  const std::optional<model::Name> path = path_of(scope, expr, "state");
  if (!path) return {};
  const sys::Machine& machine = component.machine;
  const std::vector<sys::StateId> found = machine.find(path->text, scope.observes() ? sys::Machine::root : scope.block);
  for (const sys::StateId state : found) scope.cx.notes.use(path->where, machine.states[state].where);
  if (scope.cx.notes.seeks(path->text)) offer_states(scope, machine, path->text);
  if (found.size() == 1 && machine.states[found[0]].kind == sys::State::Kind::State) return found[0];

  if (found.empty()) {
    scope.cx.unresolved("state", *path,
                        [&] { return state_names(machine, path->text.find('.') != std::string::npos); });
  } else if (found.size() == 1) {
    scope.cx.error("bad-machine", path->where, fmt::format("`{}` is a region, not a state", path->text),
                   "name a state inside it");
  } else {
    std::vector<std::string> names;
    for (const sys::StateId state : std::span(found).first(std::min<std::size_t>(found.size(), 3)))
      names.push_back("`" + machine.states[state].path + "`");
    scope.cx.error("ambiguous-name", path->where, fmt::format("more than one state is called `{}`", path->text),
                   "write its path, as in " + listed(names, "or"));
  }
  return {};
}

PartPort require_port(const Scope& scope, const model::Expr& expr) {
  if (expr.op != Op::Member) {
    scope.cx.notes.offer_parts(expr.text, scope.cx.system);
    if (expr.op != Op::Invalid) scope.cx.error("type-mismatch", expr.where, "a port is needed here, as `part.port`");
    return {};
  }
  const sys::PartId part = require_part(scope, expr.operands[0]);
  if (!part) return {};
  scope.cx.notes.offer_parts(expr.text, scope.cx.system, part);
  return {part, require(scope.cx, scope.cx.system.component_of(part).ports, "port", last_name(expr))};
}

bool may_pass(const Context& cx, const sys::Port& port, sys::MessageId message, bool sends) {
  return (sends ? port.can_send(message) : port.can_receive(message)) || cx.is_incomplete(port.where);
}

std::set<sys::MessageId> messages_at(const Context& cx, const sys::Port& port) {
  std::set<sys::MessageId> messages(port.receives.begin(), port.receives.end());
  messages.insert(port.sends.begin(), port.sends.end());
  if (port.takes_any() && !cx.is_incomplete(port.where))
    for (const sys::MessageId any : cx.system.messages.ids()) messages.insert(any);
  return messages;
}

sys::FieldId require_field(Context& cx, sys::MessageId id, const model::Name& name) {
  if (!id) return {};
  const sys::Message& message = cx.system.messages[id];
  const sys::FieldId field = message.fields.find(name.text);
  if (field) cx.notes.use(name.where, message.fields[field].where);
  if (const std::string why = field ? "" : why_without_fields(cx, message); !why.empty())
    cx.error("unusable-field", name.where, fmt::format("`{}.{}` cannot be read: {}", message.name, name.text, why));
  else if (!field && !cx.is_incomplete(message.where))
    cx.no_field(message.name, name, [&] { return names_in(message.fields); });
  if (!field || message.fields[field].unusable.empty()) return field;
  cx.diagnostics
      .error("unusable-field", name.where,
             fmt::format("`{}.{}` cannot be read: {}", message.name, name.text, message.fields[field].unusable))
      .note(message.fields[field].where, "it is declared here")
      .suggest(fmt::format("mend it there, or in `extend message {}`", message.name));
  return {};
}

} // namespace archec::elaborate

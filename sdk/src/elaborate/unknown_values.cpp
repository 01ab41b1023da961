// A name in an expression that stands for no value: the error and its mend, and what an editor offers in its place.
#include "elaborate/contracts.hpp"
#include "elaborate/expressions.hpp"
#include "elaborate/functions.hpp"
#include "elaborate/names.hpp"

namespace archec::elaborate {
namespace {

std::vector<std::string> names_in_sight(const Scope& scope, sys::TypeId hint, bool before_dot) {
  std::vector<std::string> names = names_in(scope.bindings);
  const auto add = [&](auto&& elements) {
    for (const auto& element : elements) names.push_back(element.name);
  };
  if (hint) add(scope.cx.type(hint).labels);
  if (scope.component != nullptr) {
    add(scope.component->variables);
    add(scope.component->parameters);
    if (scope.contract != nullptr) add(scope.component->ports);
  }
  if (scope.trigger != nullptr && before_dot) names.emplace_back("msg");
  if (scope.contract != nullptr)
    for (const sys::MessageId id : scope.contract->source.messages) add(scope.cx.system.messages[id].fields);
  if (const sys::Message* message = trigger_message(scope)) add(message->fields);
  add(scope.cx.constants);
  for (const auto& entry : scope.cx.constants)
    if (entry.declaration->fingerprint) names.push_back(entry.name.substr(entry.name.rfind('.') + 1));
  add(scope.cx.defines);
  if (before_dot) add(scope.cx.types);
  if (scope.observes()) add(scope.cx.messages);
  if (scope.observes()) add(scope.cx.system.parts);
  return names;
}

/// For an editor: the names in sight, and those that only start a value, each with its declaration.
void offer_values(const Scope& scope, const std::string& written, sys::TypeId hint) {
  const Context& cx = scope.cx;
  const Notes& notes = cx.notes;
  if (hint)
    for (const sys::Label& label : cx.type(hint).labels)
      notes.offer(written, "value", label.name, notes.declared_in(cx.system, hint, label.name));
  for (const Binding& binding : scope.bindings) notes.offer(written, "variable", binding.name, binding.declared);
  if (const sys::Message* message = trigger_message(scope)) notes.offer_all(written, "field", message->fields);
  if (scope.component != nullptr) {
    notes.offer_all(written, "variable", scope.component->variables);
    notes.offer_all(written, "parameter", scope.component->parameters);
    notes.offer_all(written, "function", scope.component->functions);
    if (scope.contract != nullptr) notes.offer_all(written, "port", scope.component->ports);
  }
  if (scope.observes() && scope.contract == nullptr) notes.offer_parts(written, cx.system);
  if (scope.observes()) notes.offer_all(written, "message", cx.messages);
  notes.offer_all(written, "constant", cx.constants);
  notes.offer_all(written, "definition", cx.defines);
  notes.offer_all(written, "function", cx.functions);
  notes.offer_all(written, "type", cx.types);
  for (std::string& name : names_in_sight(scope, hint, true)) notes.offer(written, "name", std::move(name));
  for (std::string& name : built_in_functions(scope)) notes.offer(written, "function", std::move(name));
}

/// What the name is, if it is known here but is no value; else empty.
std::string_view other_meaning(const Scope& scope, const std::string& name) {
  const Context& cx = scope.cx;
  if (scope.observes() && cx.part_names.parts.contains(name)) return "a part: write `PART in STATE` or `PART.variable`";
  if (cx.messages.find(scope.prefix, name) != nullptr) return "a message, which only a requirement can see as a value";
  if (cx.types.find(scope.prefix, name) != nullptr) return "a type";
  if (declares_function(scope, name)) return "a function: call it with `( )`";
  if (scope.component != nullptr && !scope.component->machine.find(name).empty()) return "a state: write `in STATE`";
  return {};
}

/// "`A.speed` or `B.speed`", for a signal that is named without its message; empty if no message has it.
std::string fields_called(const sys::System& system, const std::string& name) {
  std::vector<std::string> found;
  for (const sys::Message& message : system.messages)
    if (message.fields.find(name)) found.push_back(fmt::format("`{}.{}`", message.name, name));
  if (found.size() <= 1) return found.empty() ? "" : found[0];
  return fmt::format("{} or {}{}", found[0], found[1], found.size() > 2 ? ", for example" : "");
}

} // namespace

sys::Expr unknown_name(const Scope& scope, const model::Name& name, sys::TypeId hint, bool before_dot) {
  Context& cx = scope.cx;
  if (cx.notes.seeks(name.text)) offer_values(scope, name.text, hint);
  // The name may be a value of the type, or a field of the message, that was wrong.
  const sys::Message* message = trigger_message(scope);
  const sys::Type* labelled = type_with_label(cx, name.text);
  if ((hint == sys::types::invalid && labelled != nullptr) || scope.lost_trigger() || cx.in_incomplete_component ||
      (message != nullptr && cx.is_incomplete(message->where)) || cx.model.may_have_lost(name.text))
    return {.where = name.where};
  if (labelled != nullptr && labelled->kind == sys::Type::Kind::Enum && (!hint || cx.type(hint).labels.empty()))
    return cx.error("unresolved", name.where, fmt::format("unknown name `{}`", name.text),
                    fmt::format("did you mean `{}.{}`?", labelled->name, name.text));
  if (scope.trigger != nullptr && scope.trigger->kind == sys::Trigger::Kind::Message && message == nullptr)
    for (const sys::MessageId id : scope.component->ports[scope.trigger->port].receives)
      if (cx.system.messages[id].fields.find(name.text))
        return cx.error("unresolved", name.where,
                        fmt::format("several messages come to this port, so `{}` needs one named", name.text),
                        fmt::format("write `{}.{}`", scope.trigger->text, cx.system.messages[id].name));
  if (const std::string_view meaning = other_meaning(scope, name.text); !meaning.empty())
    return cx.error("unresolved", name.where, fmt::format("there is no value called `{}` here", name.text),
                    fmt::format("it is {}", meaning));
  if (const std::string fields =
          scope.observes() && scope.contract == nullptr ? fields_called(cx.system, name.text) : "";
      !fields.empty())
    return cx.error("unresolved", name.where, fmt::format("unknown name `{}`", name.text),
                    "a field goes by its message: write " + fields);
  return cx.unresolved("name", name, [&] { return names_in_sight(scope, hint, before_dot); });
}

} // namespace archec::elaborate

#include "elaborate/faults.hpp"

#include "base/words.hpp"
#include "elaborate/constants.hpp"
#include "elaborate/conversions.hpp"
#include "elaborate/formulas.hpp"
#include "elaborate/functions.hpp"
#include "elaborate/paths.hpp"

namespace archec::elaborate {
namespace {

using model::Op;

/// One of the language's own verbs. What any other takes is for its plugin to say.
struct Verb {
  enum class Target : std::uint8_t { Port, Part, PartOrPort, Any };
  enum class Takes : std::uint8_t { Nothing, Duration, Fields };

  std::string name;
  std::string_view form;
  Target target;
  Takes takes = Takes::Nothing;
};

const std::vector<Verb>& verbs() {
  using enum Verb::Target;
  static const std::vector<Verb> all{{"drop", "drop part.port", Port},
                                     {"up", "up part.port", Port},
                                     {"delay", "delay part.port 5ms", Port, Verb::Takes::Duration},
                                     {"stuck", "stuck part.port field = 0", PartOrPort, Verb::Takes::Fields},
                                     {"freeze", "freeze part", Part},
                                     {"thaw", "thaw part", Part},
                                     {"clear", "clear [part or port]", Any}};
  return all;
}

bool has_form(const Verb& verb, const model::Fault& written, const sys::Fault& fault) {
  if (!written.target && verb.target != Verb::Target::Any) return false;
  if (verb.target == Verb::Target::Part && fault.port) return false;
  if (verb.target == Verb::Target::Port && fault.part && !fault.port) return false;
  const auto named = static_cast<std::size_t>(std::ranges::count(written.arguments, Op::Named, &model::Expr::op));
  switch (verb.takes) {
  case Verb::Takes::Duration: return written.arguments.size() == 1 && named == 0;
  case Verb::Takes::Fields: return named > 0 && named == written.arguments.size();
  default: return written.arguments.empty();
  }
}

/// After an error, it has neither a part nor a port.
PartPort target_of(const Scope& scope, const model::Expr& written) {
  const bool in_system = written.op == Op::Member && written.operands[0].op == Op::Name &&
                         written.operands[0].text == scope.cx.system.name && !find_part(scope, written.operands[0]);
  if (in_system)
    return {require_part(scope, {.op = Op::Name, .where = last_name(written).where, .text = written.text})};
  if (written.op != Op::Member || find_part(scope, written)) return {require_part(scope, written)};
  const PartPort at = require_port(scope, written);
  return at.port ? at : PartPort();
}

/// The messages at the fault's port, or at any port of its part. None if an error has left them unknown.
std::optional<std::set<sys::MessageId>> messages_of(const Context& cx, const sys::Fault& fault) {
  if (!fault.part) return std::nullopt;
  const sys::Table<sys::Port>& ports = cx.system.component_of(fault.part).ports;
  std::set<sys::MessageId> messages;
  for (const sys::PortId id : ports.ids()) {
    if (fault.port && id != fault.port) continue;
    if (cx.is_incomplete(ports[id].where)) return std::nullopt;
    messages.merge(messages_at(cx, ports[id]));
  }
  return messages;
}

/// `f = 0` or `M.f = 0`. Unless it must be a field, a name that is none is left to the verb's plugin.
sys::FaultArgument named_argument(const Scope& scope, const sys::Fault& fault, const model::Expr& written,
                                  bool must_be_field) {
  Context& cx = scope.cx;
  const std::optional<std::set<sys::MessageId>> messages = messages_of(cx, fault);
  if (!messages) return {};
  const model::Name name = argument_name(written);
  const auto field_argument = [&](sys::MessageId message, const std::string& field, sys::MessageId only) {
    const sys::FieldId id = require_field(cx, message, {field, name.where});
    const sys::TypeId type = id ? cx.system.messages[message].fields[id].type : sys::types::invalid;
    return sys::FaultArgument{field, to_constant(cx, sent_value(scope, written.operands[0], type)), only};
  };

  std::vector<std::string> fields;
  for (const sys::MessageId message : *messages) {
    if (cx.system.messages[message].fields.find(name.text)) return field_argument(message, name.text, {});
    for (const sys::Field& field : cx.system.messages[message].fields) fields.push_back(field.name);
  }
  if (const std::size_t dot = name.text.rfind('.'); dot != std::string::npos) {
    const sys::MessageId message = require_message(scope, model::Name{name.text.substr(0, dot), name.where});
    if (message && !messages->contains(message))
      cx.error("wrong-port", name.where, fmt::format("`{}` does not pass there", cx.system.messages[message].name));
    return field_argument(message, name.text.substr(dot + 1), message);
  }
  return {name.text, must_be_field ? cx.unresolved("field", name, fields) : constant(scope, written.operands[0])};
}

sys::Fault failure_mode_use(const Scope& scope, const model::Fault& written) {
  const auto* mode = require(scope, scope.cx.failure_modes, written.verb);
  if (mode == nullptr) return {};
  if (!mode->result)
    scope.cx.error("misplaced", written.verb.where, "a failure mode can inject only those declared before it");
  if (!written.arguments.empty())
    scope.cx.error("wrong-arguments", written.arguments[0].where, "a failure mode takes no arguments");
  return {.where = written.verb.where, .mode = mode->result};
}

sys::FailureMode failure_mode_of(const Scope& scope, const std::string& id, const model::FailureMode& written) {
  Context& cx = scope.cx;
  sys::FailureMode mode{id, written.id.where, written.title, written.effect};
  const std::optional<model::Name> whole = written.of ? dotted(*written.of) : std::nullopt;
  const bool of_no_part =
      whole && (cx.components.find(scope.prefix, whole->text) != nullptr || whole->text == cx.system.name);
  if (written.of && (!of_no_part || find_part(scope, *written.of))) mode.of = target_of(scope, *written.of).part;
  for (const model::Fault& fault : written.inject) mode.inject.push_back(fault_of(scope, fault));
  mode.skipped = cx.take_other_system();
  if (!mode.skipped.empty()) mode.inject.clear();
  return mode;
}

} // namespace

sys::Fault fault_of(const Scope& scope, const model::Fault& written) {
  Context& cx = scope.cx;
  const auto verb = std::ranges::find(verbs(), written.verb.text, &Verb::name);
  const bool is_own = verb != verbs().end();
  if (!is_own && !written.target) return failure_mode_use(scope, written);

  const PartPort at = written.target ? target_of(scope, *written.target) : PartPort();
  sys::Fault fault{.where = written.verb.where, .verb = written.verb.text, .part = at.part, .port = at.port};
  if (is_own && !has_form(*verb, written, fault)) {
    cx.error("wrong-arguments", fault.where, fmt::format("write `{}`", verb->form));
    return fault;
  }
  if (const auto meant = is_own ? std::nullopt : likely_meant(fault.verb, names_in(verbs())))
    cx.warning(warning_code::unknown_fault, fault.where,
               fmt::format("`{}` is no fault of the language, so it is left to a plugin", fault.verb),
               fmt::format("did you mean `{}`?", *meant));
  for (const model::Expr& argument : written.arguments) {
    if (argument.op == Op::Named)
      fault.arguments.push_back(named_argument(scope, fault, argument, is_own));
    else if (!is_own)
      fault.arguments.push_back({"", constant(scope, argument)});
    else if (const std::optional<Nanoseconds> delay = constant_duration(scope, argument))
      fault.arguments.push_back({"", literal(Value::integer(*delay), sys::types::duration, argument.where)});
  }
  return fault;
}

void add_failure_modes(Context& cx) {
  for (auto& entry : cx.failure_modes)
    entry.result = cx.system.failure_modes.add(
        failure_mode_of(observing(cx.top(*entry.unit), Place::Case), entry.name, *entry.declaration));
}

} // namespace archec::elaborate

// Blocks of actions.
#include "arche/write/writers.hpp"
#include "write/writers.hpp"

#include <fmt/core.h>

namespace archec::sysml {
namespace {

using namespace model;
using Kind = Action::Kind;
using Arguments = std::span<const Expr>;

std::optional<std::string> spell_assign(const Scope& scope, const Action& action) {
  const Spelt target = spell(scope, action.operands[0]);
  if (!target.is_feature) return std::nullopt;
  const Spelt value = spell(scope, action.operands[1], target.type);
  if (action.kind == Kind::Assign) return fmt::format("assign {} := {}", target.text, value.text);
  return fmt::format("assign {0} := {0} {1} {2}", target.text, action.kind == Kind::AddTo ? '+' : '-',
                     value.at_least(Binding::Product));
}

std::optional<std::string> spell_send(const Scope& scope, const Expr& port, const Expr& message) {
  const Directory& directory = scope.all.directory;
  const bool is_called = message.op == Op::Call;
  const auto via = scope.members->ports.find(dotted(port));
  const Declared<Message> type =
      directory.messages.find(scope.package, dotted(is_called ? message.operands[0] : message));
  if (via == scope.members->ports.end() || !type || dotted(message) == "msg") return std::nullopt;
  const std::optional<std::string> item =
      spell_new(scope, scope.reference(type->name, *type.package), fields_of(directory, type),
                is_called ? Arguments(message.operands).subspan(1) : Arguments());
  return item ? std::optional(fmt::format("send {} via {}", *item, scope.name(via->second->name))) : std::nullopt;
}

std::optional<std::string> spell_simple(const Scope& scope, const Action& action) {
  if (action.kind == Kind::Assign || action.kind == Kind::AddTo || action.kind == Kind::SubtractFrom)
    return spell_assign(scope, action);
  if (action.kind != Kind::Call || action.operands[0].op != Op::Call || scope.members == nullptr) return std::nullopt;
  const std::vector<Expr>& call = action.operands[0].operands;
  const std::string verb = dotted(call[0]);
  if (verb == "send" && call.size() == 3) return spell_send(scope, call[1], call[2]);
  if (verb != "raise" || call.size() != 2 || !scope.members->events.contains(dotted(call[1]))) return std::nullopt;
  return fmt::format("send new {}() to this", scope.name(*scope.members->events.at(dotted(call[1]))));
}

/// Each `write_` gives nothing for an action that has no form in SysML.
class BlockWriter {
public:
  BlockWriter(const Scope& outer, const Block& block) : names_(new_namespace(outer.taken)), scope_(outer) {
    scope_.taken = &names_;
    // A SysML feature is seen in all of its block, so it must not hide what the actions before its `let` read.
    for (const Action& action : block)
      if (action.kind == Kind::Let) lets_[&action] = names_.add(action.name.text);
  }

  Lines write(const Action& action) {
    Lines lines = write_native(action);
    if (!lines.empty()) return lines;
    return braces("action", in_arche([&](codegen::Page& page) { arche::write(page, action); }), action.where);
  }

  Line write_result(const Action& action) { return {spell_condition(scope_, action.operands[0]), action.where}; }

  Lines attributes;

private:
  Lines write_native(const Action& action) {
    if (const std::optional<std::string> simple = spell_simple(scope_, action))
      return element(*simple, {}, action.where);
    switch (action.kind) {
    case Kind::Let: return write_let(action);
    case Kind::If: return write_if(action);
    case Kind::For: return write_for(action);
    case Kind::While: return write_conditional("while ", action);
    case Kind::Await: return element("accept after " + spell_delay(scope_, action.operands[0]), {}, action.where);
    case Kind::Assert: return braces("assert constraint", {write_result(action)}, action.where);
    case Kind::Call: return write_perform(action);
    default: return {};
    }
  }

  Lines write_let(const Action& action) {
    const std::string& name = lets_.at(&action);
    const Typed typed = with_type(scope_, action.type);
    attributes += element("attribute " + spell_name(name) + typed.suffix,
                          own_name(scope_, action.name.text, name) + typed.body, action.where);
    Typing type = typing_of(scope_, {action.type ? &*action.type : nullptr, &scope_.package});
    const Spelt value = spell(scope_, action.operands[0], type);
    if (!action.type) type.is_real = value.type.is_real;
    scope_.locals.push_back({action.name.text, name, type});
    return element(fmt::format("assign {} := {}", spell_name(name), value.text), {}, action.where);
  }

  Lines write_conditional(const char* keyword, const Action& action) {
    return braces(keyword + spell_condition(scope_, action.operands[0]), write_actions(scope_, action.body),
                  action.where);
  }

  Lines write_if(const Action& action) {
    Lines lines = write_conditional("if ", action);
    if (action.otherwise.empty()) return lines;
    const Action& first = action.otherwise[0];
    if (action.otherwise.size() > 1 || first.kind != Kind::If)
      return joined(std::move(lines), braces("else", write_actions(scope_, action.otherwise), first.where));
    return joined(std::move(lines), after("else ", write_if(first)));
  }

  Lines write_for(const Action& action) {
    const Expr& range = action.operands[0];
    codegen::Identifiers names = new_namespace(&names_);
    // A loop's variable has no body in which to keep its own name.
    if (range.op != Op::Range || names.add(action.name.text) != action.name.text) return {};
    Scope inside = scope_;
    inside.taken = &names;
    const std::string head = fmt::format("for {} in {}..{}", spell_name(action.name.text),
                                         spell(inside, range.operands[0]).at_least(Binding::Sum),
                                         spell(inside, range.operands[1]).at_least(Binding::Sum));
    inside.locals.push_back({action.name.text, action.name.text});
    return braces(head, write_actions(inside, action.body), action.where);
  }

  Lines write_perform(const Action& action) {
    const Expr& call = action.operands[0];
    if (call.op != Op::Call || scope_.members == nullptr) return {};
    const auto known = scope_.members->functions.find(dotted(call.operands[0]));
    if (known == scope_.members->functions.end()) return {};
    const Declared<Function>& function = known->second;
    const auto arguments = match(Arguments(call.operands).subspan(1), parameters_of(function));
    if (!arguments || function->result || scope_.members->in_arche.contains(&function->name)) return {};
    if (!arguments->empty() && scope_.is_declared_later(function->name.text)) return {};
    const std::string name = scope_.name(function->name);
    if (arguments->empty() && performed_.insert(name).second) return element("perform " + name, {}, action.where);
    // With no name of its own it would take the function's, which one block can have only once.
    std::string step = "do" + pascal_case(function->name.text);
    while (scope_.all.directory.uses(step) > 0) step += "Step";
    return element(fmt::format("perform action {} references {}", names_.add(step), name),
                   write_arguments(function, *arguments), action.where);
  }

  /// In the order of the parameters, which is how SysML pairs them.
  Lines write_arguments(const Declared<Function>& function, const std::vector<Argument>& arguments) {
    codegen::Identifiers parameters = new_namespace();
    for (const Argument& argument : arguments) parameters.add(scope_.all.directory.given(argument.name));
    Scope inside = scope_;
    inside.callee = &parameters;
    Lines lines;
    for (const Variable& parameter : function->parameters)
      for (const auto& [name, type, value] : arguments)
        if (name == &parameter.name)
          lines += element("in " + scope_.name(*name) + " = " + spell(inside, *value, typing_of(scope_, type)).text);
    return lines;
  }

  codegen::Identifiers names_;
  Scope scope_;
  std::map<const Action*, std::string> lets_;
  std::set<std::string> performed_;
};

} // namespace

Lines write_actions(const Scope& outer, const Block& block, Lines first, bool has_result) {
  BlockWriter writer(outer, block);
  std::vector<Lines> steps;
  if (!first.empty()) steps.push_back(std::move(first));
  Lines result;
  for (const Action& action : block) {
    if (has_result && &action == &block.back() && action.kind == Kind::Return && !action.operands.empty())
      result = {writer.write_result(action)};
    else
      steps.push_back(writer.write(action));
  }
  return std::move(writer.attributes) + in_sequence(std::move(steps)) + std::move(result);
}

std::optional<std::string> spell_lone_action(const Scope& scope, const Block& block) {
  return block.size() == 1 ? spell_simple(scope, block[0]) : std::nullopt;
}

} // namespace archec::sysml

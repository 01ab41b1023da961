// An operation whose method can be read is a function, which a call at a port runs.
#include "code/code.hpp"
#include "structure/block.hpp"
#include "structure/data.hpp"

namespace archec::xmi {
namespace {

bool add_parameters(Translation& t, const Element& operation, model::Function& function) {
  for (const Element* parameter : operation.all("ownedParameter")) {
    const std::string& direction = parameter->value("direction");
    if (direction == "return" && !has_reply(operation)) continue;
    std::optional<model::TypeRef> type = take_typed(t, *parameter);
    if (!type || direction.ends_with("out")) return false;
    if (direction == "return")
      function.result = std::move(type);
    else
      function.parameters.push_back(
          {.name = {spelt(parameter->name, "value"), operation.where}, .type = std::move(type)});
  }
  return true;
}

std::optional<model::Function> function_of(Translation& t, Block& block, const Element& operation) {
  const Element* method = operation.one("method");
  if (method == nullptr || t.rejected.has(operation) || code_of(*method).text.empty()) return std::nullopt;
  Scope scope;
  for (const Element* parameter : operation.all("ownedParameter")) scope.parameters.insert(spelt(parameter->name));
  std::optional<model::Block> body = statements_of(t, *method, scope);
  model::Function function;
  if (!body || !add_parameters(t, operation, function)) return std::nullopt;
  function.name = block.members.names.unique(operation, "operation");
  function.doc = t.ledger.doc_of(operation);
  function.satisfies = satisfied_by(t, operation);
  function.body = std::move(*body);
  t.ledger.take(operation);
  t.ledger.take_whole(*method);
  return function;
}

/// The ports that list a call of the operation, perhaps through an interface that declares it again.
void add_handlers(Translation& t, Block& block, const Element& operation, const model::Function& function) {
  const Location where = operation.where;
  const auto lists_a_namesake = [&](const Name& message) { return message.text.starts_with(spelt(operation.name)); };
  for (const KnownPort& port : block.members.ports) {
    if (std::ranges::none_of(port.traffic.receives, lists_a_namesake)) continue;
    const Name request = message_of(t, operation);
    if (!has(port.traffic.receives, request.text)) continue;
    std::vector<Expr> arguments;
    arguments.reserve(function.parameters.size());
    for (const model::Variable& parameter : function.parameters)
      arguments.push_back(member(named({"msg", where}), parameter.name.text));
    model::Action run = perform(function.name, std::move(arguments));
    if (function.result && has(port.traffic.sends, reply_of(t, operation).text))
      run = perform({"send", where},
                    {named({port.name, where}), call({reply_of(t, operation).text, where}, {run.operands[0]})});
    block.made.handlers.push_back({{model::Trigger::Kind::On, {port.name + "." + request.text, where}}, {run}});
  }
}

} // namespace

void add_operations(Translation& t, Block& block) {
  for (const Element* feature : block.features) {
    if (feature->is("Reception") && feature->one("signal") != nullptr) t.ledger.take_whole(*feature);
    if (const Element* method = feature->one("method"))
      t.ledger.excuse(*method, "it is a method that archec cannot read or run: a call of it changes nothing");
    const bool is_operation = feature->is("Operation");
    if (is_operation)
      t.ledger.excuse(*feature, "it has no method that archec can read, and no port or diagram passes it");
    if (std::optional<model::Function> function = is_operation ? function_of(t, block, *feature) : std::nullopt) {
      add_handlers(t, block, *feature, *function);
      block.made.functions.push_back(std::move(*function));
    } else if (const Element* method = feature->one("method")) {
      withhold_proofs(block.made, "a skipped " + (method->external ? "method" : method->kind), method->where);
    }
  }
}

} // namespace archec::xmi

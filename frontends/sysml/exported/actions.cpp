// Functions and their actions.
#include "exported/reader.hpp"

namespace archec::sysml {

using Kind = model::Action::Kind;

model::Function ExportReader::function(const Element& element) {
  model::Function made{.name = own_name(element),
                       .doc = text_of(element).text,
                       .external = element.has("abstract"),
                       .every = setting(element, "Every", "period"),
                       .satisfies = satisfies_[&element]};
  each_child(element, [&](const Element& parameter) {
    if (parameter.has("in")) made.parameters.push_back(variable(parameter));
    if (parameter.has("return")) made.result = type_of(parameter, parameter.types);
    return parameter.has("in") || (parameter.has("return") && !parameter.value);
  });
  made.body = block(element);
  if (element.value)
    made.body.push_back(
        {.kind = Kind::Return, .where = element.value->span.where, .operands = {expression(*element.value, element)}});
  return made;
}

model::Block ExportReader::block(const Element& owner, const Element* trigger) {
  model::Block made;
  std::set<const Element*> declared;
  each_child(owner, [&](const Element& action) {
    if (&action == trigger || !read_action(action, made)) return false;
    // The first store to one of the block's own attributes is its `let`.
    const bool is_simple = action.kind == "assign" && action.target->kind != Term::Kind::Member;
    const Element* local = is_simple ? names_.resolve(*action.target, owner) : nullptr;
    if (local == nullptr || local->owner != &owner || local->is_directed() || local->value ||
        !declared.insert(local).second)
      return true;
    ledger_.carry(*local);
    model::Action& let = made.back();
    let.kind = Kind::Let;
    let.name = {own_name(*local).text, action.target->span.where};
    let.type = type_of(*local, local->types);
    let.operands.erase(let.operands.begin());
    return true;
  });
  return made;
}

bool ExportReader::read_action(const Element& action, model::Block& block) {
  const Element& scope = *action.owner;
  const Location where = action.span.where;
  if (action.is_definition()) return false;
  if (is_arche(action))
    embedded_.actions(action, block);
  else if (action.kind == "assign")
    block.push_back(assignment(expression(*action.target, scope), expression(*action.value, scope)));
  else if (action.kind == "send")
    block.push_back(send(action));
  else if (action.kind == "accept" && action.has("after"))
    block.push_back({.kind = Kind::Await, .where = where, .operands = {expression(*action.value, scope)}});
  else if (action.role == "assert" && action.value && !action.has("not"))
    block.push_back({.kind = Kind::Assert, .where = where, .operands = {expression(*action.value, scope)}});
  else if (action.is({"if", "for", "while"}))
    block.push_back(control(action));
  else if (action.kind == "action" && !action.referenced.empty())
    block.push_back(perform(action));
  else if (action.kind == "action" && action.types.empty() && action.supersets.empty())
    std::ranges::move(this->block(action), std::back_inserter(block));
  else
    return false;
  return true;
}

model::Block ExportReader::effect(const Element& action) {
  model::Block made;
  if (!read_action(action, made)) throw Unfit{"archec has no such action", action.span.where};
  ledger_.carry(action);
  return made;
}

model::Action ExportReader::send(const Element& action) {
  const Element& scope = *action.owner;
  const Location where = action.span.where;
  if (action.value && action.via && !action.target)
    return call_action(call({"send", where}, {path(*action.via, scope), expression(*action.value, scope)}));
  if (!action.value || action.value->kind != Term::Kind::Call || action.via || !action.target ||
      !is_among(action.target->text, {"this", "self"}))
    throw Unfit{"a `send` goes `via` a port, or is an event `to this`", where};
  return call_action(call({"raise", where}, {named(reference(action.value->operands[0], scope))}));
}

model::Action ExportReader::perform(const Element& action) {
  const Element* callee = names_.resolve(action.referenced[0], *action.owner);
  Expr made = operation(Op::Call, action.span.where, {feature(action.referenced[0], *action.owner)});
  each_child(action, [&](const Element& given) {
    if (!given.has("in") || !given.value) return false;
    const Element* parameter = callee != nullptr ? names_.member(*callee, given.name.text) : nullptr;
    Expr value = expression(*given.value, *action.owner);
    made.operands.push_back(parameter == nullptr
                                ? std::move(value)
                                : argument({own_name(*parameter).text, given.name.where}, std::move(value)));
    return true;
  });
  return call_action(std::move(made));
}

model::Action ExportReader::control(const Element& action) {
  const Element& scope = *action.owner;
  if (action.value) throw Unfit{"a loop has no `until`", action.value->span.where};
  model::Action made{.kind = action.kind == "if" ? Kind::If : Kind::While, .where = action.span.where};
  if (const Element* variable = child_of(action, "loop variable")) {
    const Term& range = *action.guard;
    if (range.kind != Term::Kind::Operator || range.text != "..")
      throw Unfit{"a `for` runs over `low..high`", range.span.where};
    ledger_.carry(*variable);
    made.kind = Kind::For;
    made.name = own_name(*variable);
    made.operands.push_back(operation(Op::Range, range.span.where,
                                      {expression(range.operands[0], scope), expression(range.operands[1], scope)}));
  } else {
    made.operands.push_back(expression(*action.guard, scope));
  }
  made.body = effect(*child_in_role(action, "body"));
  if (const Element* otherwise = child_in_role(action, "else")) made.otherwise = effect(*otherwise);
  return made;
}

} // namespace archec::sysml

// Guards, assignments, branches, and actions that are made of others.
#include "native/behaviour.hpp"
#include "native/snapshots.hpp"

#include <fmt/core.h>

namespace archec::sysml {

using Kind = model::Action::Kind;

std::optional<Expr> Behaviour::read(const Frame& feature, Location where) {
  if (&feature != payload_) return own_variables(t_, blueprint_)(feature, where);
  return received_->wraps ? member(named({"msg", where}), {"value", where}) : named({"msg", where});
}

Expr Behaviour::value(const Term& term, const Site& site) {
  t_.trials.attempt(term.span);
  return Values(t_, data_, [this](const Frame& feature, Location where) { return read(feature, where); })
      .of(term, site);
}

Expr Behaviour::guard_in_words(const Span& span, const std::string& why) {
  const Name words{std::string(span.text), span.where};
  return t_.losses_for(words, why).guard_in_words(words);
}

Expr Behaviour::guard(const Term& term, const Site& site) {
  try {
    return value(term, site);
  } catch (const Unfit& unfit) {
    return guard_in_words(term.span, unfit.why);
  }
}

void Behaviour::add_as_words(const Span& words, const std::string& why, model::Block& block) {
  Name name{std::string(words.text.substr(0, words.text.find_first_of("{;"))), words.where};
  if (name.text.empty()) name.text = "action";
  block.push_back(t_.losses_for(name, why).action_in_words(blueprint_.component, name));
}

void Behaviour::add_action(const Frame& action, model::Block& block) {
  const Element& element = *action.element;
  const Deeper deeper(depth_, element.span.where);
  model::Block made;
  try {
    t_.trials.attempt(element.span);
    if (is_arche(element)) {
      t_.embedded.actions(element, made);
    } else if (element.kind == "assign") {
      add_assignment(action, made);
    } else if (element.kind == "send") {
      add_send(action, made);
    } else if (element.kind == "if") {
      add_branch(action, made);
    } else if (element.kind == "action") {
      add_steps(action, made);
    } else {
      throw Unfit{fmt::format("an action of a machine has no `{}` in archec", kind_of(element))};
    }
    t_.carry(element);
    std::ranges::move(made, std::back_inserter(block));
  } catch (const Unfit& unfit) {
    add_as_words(element.span, unfit.why, block);
    t_.ledger.carry_all(element);
    blueprint_.leave_out("the action", element.span.where, "is kept as words");
  }
}

void Behaviour::add_assignment(const Frame& action, model::Block& block) {
  const Element& element = *action.element;
  const Site site = site_in(action);
  const Expr target = value(*element.target, site);
  try {
    block.push_back(assignment(target, value(*element.value, site)));
    block.back().where = element.span.where;
  } catch (const Unfit& unfit) {
    // A proof must still see that it changes.
    const Frame* feature = element.target->is_path() ? t_.frames.find(*element.target, site) : nullptr;
    const std::optional<model::TypeRef> type = feature != nullptr ? data_.type_of(*feature) : std::nullopt;
    if (!type) throw;
    add_as_words(element.span, unfit.why, block);
    block.push_back({.kind = Kind::If,
                     .where = element.span.where,
                     .operands = {blueprint_.either(target.where)},
                     .body = {assignment(target, blueprint_.any_value(*type, target.where))}});
  }
}

void Behaviour::add_branch(const Frame& action, model::Block& block) {
  const Element& element = *action.element;
  model::Action made{
      .kind = Kind::If, .where = element.span.where, .operands = {guard(*element.guard, site_in(action))}};
  if (made.operands[0].op == Op::Text) made.operands[0] = blueprint_.either(made.where);
  add_action(t_.frames.make(*child_in_role(element, "body"), &action), made.body);
  if (const Element* otherwise = child_in_role(element, "else"))
    add_action(t_.frames.make(*otherwise, &action), made.otherwise);
  block.push_back(std::move(made));
}

/// Whether each step is said to follow the one before it, and none to follow any other.
bool Behaviour::is_in_order(const std::vector<const Frame*>& steps, const Frame& action) {
  std::set<const Element*> followers;
  for (const Element* succession : t_.names.members(*action.element)) {
    if (succession->kind != "succession" || !succession->target || succession->target->text == "done") continue;
    const Element* before =
        succession->source ? t_.names.resolve(*succession->source, *succession->owner) : predecessor_of(*succession);
    const auto after =
        std::ranges::find(steps, t_.names.resolve(*succession->target, *succession->owner), &Frame::element);
    if (after == steps.end() || succession->guard) throw Unfit{"its steps do not simply follow each other"};
    if (after == steps.begin() ? before != nullptr && before->kind != "succession" : after[-1]->element != before)
      throw Unfit{"its steps do not follow each other in the order written"};
    followers.insert((*after)->element);
  }
  return std::all_of(steps.begin() + 1, steps.end(), [&](const Frame* step) {
    return step->element->has("then") || followers.contains(step->element);
  });
}

std::vector<const Frame*> Behaviour::steps_of(const Frame& action) {
  const Element& element = *action.element;
  for (const Frame* around = action.outer; around != nullptr; around = around->outer)
    if (around->element == &element) throw Unfit{"it performs itself"};
  if (!t_.names.outside_generals(element).empty()) throw Unfit{"the action that it names is not declared"};
  std::vector<const Frame*> steps;
  for (const Frame* member : t_.frames.members(action)) {
    const Element& step = *member->element;
    if (step.has("out") && step.value) throw Unfit{"archec does not pass on an action's results"};
    if (!step.is_annotation() && !step.is_definition() && !step.is({"attribute", "item", "", "succession"}) &&
        !step.is_directed())
      steps.push_back(member);
  }
  for (const Element* layer : t_.names.lineage(element))
    if (layer != &element && layer->is({"send", "assign", "accept", "if", "while", "for", "loop"}))
      steps.push_back(&t_.frames.make(*layer, action.outer));
  check_snapshots(t_, action, steps);
  if (!steps.empty() && !is_in_order(steps, action)) {
    t_.ledger.skip("concurrency of actions", {element.name.text, element.span.where},
                   "archec runs them in the order written; join them with `then` to say so");
    blueprint_.leave_out("the action", element.span.where, "gives its steps no order");
  }
  for (const Element* layer : t_.names.lineage(element)) {
    t_.ledger.carry(*layer);
    for (const Element* detail : children_of(*layer, {"attribute", "item", "", "succession"})) t_.ledger.carry(*detail);
  }
  return steps;
}

void Behaviour::add_steps(const Frame& action, model::Block& block) {
  const Element& element = *action.element;
  const std::vector<const Frame*> steps = steps_of(action);
  for (const Frame* step : steps) add_action(*step, block);
  const bool has_name = !element.name.text.empty() || !element.referenced.empty() || !element.types.empty();
  if (steps.empty() && has_name) add_as_words(element.span, "the model does not say what it does", block);
}

} // namespace archec::sysml

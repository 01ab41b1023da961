// State machines and protocols.
#include "exported/reader.hpp"

namespace archec::sysml {

model::State ExportReader::state(const Element& usage) {
  if (!usage.types.empty() || !usage.supersets.empty() || !usage.referenced.empty())
    throw Unfit{"a state has all of its contents in its own body", usage.name.where};
  const bool is_root = usage.role == "exhibit";
  model::State made{.name = is_root ? Name{{}, usage.name.where} : own_name(usage),
                    .doc = text_of(usage).text,
                    .is_region = !is_root && usage.owner->has("parallel"),
                    .final = is_marked(usage, "Final"),
                    .end = is_marked(usage, "End"),
                    .progress = is_marked(usage, "Progress"),
                    .satisfies = satisfies_[&usage]};
  if (is_marked(usage, "History"))
    made.history = flag(usage, "History", "deep").value_or(false) ? model::History::Deep : model::History::Shallow;
  if (std::vector<std::optional<Expr>> lengths = lengths_of(usage); !lengths.empty()) {
    if (!made.is_region || lengths.size() > 1 || !lengths[0])
      throw Unfit{"only a region has a multiplicity, which is one number", usage.name.where};
    made.count = std::move(lengths[0]);
  }
  each_child(usage, [&](const Element& element) { return read_in_state(element, made); });
  each_child(usage, [&](const Element& element) {
    const Element* before = element.kind == "succession" && !element.source ? predecessor_of(element) : nullptr;
    const bool starts = (before != nullptr && before->role == "entry") ||
                        (element.kind == "succession" && element.source && element.source->text == "start");
    if (starts && element.target && !element.guard) mark_initial(element, made);
    return starts && element.target && !element.guard;
  });
  return made;
}

bool ExportReader::read_in_state(const Element& element, model::State& state) {
  if (is_arche(element))
    embedded_.members(element, state);
  else if (element.role == "entry" || element.role == "exit")
    std::ranges::move(effect(element), std::back_inserter(element.role == "entry" ? state.entry : state.exit));
  else if (element.kind == "transition")
    state.transitions.push_back({.item = transition(element)});
  else if (!element.is_usage({"state"}))
    return false;
  else if (element.types.size() != 1 || element.types[0].text != "AnyState")
    state.children.push_back(this->state(element));
  return true;
}

void ExportReader::mark_initial(const Element& succession, model::State& state) {
  const Element& block = *succession.owner;
  const Element* target = names_.resolve(*succession.target, block);
  if (target == nullptr || target->kind != "state" || names_.counterpart(block, *target) == nullptr)
    throw Unfit{"the initial state must be one of this block's own", succession.target->span.where};
  const Name name{own_name(*target).text, succession.target->span.where};
  const auto child = std::ranges::find(state.children, name.text, [](const model::State& it) { return it.name.text; });
  if (child == state.children.end())
    state.children.push_back({.name = name, .initial = true});
  else
    child->initial = child != state.children.begin() || !block.redefined.empty();
}

model::Transition ExportReader::transition(const Element& written) {
  const Element& block = *written.owner;
  model::Transition made{.where = written.span.where,
                         .doc = text_of(written).text,
                         .trigger = trigger(written),
                         .debounce = setting(written, "Debounce", "time"),
                         .is_else = is_marked(written, "Else"),
                         .preempts = is_marked(written, "Preempts"),
                         .satisfies = satisfies_[&written]};
  const Element* source = written.source ? names_.resolve(*written.source, block) : predecessor_of(written);
  if (!written.source && (source == nullptr || source->kind != "state"))
    throw Unfit{"a transition starts at a state", written.span.where};
  if (source == nullptr || std::ranges::count(source->types, "AnyState", &Term::text) == 0)
    made.source = written.source ? path(*written.source, block) : named({own_name(*source).text, made.where});
  if (!is_marked(written, "Internal"))
    made.target = path(*written.target, block);
  else if (names_.resolve(*written.target, block) != source)
    throw Unfit{"an `@Internal` transition ends where it starts", written.target->span.where};
  if (written.guard) made.guard = expression(*written.guard, written);
  if (made.is_else ? made.guard.has_value() : made.debounce && !made.guard)
    throw Unfit{"`@Else` takes no guard, and `@Debounce` needs one", made.where};
  if (const Element* action = child_in_role(written, "effect")) made.effect = effect(*action);
  return made;
}

model::Trigger ExportReader::trigger(const Element& accepter) {
  using Kind = model::Trigger::Kind;
  const Element& scope = *accepter.owner;
  if (accepter.has("at") || accepter.has("when")) throw Unfit{"a trigger is a message or a delay", accepter.span.where};
  if (accepter.has("after")) return {.kind = Kind::After, .delay = expression(*accepter.value, scope)};
  const Element* payload = child_of(accepter, "payload");
  if (payload == nullptr)
    return {.kind = is_marked(accepter, "Sometime") ? Kind::Sometime
                    : is_marked(accepter, "Maybe")  ? Kind::Maybe
                                                    : Kind::None};
  if (payload->types.size() != 1) throw Unfit{"a trigger has one type", payload->span.where};
  ledger_.carry(*payload);
  const Term& type = payload->types[0];
  const Element* meant = names_.resolve(type, scope);
  if (!accepter.via) return {.kind = Kind::On, .name = reference(type, scope)};
  Name port = reference(*accepter.via, scope);
  if (is_from_library(meant) && type.text == "Stale") return {.kind = Kind::Stale, .name = port};
  if (meant != nullptr || type.text != "Anything") port.text += "." + reference(type, scope).text;
  return {.kind = Kind::On, .name = port};
}

std::vector<model::Interaction> ExportReader::protocol(const Element& owner) {
  std::vector<model::Interaction> sequence;
  ledger_.carry(owner);
  each_child(owner, [&](const Element& action) {
    const bool is_step = action.is_usage({"action", "send", "accept", "if", "while"});
    if (is_step) sequence.push_back(interaction(action));
    return is_step;
  });
  return sequence;
}

model::Interaction ExportReader::interaction(const Element& action) {
  using Kind = model::Interaction::Kind;
  const Location where = action.span.where;
  if (action.kind == "accept" && !action.value) return {Kind::Receive, where, trigger(action).name};
  if (action.kind == "send" && action.value && action.value->kind == Term::Kind::Call &&
      action.value->operands.size() == 1) {
    Name message = reference(action.value->operands[0], *action.owner);
    if (action.via) message.text = reference(*action.via, *action.owner).text + "." + message.text;
    return {Kind::Send, where, message};
  }
  if (action.kind == "action" && !is_marked(action, "Parallel")) return {Kind::Internal, where, own_name(action)};
  model::Interaction made{action.kind == "action" ? Kind::Par : action.kind == "while" ? Kind::Loop : Kind::Opt, where};
  if (made.kind == Kind::Par) {
    for (const Element* branch : children_of(action, {"action"})) made.branches.push_back(protocol(*branch));
    return made;
  }
  const Element* choice = &action;
  for (; choice != nullptr && choice->kind != "action"; choice = child_in_role(*choice, "else")) {
    if (!choice->guard || choice->guard->kind != Term::Kind::Call || choice->guard->operands[0].text != "chosen")
      throw Unfit{"a protocol has only messages with no values, and choices by `chosen()`", choice->span.where};
    ledger_.carry(*choice);
    made.branches.push_back(protocol(*child_in_role(*choice, "body")));
  }
  if (choice != nullptr) made.branches.push_back(protocol(*choice));
  if (choice == nullptr && made.branches.size() > 1) made.branches.emplace_back();
  if (made.branches.size() > 1) made.kind = Kind::Alt;
  return made;
}

} // namespace archec::sysml

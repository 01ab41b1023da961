// States, regions, their actions, and where each block starts.
#include "native/machine.hpp"

namespace archec::sysml {

void add_machine(Translation& t, Data& data, Blueprint& blueprint) {
  std::vector<const Frame*> exhibited;
  std::vector<const Frame*> performed;
  std::set<const Element*> referred_to;
  for (const Element* member : t.names.members(*blueprint.root->element))
    if (member->role == "exhibit")
      referred_to.insert(t.names.generals(*member).begin(), t.names.generals(*member).end());
  for (const Frame* member : t.frames.members(*blueprint.root)) {
    const Element& usage = *member->element;
    if (usage.is_usage({"action"}) && blueprint.root->element->kind == "part" && acts(t.names, usage))
      performed.push_back(member);
    if (!usage.is_usage({"state"}) || referred_to.contains(&usage) || blueprint.root->element->kind == "state")
      continue;
    const auto has_content = [](const Element* it) { return !it->is_annotation(); };
    if (std::ranges::any_of(t.names.members(usage), has_content))
      exhibited.push_back(member);
    else
      t.ledger.skip(usage, "it has no states or actions in it");
  }
  if (blueprint.root->element->kind == "state") exhibited = {blueprint.root};
  blueprint.component.machine = Machine(t, data, blueprint).build(exhibited, performed);
}

std::optional<model::State> Machine::build(const std::vector<const Frame*>& exhibited,
                                           const std::vector<const Frame*>& performed) {
  root_.state.name.where = blueprint_.component.name.where;
  if (exhibited.size() == 1 && performed.empty()) {
    root_.frame = exhibited[0];
    nodes_[root_.frame] = &root_;
    add_states(root_);
  } else {
    for (const Frame* machine : exhibited) {
      Node& region = add_node(root_, machine, Namer::name_for(*machine->element));
      region.state.is_region = true;
      add_states(region);
    }
  }
  add_all_transitions(root_);
  for (const Frame* action : performed) t_.attempt(*action->element, [&] { add_performance(*action); });
  if (root_.frame == nullptr && root_.children.empty()) return std::nullopt;
  note_races();
  leave_choices_open();
  // Paths from the root are never ambiguous there, and priority goes by source and line wherever a transition stands.
  for (Made& made : transitions_) root_.state.transitions.push_back({.item = std::move(made.transition)});
  return finish(root_);
}

Machine::Node& Machine::add_node(Node& parent, const Frame* frame, const Name& name) {
  Node& node = parent.children.emplace_back();
  node.frame = frame;
  node.parent = &parent;
  node.state.name = parent.names.claim(name);
  if (frame != nullptr) nodes_[frame] = &node;
  return node;
}

void Machine::add_states(Node& node) {
  const Element& usage = *node.frame->element;
  const Deeper deeper(depth_, usage.name.where);
  const Elements& layers = t_.names.lineage(usage);
  for (const Element* layer : layers) t_.ledger.carry(*layer);
  for (const Term* missing : t_.names.outside_generals(usage)) {
    t_.ledger.skip("type of a state", {std::string(missing->span.text), missing->span.where}, "it is not declared");
    blueprint_.leave_out("the type `" + model::as_name(missing->span.text) + "`", missing->span.where,
                         "is not declared");
  }
  node.state.doc = text_of(usage).text;
  if (node.frame != blueprint_.root)
    add_attributes(t_, data_, blueprint_, *node.frame, &node == &root_ ? blueprint_.component.init : node.state.entry);
  const bool is_parallel = std::ranges::any_of(layers, [](const Element* layer) { return layer->has("parallel"); });
  for (const Frame* member : t_.frames.members(*node.frame)) {
    if (!member->element->is_usage({"state"})) continue;
    const Frame* around = node.frame;
    while (around != nullptr && around->element != member->element) around = around->outer;
    if (around != nullptr) {
      t_.ledger.skip(*member->element, "it would contain itself");
      blueprint_.leave_out(*member->element);
      continue;
    }
    Node& child = add_node(node, member, Namer::name_for(*member->element));
    child.state.is_region = is_parallel;
    add_states(child);
  }
  node.is_busy = std::ranges::count(t_.names.members(usage), "do", &Element::role) > 0;
}

void Machine::add_actions(Node& node) {
  behaviour_.receive(nullptr, nullptr);
  const std::vector<const Frame*> members = t_.frames.members(*node.frame);
  for (const std::string_view role : {"entry", "do", "exit"}) {
    for (const Frame* action : members) {
      const Element& element = *action->element;
      if (element.role != role) continue;
      // `entry action initial;` is only there for a transition to start at.
      if (role == "entry" && element.kind == "action" && element.children.empty() && element.referenced.empty() &&
          element.types.empty() && is_among(element.name.text, {"initial", "init", "start"}))
        t_.carry(element);
      else if (role == "exit" && &node == &root_)
        t_.ledger.skip(element, "a part's machine is never left");
      else
        behaviour_.add_action(*action, role == "exit" ? node.state.exit : node.state.entry);
      if (role == "do" && acts(t_.names, element))
        blueprint_.leave_out("the `do` action", element.span.where, "runs all at once on entry");
    }
  }
}

bool Machine::is_start(const Frame& transition) {
  const Element& written = *transition.element;
  const Element* source = written.source ? t_.names.resolve(*written.source, *written.owner) : predecessor_of(written);
  if (source == nullptr) return !written.source || written.source->text == "start";
  return source->role == "entry" || source->kind == "succession";
}

void Machine::add_all_transitions(Node& node) {
  std::vector<const Frame*> starts;
  if (node.frame != nullptr) add_actions(node);
  for (const Frame* member : node.frame != nullptr ? t_.frames.members(*node.frame) : std::vector<const Frame*>()) {
    const Element& element = *member->element;
    if (element.kind == "succession" && !element.target) {
      t_.carry(element);
    } else if (element.is({"transition", "succession"})) {
      if (is_start(*member))
        starts.push_back(member);
      else
        t_.attempt(element, [&] { add_transition(*member, node, source_of(*member, node)); });
    } else if (element.has("then") && nodes_.contains(member) && is_start(*member)) {
      nodes_.at(member)->state.initial = true;
    } else if (is_arche(element)) {
      t_.embedded.members(element, node.state);
      t_.ledger.carry(element);
    }
  }
  for (Node& child : node.children) add_all_transitions(child);
  choose_initial(node, starts);
  if (node.frame != nullptr) note_what_is_missing(node);
}

void Machine::note_what_is_missing(const Node& node) {
  for (const Frame* member : t_.frames.members(*node.frame)) {
    const Element& element = *member->element;
    const bool matters =
        element.is_usage({"transition", "succession", "action", "send", "accept", "assign", "if", "while", "for",
                          "loop", "rep", "binding", "flow", "connection", "decide", "merge", "fork", "join"});
    const bool is_implied = element.has("then") && nodes_.contains(member) && !nodes_.at(member)->state.initial;
    if (is_implied) t_.ledger.skip("`then` before a state", Namer::name_for(element), "it is no transition of its own");
    if (is_implied || (matters && element.role != "exit" && !t_.ledger.is_carried(element)))
      blueprint_.leave_out(element);
  }
}

void Machine::choose_initial(Node& node, const std::vector<const Frame*>& starts) {
  if (starts.size() == 1 && !starts[0]->element->guard && starts[0]->element->children.empty() &&
      !starts[0]->element->value) {
    const auto target = nodes_.find(t_.frames.find(*starts[0]->element->target, site_of(*starts[0])));
    if (target != nodes_.end() && target->second->parent == &node && !target->second->state.is_region) {
      target->second->state.initial = true;
      return t_.carry(*starts[0]->element);
    }
  }
  const bool has_regions = !node.children.empty() && node.children.front().state.is_region;
  if (!starts.empty() && !has_regions) { // A choice, or a way further down, needs a state to start from.
    Node& start = add_node(node, nullptr, {"start", starts[0]->element->span.where});
    for (Node& other : node.children) other.state.initial = &other == &start;
    for (const Frame* transition : starts)
      t_.attempt(*transition->element, [&] { add_transition(*transition, node, start); });
  } else if (node.children.size() > 1 && !has_regions &&
             std::ranges::none_of(node.children, [](const Node& child) { return child.state.initial; })) {
    const Name name = Namer::name_for(*node.frame->element);
    t_.ledger.skip("open start of a state", name, "archec starts in the first of its states; add `entry; then STATE;`");
    blueprint_.leave_out("the state", name.where, "does not say where it starts");
  }
}

model::State Machine::finish(Node& node) {
  for (Node& child : node.children) node.state.children.push_back(finish(child));
  if (node.state.children.empty() && (node.state.is_region || &node == &root_))
    node.state.children.push_back({.name = Namer::name_for(*node.frame->element), .end = true});
  return std::move(node.state);
}

} // namespace archec::sysml

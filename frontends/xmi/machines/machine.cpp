// States, and what leaves each kind of vertex.
#include "machines/machine.hpp"

#include "code/code.hpp"

#include "syntax/print.hpp"

namespace archec::xmi {

using Kind = Vertex::Kind;

void add_machine(Translation& t, Block& block) { Machine(t, block).translate(); }

void Machine::translate() {
  if (graph_.root().children.empty()) return t_.ledger.skip(*block_.machine, "it has no states");
  std::vector<Vertex*> drawn;
  for (Vertex& vertex : graph_.vertices)
    if (&vertex != &graph_.root()) drawn.push_back(&vertex);
  name_states();
  for (Vertex* vertex : drawn)
    if (vertex->is_state()) add_state_actions(*vertex);
  prepare_regions();
  for (Vertex* vertex : drawn) {
    if (vertex->kind == Kind::Region) leave_start(*vertex);
    if (vertex->kind == Kind::State) leave_state(*vertex);
    if (vertex->kind == Kind::Choice) leave_pseudostate(shown(*vertex, "choice"));
    if (vertex->kind == Kind::History || vertex->kind == Kind::DeepHistory) leave_history(shown(*vertex, "history"));
    if (vertex->kind == Kind::Join) leave_join(*vertex);
  }

  graph_.root().made.name.where = block_.machine->where;
  model::State& root = block_.made.machine.emplace(assembled(graph_.root()));
  std::ranges::stable_sort(transitions_, {},
                           [](const auto& each) { return std::pair(each.where.line(), each.where.column()); });
  for (model::Transition& transition : transitions_) root.transitions.push_back({std::move(transition)});
  for (const Name& id : satisfied_by(t_, *block_.machine)) add_once(block_.made.satisfies, id);
}

void Machine::name_states() {
  std::map<const Vertex*, Names> siblings;
  for (Vertex& vertex : graph_.vertices) {
    const bool is_region = vertex.kind == Kind::Region;
    const bool stops = vertex.kind == Kind::Final || vertex.kind == Kind::Terminate;
    if (vertex.parent == nullptr || (!vertex.is_state() && !stops && !is_region)) continue;
    if (is_region && vertex.parent->children.size() == 1) continue;
    vertex.made = {.name = siblings[vertex.parent].unique(*vertex.element, is_region ? "Region"
                                                                           : stops   ? "Final"
                                                                                     : "State"),
                   .doc = t_.ledger.doc_of(*vertex.element),
                   .is_region = is_region,
                   .final = stops,
                   .satisfies = satisfied_by(t_, *vertex.element)};
    if (bearers_[vertex.made.name.text]++ == 0) names_.unique(vertex.made.name.text);
  }
}

void Machine::add_state_actions(Vertex& state) {
  const Element& written = *state.element;
  if (const Element* entry = written.one("entry")) state.made.entry = actions_of(t_, block_.made, *entry);
  if (const Element* exit = written.one("exit")) state.made.exit = actions_of(t_, block_.made, *exit);
  // It takes time, and may be cut short. No statement says that.
  if (const Element* activity = written.one("doActivity"))
    state.made.entry.push_back(in_words(t_, block_.made, *activity));
  for (const Element* deferred : written.all("deferrableTrigger"))
    t_.ledger.skip(*deferred, "archec defers nothing: a message that the state does not take is discarded");
}

void Machine::leave_state(Vertex& state) {
  std::vector<const Edge*> untriggered;
  for (const Edge* edge : state.outgoing) {
    if (edge->target->kind == Kind::Join) continue;
    if (edge->element->all("trigger").empty())
      untriggered.push_back(edge);
    else
      leave_on_trigger(*edge);
  }
  if (untriggered.empty()) return;
  const Departure departure = on_completion(state, untriggered);
  for (const Path& path : paths_by(untriggered)) add_path(departure, path);
}

/// Arche has `else` only as a whole guard. Before further ones, it is spelt out from the guards of the same event.
void Machine::leave_on_trigger(const Edge& edge) {
  Departure departure{edge.source, edge.element->where, triggers_of(*edge.element, *edge.source)};
  const std::vector<Path> paths = paths_by({&edge});
  const bool goes_on = std::ranges::any_of(paths, [](const Path& path) { return !path.conditions.empty(); });
  departure.is_else = is_else(edge) && !goes_on;
  const auto name_of = [](const model::Trigger& trigger) {
    return trigger.delay ? syntax::print(*trigger.delay) : trigger.name.text;
  };
  for (const Edge* rival : is_else(edge) && goes_on ? edge.source->outgoing : std::vector<const Edge*>()) {
    std::optional<Condition> guard = guard_of(*rival);
    const std::vector<model::Trigger> theirs = triggers_of(*rival->element, *edge.source);
    if (!guard || std::ranges::find_first_of(theirs, departure.triggers, {}, name_of, name_of) == theirs.end())
      continue;
    guard->negated = true;
    departure.conditions.push_back(std::move(*guard));
  }
  for (const Path& path : paths) add_path(departure, path);
}

/// UML calls a model ill-formed if such a vertex finds no way open. So of guards in words the last must hold if no
/// other does, and with real ones it is a run-time error.
void Machine::leave_pseudostate(Vertex& vertex, bool is_fallback) {
  const Departure departure{.source = &vertex, .where = vertex.element->where, .is_fallback = is_fallback};
  std::vector<Path> paths = paths_by(vertex.outgoing);
  bool is_sure = always_leads_on(vertex.outgoing);
  const auto in_words = std::ranges::find_if(paths.rbegin(), paths.rend(), [](const Path& path) {
    return std::ranges::none_of(path.conditions, [](const Condition& each) { return each.expr.has_value(); });
  });
  if (!is_sure && in_words != paths.rend()) {
    in_words->conditions.clear();
    in_words->takes_an_else = true;
    std::rotate(paths.rbegin(), in_words, in_words + 1);
    is_sure = true;
  }
  for (const Path& path : paths) add_path(departure, path);
  if (is_sure && !paths.empty()) return;
  fall_back(
      vertex, nullptr,
      {{.kind = model::Action::Kind::Assert, .where = departure.where, .operands = {truth(false, departure.where)}}});
}

/// One transition, from the first of the states, which waits for the others.
void Machine::leave_join(Vertex& join) {
  Departure departure{join.incoming.front()->source, join.element->where};
  for (const Edge* edge : join.incoming)
    if (edge->source->kind != Kind::State || !edge->element->all("trigger").empty())
      return t_.ledger.skip(*join.element, "a join waits only for states, and with no trigger");
  for (const Edge* edge : join.incoming) {
    std::vector<Expr> awaited = regions_are_final(*edge->source, departure.where);
    if (edge->source != departure.source) awaited.push_back(is_active(*edge->source, departure.where));
    for (Expr& condition : awaited) departure.conditions.push_back({std::move(condition)});
    if (const std::optional<Condition> guard = guard_of(*edge)) departure.conditions.push_back(*guard);
    if (edge->source->element->one("doActivity") != nullptr) departure.triggers = {{model::Trigger::Kind::Sometime}};
    append(departure.first_actions, effect_of(*edge));
  }
  for (const Path& path : paths_by(join.outgoing)) {
    Departure by_this_way = departure;
    if (const Element& way = *path.edges.front()->element; !way.all("trigger").empty())
      by_this_way.triggers = triggers_of(way, *departure.source);
    add_path(by_this_way, path);
  }
}

Vertex& Machine::shown(Vertex& vertex, const std::string& what) {
  if (!vertex.made.name.text.empty()) return vertex;
  const std::string own = vertex.element->is("Pseudostate") ? spelt(vertex.element->name, what) : what;
  vertex.made.name = {names_.unique("(" + own + ")"), vertex.element->where};
  vertex.made.doc = "Passed within a step: " + what + ".";
  return vertex;
}

Expr Machine::reference(const Vertex& state, Location where) const {
  const std::string& name = state.made.name.text;
  const auto bearers = bearers_.find(name);
  if (bearers == bearers_.end() || bearers->second == 1) return named({name, where});
  std::vector<std::string> steps;
  for (const Vertex* at = &state; at != nullptr; at = at->parent)
    if (!at->made.name.text.empty()) steps.push_back(at->made.name.text);
  Expr path = named({steps.back(), where});
  for (steps.pop_back(); !steps.empty(); steps.pop_back()) path = member(std::move(path), steps.back());
  return path;
}

Expr Machine::is_active(const Vertex& state, Location where) const {
  return operate(Op::InOwnState, reference(state, where));
}

/// A state with one region holds that region's states itself.
model::State Machine::assembled(Vertex& vertex) {
  model::State state = std::move(vertex.made);
  const bool has_one_region = vertex.kind == Kind::State && vertex.children.size() == 1;
  for (Vertex* child : has_one_region ? vertex.children.front()->children : vertex.children)
    if (!child->made.name.text.empty()) state.children.push_back(assembled(*child));
  return state;
}

} // namespace archec::xmi

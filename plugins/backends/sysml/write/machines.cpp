// States and transitions.
#include "arche/write/writers.hpp"
#include "write/placement.hpp"
#include "write/writers.hpp"

namespace archec::sysml {
namespace {

using namespace model;

constexpr std::size_t width = 90;

std::string spell_guard(const Scope& scope, const Expr& guard) {
  if (guard.op == Op::Text) return scope.library("inWords") + "(" + spell_string(guard.text) + ")";
  return spell_condition(scope, guard);
}

Lines write_effect(const Scope& scope, const Transition& transition) {
  if (transition.effect.empty()) return {};
  if (const std::optional<std::string> lone = spell_lone_action(scope, transition.effect))
    return {{"do " + *lone, transition.effect[0].where}};
  return braces("do action", write_actions(scope, transition.effect), transition.where);
}

Lines marks_of(const Scope& scope, const Transition& transition) {
  return comment("doc", transition.doc) + mark(scope, "Internal", !transition.target) +
         mark(scope, "Sometime", transition.trigger.kind == Trigger::Kind::Sometime) +
         mark(scope, "Maybe", transition.trigger.kind == Trigger::Kind::Maybe) +
         mark(scope, "Else", transition.is_else) + mark(scope, "Preempts", transition.preempts) +
         tag(scope, "Debounce", {{"time", setting(transition.debounce)}});
}

Lines marks_of(const Scope& scope, const State& state) {
  return mark(scope, "Final", state.final) + mark(scope, "End", state.end) + mark(scope, "Progress", state.progress) +
         mark(scope, "History", state.history == History::Shallow) +
         tag(scope, "History", {{"deep", flag_setting(state.history == History::Deep)}});
}

/// On one line if that is short, and otherwise with a line for each clause.
Lines laid_out(Line head, Lines clauses) {
  std::string line = head.text;
  for (const Line& clause : clauses) line += " " + clause.text;
  const auto is_simple = [&](const Line& clause) { return !clause.text.starts_with(' '); };
  if (line.size() <= width && std::ranges::all_of(clauses, is_simple)) return {{line, head.where}};
  return Lines{std::move(head)} + indented(std::move(clauses));
}

class MachineWriter {
public:
  MachineWriter(const Scope& scope, const State& machine, Lines& traces)
      : members_(*scope.members), placement_(members_.states, machine), names_(new_namespace(scope.taken)),
        traces_(traces) {}

  /// `path` leads to it from the component.
  Lines write_state(Scope scope, const State& state, const std::string& path) {
    const StateTree::Node& node = members_.states[members_.states.id_of(state)];
    const bool is_root = path == members_.machine;
    const Typed count = with_count(scope, state.count);
    const std::string head = std::string(is_root ? "exhibit state " : "state ") + (node.first == &state ? "" : ":>> ") +
                             (is_root ? path : scope.name(state.name)) + count.suffix +
                             (node.is_parallel ? " parallel" : "");
    traces_ += write_satisfy(scope, state.satisfies, &state.name, path);
    scope.has_index = scope.has_index || state.count;
    Lines body = is_root ? comment("doc", state.doc) : preamble(scope, state.name, state.doc);
    body += count.body + marks_of(scope, state) + write_entry(scope, state);
    if (!state.exit.empty()) body += braces("exit action", write_actions(scope, state.exit), state.exit[0].where);
    return element(head, std::move(body) + write_inside(scope, state, path), state.name.where);
  }

private:
  /// A derived component's first state is initial only if it inherits none.
  const State* initial_of(const State& state) const {
    const auto marked = std::ranges::find_if(state.children, &State::initial);
    if (marked != state.children.end()) return &*marked;
    const StateTree::Node& node = members_.states[members_.states.id_of(state)];
    const auto is_own = [&](const State& child) {
      return members_.states[members_.states.id_of(child)].first == &child;
    };
    const bool inherits = node.children.size() > state.children.size() || !std::ranges::all_of(state.children, is_own);
    return inherits || node.is_parallel || state.children.empty() ? nullptr : state.children.data();
  }

  Lines write_entry(const Scope& scope, const State& state) const {
    const State* initial = initial_of(state);
    const std::string then = initial != nullptr ? "then " + scope.name(initial->name) : "";
    if (state.entry.empty()) return then.empty() ? Lines() : element("entry; " + then);
    return braces("entry action", write_actions(scope, state.entry), state.entry[0].where) +
           (then.empty() ? Lines() : element(then));
  }

  Lines write_inside(const Scope& scope, const State& state, const std::string& path) {
    const std::vector<Placement::Member> members = placement_.inside(state);
    std::vector<Lines> groups(1);
    bool after_state = true;
    for (const Placement::Member& member : members) {
      const auto* const* child = std::get_if<const State*>(&member);
      if (after_state && child == nullptr && has_any(members) && groups.size() == 1)
        groups.back() += element("ref state " + members_.any_state + " : " + scope.library("AnyState"));
      if (after_state != (child != nullptr)) groups.emplace_back();
      after_state = child != nullptr;
      groups.back() += child != nullptr ? write_state(scope, **child, path + "." + scope.name((*child)->name))
                                        : write_transition(scope, *std::get<const PlacedTransition*>(member), path);
    }
    return paragraphs(std::move(groups));
  }

  static bool has_any(const std::vector<Placement::Member>& members) {
    return std::ranges::any_of(members, [](const Placement::Member& member) {
      const auto* const* placed = std::get_if<const PlacedTransition*>(&member);
      return placed != nullptr && (*placed)->source.empty() && !(*placed)->target.empty();
    });
  }

  Lines write_transition(Scope scope, const PlacedTransition& placed, const std::string& path) {
    if (placed.target.empty()) return in_arche([&](codegen::Page& page) { arche::write(page, *placed.statement); });
    const Transition& transition = *placed.statement->item;
    Acceptance trigger = acceptance_of(scope, transition.trigger);
    trigger.payload.path = members_.payload;
    scope.payload = &trigger.payload;
    Lines clauses;
    if (transition.guard) clauses.push_back({"if " + spell_guard(scope, *transition.guard), transition.guard->where});
    clauses += write_effect(scope, transition);
    if (!trigger.what.empty()) clauses.insert(clauses.begin(), {"accept " + trigger.text(scope), transition.where});
    clauses += element("then " + scope.path(placed.target), marks_of(scope, transition), transition.where);
    const std::string source = placed.source.empty() ? members_.any_state : scope.path(placed.source);
    return laid_out({"transition " + name_for_traces(scope, transition, path) + "first " + source, transition.where},
                    std::move(clauses));
  }

  /// With a space after it; empty if it needs none.
  std::string name_for_traces(const Scope& scope, const Transition& transition, const std::string& path) {
    if (transition.satisfies.empty()) return "";
    std::string name = transition.target ? "to" + pascal_case(transition.target->text) : "stay";
    while (scope.all.directory.uses(name) > 0) name += "Transition";
    name = names_.add(name);
    traces_ += write_satisfy(scope, transition.satisfies, nullptr, path + "." + spell_name(name));
    return spell_name(name) + " ";
  }

  const Members& members_;
  Placement placement_;
  codegen::Identifiers names_;
  Lines& traces_;
};

} // namespace

Lines write_machine(const Scope& scope, const State& machine, Lines& traces) {
  return MachineWriter(scope, machine, traces).write_state(scope, machine, scope.members->machine);
}

} // namespace archec::sysml

#include "simulation/tracer.hpp"

#include <bit>
#include <cmath>

namespace archec::simulation {
namespace {

void add_innermost(const engine::Engine& engine, sys::PartId part, sys::StateId id, std::vector<sys::StateId>& found) {
  const engine::Image& image = engine.image();
  const sys::State& state = image.program.system.component_of(part).machine.states[id];
  if (state.children.empty() && state.parent) found.push_back(id);
  for (const sys::StateId child : state.children) {
    const std::optional<prog::Activity>& activity = image.program.component_of(part).activity[child.index()];
    if (!activity || *engine.at(image.parts[part.index()].variables[activity->variable]) == activity->value)
      add_innermost(engine, part, child, found);
  }
}

/// Moves both past the value.
bool are_alike(const prog::Types& types, prog::TypeId type, const Word*& a, const Word*& b) {
  if (types.is_compound(type)) {
    for (std::size_t i = 0; i < types.pieces_in(type); ++i)
      if (!are_alike(types, types.piece_of(type, i), a, b)) return false;
    return true;
  }
  const auto is_nan = [&](Word word) { return types.is_real(type) && std::isnan(std::bit_cast<double>(word)); };
  const Word one = *a++;
  const Word other = *b++;
  return one == other || (is_nan(one) && is_nan(other));
}

/// The sign and the payload of a NaN are the processor's choice, and no part of its value.
bool is_unchanged(const prog::Types& types, prog::TypeId type, std::span<const Word> words, const Word* before) {
  const Word* now = words.data();
  return std::equal(words.begin(), words.end(), before) || are_alike(types, type, now, before);
}

} // namespace

std::vector<sys::StateId> innermost_states(const engine::Engine& engine, sys::PartId part) {
  std::vector<sys::StateId> found;
  if (!engine.image().program.component_of(part).activity.empty())
    add_innermost(engine, part, sys::Machine::root, found);
  return found;
}

const Value& Tracer::read(prog::TypeId type, const Word* words) {
  return readers_.try_emplace(type, engine_.image(), type).first->second.read(words);
}

void Tracer::keep_passage(const engine::Crossing& crossing, const Word* fields,
                          std::function<void(const sys::Passage&)> write) {
  lines_.emplace_back(
      [this, &crossing, words = std::vector(fields, fields + crossing.words), write = std::move(write)] {
        write({crossing.at.part, crossing.at.port, crossing.message,
               read(engine_.image().program.types.of(crossing.message), words.data()).as_list()});
      });
}

void Tracer::passes(Telling what, const engine::Crossing& crossing, const Word* fields) {
  keep_passage(crossing, fields, [this, what](const sys::Passage& passage) {
    if (what == Telling::Sends)
      writer_.sends(engine_.now(), passage);
    else if (what == Telling::Publishes)
      writer_.publishes(engine_.now(), passage);
    else
      writer_.receives(engine_.now(), passage, what == Telling::PassesOn);
  });
}

void Tracer::drops(const engine::Crossing& crossing, const Word* fields, std::string cause) {
  keep_passage(crossing, fields, [this, cause = std::move(cause)](const sys::Passage& passage) {
    writer_.drops(engine_.now(), passage, cause);
  });
}

void Tracer::shows_changes(sys::PartId id) {
  const engine::Part& part = engine_.image().parts[id.index()];
  std::optional<std::vector<Word>>& shown = shown_[id.index()];
  const Word* const all = engine_.at(part.variables.front());
  bool has_moved = false;
  for (std::size_t i = 0; i < part.unit->variables.size(); ++i) {
    const prog::Variable& variable = part.unit->variables[i];
    const Word* const first = engine_.at(part.variables[i]);
    const Word* const past = first + (part.variables[i + 1] - part.variables[i]);
    if (shown &&
        is_unchanged(engine_.image().program.types, variable.type, {first, past}, shown->data() + (first - all)))
      continue;

    has_moved = has_moved || variable.role == prog::Variable::Role::State;
    if (variable.role == prog::Variable::Role::Model)
      lines_.emplace_back([this, id, i, type = variable.type, words = std::vector(first, past)] {
        writer_.variable(engine_.now(), id, sys::VariableId(i), read(type, words.data()));
      });
  }
  shown.emplace(all, all + (part.variables.back() - part.variables.front()));
  if (!has_moved) return;
  std::vector<sys::StateId> states = innermost_states(engine_, id);
  if (std::exchange(states_shown_[id.index()], states) != states)
    lines_.emplace_back([this, id, states = std::move(states)] { writer_.states(engine_.now(), id, states); });
}

void Tracer::prints(sys::PartId part, std::string text) {
  lines_.emplace_back([this, part, text = std::move(text)] { writer_.prints(engine_.now(), part, text); });
}

void Tracer::fails(sys::PartId part, std::string error) {
  lines_.emplace_back([this, part, error = std::move(error)] { writer_.fails(engine_.now(), part, error); });
}

void Tracer::observes() {
  lines_.emplace_back([this] { writer_.observe(engine_.now()); });
}

void Tracer::end_move(std::string_view name) {
  writer_.move(engine_.now(), name, choices_);
  for (const std::function<void()>& write : lines_) write();
  choices_.clear();
  lines_.clear();
}

} // namespace archec::simulation

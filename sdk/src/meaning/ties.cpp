#include "meaning/ties.hpp"

#include "system/logic.hpp"

#include <utility>

namespace archec::meaning {
namespace {

using sys::Observable;
using sys::Op;
using Kind = Observable::Kind;

std::vector<Observable> read_by(const sys::System& model, const Atom& atom) {
  std::vector<Observable> read;
  for_each_observable(atom.expr, [&](sys::ObservableId id) { read.push_back(model.observables[id]); });
  return read;
}

bool reads_trigger(const Atom& atom) {
  return contains(atom.expr, [](const sys::Expr& expr) { return expr.op == Op::Captured; });
}

/// Whether the event happens, or the value gets a new value, only in a step that has `event`.
bool needs(const Observable& what, const Observable& event) {
  if (!what.message || what.message != event.message || event.kind == Kind::Carried) return false;
  if (event.port) return what.port == event.port && what.part == event.part && what.kind >= Kind::Carried;
  return !event.part && !what.port && what.kind != Kind::Received && what.kind != Kind::ReceivedCount;
}

bool comes_with(const sys::System& model, const Atom& atom, const Atom& event) {
  if (event.kind == Atom::Kind::Condition) return false;
  const std::vector<Observable> read = read_by(model, atom);
  const std::vector<Observable> cause = read_by(model, event);
  if (event.kind == Atom::Kind::Event)
    return !read.empty() && std::ranges::all_of(read, [&](const Observable& what) { return needs(what, cause[0]); });
  return atom.kind == Atom::Kind::Condition && event.expr.op == Op::Observed &&
         std::ranges::count(read, cause[0]) == std::ssize(read);
}

/// A step takes one message.
bool exclude_each_other(const sys::System& model, const Atom& a, const Atom& b) {
  if (a.kind != Atom::Kind::Event || b.kind != Atom::Kind::Event) return false;
  const Observable first = read_by(model, a)[0];
  const Observable second = read_by(model, b)[0];
  return first.kind == Kind::Received && second.kind == Kind::Received && first.message != second.message;
}

bool is_loose(const sys::System& model, std::span<const Atom> atoms, const Atom& atom) {
  const std::vector<Observable> read = read_by(model, atom);
  const auto is_timing = [](const Observable& what) {
    return what.kind >= Kind::Interval && what.kind <= Kind::ReceivedCount;
  };
  const auto overlap = [](const Observable& a, const Observable& b) {
    return a == b || (a.kind == Kind::InState && b.kind == Kind::InState && a.part == b.part);
  };
  const auto shares = [&](const Atom& other) {
    const std::vector<Observable> theirs = read_by(model, other);
    return &other != &atom && std::ranges::find_first_of(read, theirs, overlap) != read.end();
  };
  return reads_trigger(atom) || std::ranges::any_of(read, is_timing) || std::ranges::any_of(atoms, shares);
}

} // namespace

Ties::Ties(const sys::System& model, const Outline& outline)
    : events_(events_of(outline)), families_(families_of(model, outline.atoms)), comes_with_(outline.atoms.size()),
      excludes_(outline.atoms.size()) {
  const std::vector<Atom>& atoms = outline.atoms;
  Atoms assumed = 0;
  for (const Family& family : families_) assumed |= family.is_assumed ? family.members : 0;
  for (std::size_t i = 0; i < atoms.size(); ++i) {
    if (atoms[i].kind == Atom::Kind::Change) changes_ |= only(i);
    if ((assumed & only(i)) != 0 && is_loose(model, atoms, atoms[i])) loose_ |= only(i);
    for (std::size_t j = 0; j < atoms.size(); ++j) {
      if (i != j && comes_with(model, atoms[i], atoms[j])) comes_with_[i] |= only(j);
      if (exclude_each_other(model, atoms[i], atoms[j])) excludes_[i] |= only(j);
    }
  }
}

Atoms Ties::with_causes(Atoms news) const {
  Atoms events = news & events_;
  for (std::size_t atom = 0; atom < comes_with_.size(); ++atom)
    if ((news & only(atom)) != 0) events |= comes_with_[atom];
  return events;
}

bool Ties::can_coincide(Atoms holding) const {
  for (std::size_t atom = 0; atom < excludes_.size(); ++atom)
    if ((holding & only(atom)) != 0 && (holding & excludes_[atom]) != 0) return false;
  return true;
}

bool Ties::complete(Timeline& timeline) const {
  const auto follow = [&](Atoms before, Atoms& holding) { holding |= with_causes(holding ^ (before & ~events_)); };
  Atoms before = 0;
  for (Timeline::Step& step : timeline.steps) {
    follow(before, step.holding);
    before = step.holding;
  }
  timeline.steps[0].holding &= ~changes_; // A first value is no change.
  if (timeline.loop) follow(before, timeline.steps[*timeline.loop].holding);
  return (timeline.steps[0].holding & changes_) == 0 && timeline.steps.back().lasts > 0 &&
         std::ranges::all_of(timeline.steps, [&](const Timeline::Step& step) { return can_coincide(step.holding); });
}

std::optional<std::vector<Atoms>> Ties::possible_steps() const {
  std::vector<Atoms> steps{0};
  for (const Family& family : families_) {
    if (!family.is_complete) return std::nullopt;
    for (const Atoms others : std::exchange(steps, {}))
      for (const Atoms way : family.ways) steps.push_back(others | way);
  }
  return steps;
}

} // namespace archec::meaning

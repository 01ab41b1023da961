// The queries that the System's headers declare.
#include "system/system.hpp"

#include <cfloat>

namespace archec::sys {
namespace {

/// Whether the steps of `path` before its last name ancestors of `state`, in order.
bool lies_under(const Machine& machine, StateId state, std::string_view path) {
  for (std::size_t dot = path.rfind('.'); dot != std::string_view::npos;) {
    path = path.substr(0, dot);
    dot = path.rfind('.');
    const std::string_view step = path.substr(dot + 1);
    do state = machine.states[state].parent;
    while (state && machine.states[state].name != step);
    if (!state) return false;
  }
  return true;
}

} // namespace

Range limits_of(const Type& type) {
  if (type.kind == Type::Kind::Real) {
    const double most = type.bits == 32 ? FLT_MAX : DBL_MAX;
    return {Value::real(-most), Value::real(most)};
  }
  const std::uint64_t all = ~std::uint64_t{0} >> (64 - type.bits);
  if (!type.is_signed) return {Value::integer(0), Value::unsigned_integer(all)};
  const auto most = static_cast<std::int64_t>(all >> 1U);
  return {Value::integer(-most - 1), Value::integer(most)};
}

bool same(const Expr& a, const Expr& b) {
  if (a.op != b.op || a.index != b.index || (a.op == Op::Cast && a.type != b.type)) return false;
  if ((a.value.known() || b.value.known()) && a.value != b.value) return false;
  return std::ranges::equal(a.operands, b.operands, [](const Expr& x, const Expr& y) { return same(x, y); });
}

bool has_future(const Formula& formula) {
  return contains(formula, [](const Formula& node) { return node.looks_ahead(); });
}

bool same(const Formula& a, const Formula& b) {
  const auto alike = [](const auto& x, const auto& y) { return same(x, y); };
  return a.kind == b.kind && a.bound == b.bound && a.strict == b.strict && same(a.expr, b.expr) &&
         std::ranges::equal(a.operands, b.operands, alike) && std::ranges::equal(a.captures, b.captures, alike);
}

std::vector<StateId> Machine::find(std::string_view path, StateId block) const {
  if (states.empty()) return {};
  const auto path_from = [&](StateId outer) {
    return outer == root ? std::string(path) : states[outer].path + "." + std::string(path);
  };
  // Thousands of regions may each have a state of this name.
  if (const auto exact = by_path.find(path_from(block)); exact != by_path.end()) return {exact->second};

  std::vector<StateId> candidates;
  const auto collect = [&](std::string_view name, std::string_view steps) {
    for (auto [at, end] = by_name.equal_range(name); at != end; ++at)
      if (lies_under(*this, at->second, steps)) candidates.push_back(at->second);
  };
  collect(path, ""); // A name in backticks may hold a dot.
  if (candidates.empty() && path.find('.') != std::string_view::npos) collect(path.substr(path.rfind('.') + 1), path);

  for (; block && candidates.size() > 1; block = states[block].parent) {
    const std::string whole = path_from(block);
    std::vector<StateId> inside;
    for (const StateId candidate : candidates) {
      if (states[candidate].path == whole) return {candidate};
      if (within(candidate, block)) inside.push_back(candidate);
    }
    if (!inside.empty()) return inside;
  }
  return candidates;
}

std::string System::incompleteness(PartId whole) const {
  for (const PartId part : parts.ids())
    if (!component_of(part).incomplete.empty() && lies_in(part, whole))
      return "`" + parts[part].name + "` may do more than the model says: " + component_of(part).incomplete;
  return {};
}

} // namespace archec::sys

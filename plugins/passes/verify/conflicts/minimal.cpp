// Junker's QuickXplain: it halves the set, and so asks few questions where the answer is small.
#include "minimal.hpp"

namespace archec::verify::conflicts {
namespace {

using Test = std::function<bool(const Requirements&)>;

Requirements united(Requirements a, const Requirements& b) {
  a.insert(a.end(), b.begin(), b.end());
  std::ranges::sort(a);
  return a;
}

/// What it takes of `rest`, which need not be sorted, to fail together with `kept`.
Requirements needed(const Requirements& kept, const Requirements& rest, bool kept_may_do, const Test& fails) {
  if (kept_may_do && fails(kept)) return {};
  if (rest.size() == 1) return rest;
  const auto middle = rest.begin() + std::ssize(rest) / 2;
  const Requirements front(rest.begin(), middle);
  const Requirements of_back = needed(united(kept, front), {middle, rest.end()}, true, fails);
  return united(needed(united(kept, of_back), front, !of_back.empty(), fails), of_back);
}

} // namespace

Requirements minimal_in(const Requirements& whole, const Test& fails) {
  return needed({}, in_close_order(whole), false, fails);
}

} // namespace archec::verify::conflicts

#include "search/retrace.hpp"

namespace archec::verify {

void Retracer::expand(ConstRow from) {
  next_.clear();
  from != nullptr ? expander_.expand(from, next_) : expander_.start(next_);
}

void Retracer::go(ConstRow from, ConstRow to) {
  expand(from);
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < next_.arcs.size(); ++i) {
    const Marks marks = next_.arcs[i].marks;
    if ((marks & (mark::nowhere | mark::breaks)) == 0 && are_equal(next_.row(i), to, next_.width) &&
        (!best || (marks & mark::free) != 0))
      best = i;
  }
  path_.deeds.push_back(next_.deeds[best.value()]);
}

void Retracer::go_by(ConstRow from, std::size_t position) {
  expand(from);
  path_.deeds.push_back(next_.deeds.at(position));
}

void Retracer::go_to(const Graph& graph, StateId id) {
  std::vector<ConstRow> rows;
  for (; id != none; id = graph.parents[id]) rows.push_back(graph.states[id]);
  for (ConstRow from = nullptr; !rows.empty(); rows.pop_back()) go(std::exchange(from, rows.back()), rows.back());
}

void Retracer::follow(const Graph& graph, const Route& route) {
  go_to(graph, route.to);
  if (!route.loop.empty()) path_.loop = path_.deeds.size();
  for (const Route::Leg& leg : route.loop) go_by(graph.states[leg.from], leg.edge);
}

} // namespace archec::verify

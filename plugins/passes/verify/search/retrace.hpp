// A search keeps only states. What led from one to the next is found by expanding it again.
#pragma once

#include "search/expander.hpp"

namespace archec::verify {

class Retracer {
public:
  explicit Retracer(const Space& space)
      : expander_(space, no_limits_), next_{.width = space.width(), .keeps_deeds = true} {}

  /// The path goes on by the cheapest move from one to the other. A null `from` stands before the start.
  void go(ConstRow from, ConstRow to);
  /// The same, by the move that comes at this position among its successors.
  void go_by(ConstRow from, std::size_t position);
  void go_to(const Graph& graph, StateId id);
  void follow(const Graph& graph, const Route& route);

  Path take() { return std::move(path_); }

private:
  void expand(ConstRow from);

  Limits no_limits_;
  Expander expander_;
  Successors next_;
  Path path_;
};

} // namespace archec::verify

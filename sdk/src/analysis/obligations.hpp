#pragma once

#include "analysis/promises.hpp"

namespace archec::sys {

/// One clause that relies on what a flow brings, held against the clauses along that flow.
struct Obligation {
  ClauseAt demand;
  LinkEnd origin;
  LinkId link;
  Judgement judgement;
};

/// Seen from inside a composite, its clauses change sides: the parts there can count on what it assumes, and must live
/// up to what it guarantees.
std::vector<Obligation> obligations_of(const System& system);

} // namespace archec::sys

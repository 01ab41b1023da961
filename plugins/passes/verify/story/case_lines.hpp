#pragma once

#include "story/as_case.hpp"

namespace archec::verify {

/// Whether a case has to say that the move is made.
inline bool is_stimulus(const Move& move) { return move.kind >= Move::Kind::Attempt && move.kind <= Move::Kind::Fault; }

/// Whether steps that were due came before this entry in its instant, since the last stimulus.
bool follows_due_steps(const Stage& stage, const Chronicle& chronicle, std::size_t entry);

/// What stands inside the case. Nothing if it has a fault that no case can inject.
std::optional<std::vector<std::string>> case_lines(const Accusation& accusation);

} // namespace archec::verify

// Holding one clause against the clauses that should imply it.
#pragma once

#include "analysis/flows.hpp"

#include <archec/contract.hpp>

namespace archec::sys {

/// A clause of a part's contract, as far as it speaks of the port at one end of a link.
struct ClauseAt {
  LinkEnd end;
  const Clause* clause = nullptr;

  bool operator==(const ClauseAt&) const = default;
  /// Whether it awaits some message, where others speak of every one.
  bool is_timed() const { return clause->within || clause->eventually; }
};

/// A term of such a clause, for one field of one message.
struct TermAt {
  ClauseAt of;
  const Term* term = nullptr;
  const PortField* field = nullptr;
};

std::vector<TermAt> terms_of(const ClauseAt& clause);
/// Whether a term of a guarantee has any bearing on a term of an assumption.
bool bears_on(const TermAt& promise, const TermAt& demand);

struct Judgement {
  using Standing = archec::Obligation::Standing;

  Standing standing = Standing::Met;
  std::string reason;
  std::vector<ClauseAt> quoted;

  void quote(const ClauseAt& clause) {
    if (std::ranges::count(quoted, clause) == 0) quoted.push_back(clause);
  }
  /// Met is better than unknown, which is better than unmet.
  bool is_worse_than(const Judgement& other) const { return standing > other.standing; }
  void take_if_worse(Judgement other) {
    if (other.is_worse_than(*this)) *this = std::move(other);
  }
};

/// Whether a message that satisfies all of `promises` satisfies `demand`.
Judgement judge_values(const System& system, const TermAt& demand, const std::vector<TermAt>& promises);

/// Whether the messages that a timed clause awaits come in time by this flow. `promises` are those along the flow.
Judgement judge_responses(const System& system, const Flows& flows, const ClauseAt& demand, const Flow& flow,
                          const std::vector<TermAt>& promises);

} // namespace archec::sys

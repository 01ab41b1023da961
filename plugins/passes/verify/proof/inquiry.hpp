// The searches for one question, on one tick: from rough to exact, and from a sample of the inputs to all of them.
#pragma once

#include "proof/prover.hpp"
#include "search/space.hpp"

namespace archec::verify {

/// What it may cost to improve on an answer that is known: to find a shorter counterexample, say.
inline constexpr std::size_t states_to_spare = 200'000;

class Inquiry {
public:
  struct Brief {
    const Flows& flows;
    const Question& question;
    const Modes& modes;
    const Settings& settings;
    Limits limits;
    Nanoseconds tick;
    Crew& crew;
    Effort& effort;
  };

  explicit Inquiry(const Brief& brief);

  /// Throws Unprovable.
  Outcome settle();
  /// Within the limits' steps. It holds if no run that short breaks it.
  Outcome settle_nearby();

private:
  struct Attempt {
    const Slice* slice = nullptr;
    Rigour rigour = Rigour::Rough;
    Report report;
    std::set<std::string> sampled;
  };

  const Slice& slice(Rigour rigour);
  Attempt attempt(Rigour rigour, const Limits& limits, bool reduces);
  Report search(const Slice& slice, const Menus& menus, Rigour rigour, const Limits& limits, bool reduces);
  Report search(const Space& space, const Limits& limits);

  Outcome with_real_signs(Outcome rough);
  Outcome about(const Attempt& attempt) const;
  Outcome unbroken(const Attempt& attempt) const;
  /// Open, if the simulator does not bear it out.
  Outcome confirmed(const Attempt& attempt) const;
  Outcome shortened(const Attempt& attempt, Outcome known);
  bool is_shortest(const Attempt& attempt) const;
  bool has_no_shorter_run(const Attempt& rough, const Limits& limits);

  Brief brief_;
  const Stage& stage_;
  const Question& question_;
  Sizing sizing_;
  std::array<std::optional<Slice>, 2> slices_;
};

} // namespace archec::verify

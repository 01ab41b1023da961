// Meets the requirements round by round, and goes back when one cannot be met.
#pragma once

#include "fit.hpp"

namespace archec::compose {

struct Round {
  const Demand* demand = nullptr;
  std::optional<std::size_t> part; ///< The one that meets it; nothing if it failed, or does not apply.
  bool adds_part = false;
  std::vector<std::string> rejections; ///< "`Acu`: why not", perhaps in lines, for each candidate tried before.
  /// The components that lack something that it names, and so were no candidates, by what that is.
  std::map<std::string, std::vector<std::string>> strangers;
};

struct Attempt {
  Draft draft;
  std::vector<Round> rounds;
  std::vector<Need> needs;
};

struct Outcome {
  Attempt attempt; ///< The system, or else the one that came furthest: its last round is that which failed.
  bool is_found = false;
  bool is_settled = true; ///< Otherwise time ran out, or some assembly was too large to judge.
  bool is_out_of_time = false;
  std::vector<Result> proofs; ///< On the whole system, of every formal requirement whose parts it has.
  std::size_t assemblies = 0; ///< How many were tried.
};

Outcome search(const Bench& bench, const sys::System& library, std::span<const Demand> demands, const Draft& empty,
               bool may_adapt);

} // namespace archec::compose

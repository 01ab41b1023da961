// Loads a draft beside the library, and has the model checker judge it. What is tried is the text that is written.
#pragma once

#include "draft.hpp"

#include "extension/pass.hpp"
#include "verify/timeout.hpp"

namespace archec::compose {

inline constexpr const char* pass_name = "compose";
inline constexpr const char* file_name = "composed.arche";

/// The search has run out of time.
struct OutOfTime : std::exception {};

/// A draft as a model, and what reading that found.
struct Loaded {
  std::string first_error() const;

  std::unique_ptr<Sources> sources = std::make_unique<Sources>();
  std::unique_ptr<Workspace> workspace;
  Findings findings;
  const sys::System* system = nullptr; ///< Null if it has errors.
};

class Bench {
public:
  /// Throws Unusable if the run has no `verify`.
  explicit Bench(Step& step);

  /// The model with no system, and with nothing that needs one. Its requirements claim nothing.
  Loaded library() const;
  /// The same with the draft, and with what these requirements claim.
  Loaded load(const Draft& draft, std::span<const Demand* const> claims = {}) const;
  /// All of the model, as a user loads it with the draft's file.
  Loaded load_whole(const Draft& draft) const;

  /// A result for each, in order. Both throw OutOfTime.
  std::vector<Result> prove(const Draft& draft, std::span<const Demand* const> claims) const;
  void check_time() const;

private:
  template <class Edit>
  Loaded load_edited(const Draft* draft, const Edit& edit) const;

  Step& step_;
  const Listing& checker_;
  verify::Clock::time_point deadline_;
};

/// Throws Unusable if the run has none.
const Listing& checker_in(const Catalogue& plugins);

} // namespace archec::compose

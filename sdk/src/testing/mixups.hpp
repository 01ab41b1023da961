// `M.x` is the field as last sent, past any fault. Beside `q receives M` or `p sends M` it reads as if it were of that
// very message, and mostly it is. This finds the steps at which it was not.
#pragma once

#include "simulation/simulation.hpp"

#include <set>

namespace archec::test {

using Verified = std::span<const sys::Check* const>;

struct Mixup {
  Nanoseconds at = 0;
  std::uint64_t move = 0;
  std::string account; ///< "at 2ms, q received M with x = -1, while `M.x` was 1, as last sent"
  std::string mend;

  std::string doubt() const { return account + ". So that message went unjudged; " + mend; }
};

class Mixups final : private judge::PassageListener {
public:
  /// For the case's expectations and the checks that it verifies. Before the run starts.
  Mixups(const sys::Case& test, Verified verified, simulation::Simulation& run);

  /// At each observation.
  void observe();
  std::optional<Mixup> latest_in(const sys::Formula& formula) const { return latest_of(pairs_in(formula)); }
  std::optional<Mixup> latest_in(const sys::Check& check) const { return latest_of(pairs_in(check)); }

private:
  /// A part's send or receipt, and a field that is read beside it.
  using Pair = std::pair<sys::ObservableId, sys::FieldId>;
  using Pairs = std::set<Pair>;
  struct Values {
    judge::KeptValue storage;
    std::span<const Value> values;

    void keep(std::span<const Value> given) { values = storage.keep_all(given); }
  };
  struct Followed {
    Values passed; ///< For the coming observation, or none.
    // Of the latest mixup, if any:
    Values own_and_read;
    Nanoseconds at = 0;
    std::uint64_t move = 0;
  };

  void follow(const Pairs& pairs);
  Pairs pairs_in(const sys::Check& check) const;
  Pairs pairs_in(const sys::Formula& formula) const;
  Pairs pairs_among(std::span<const sys::ObservableId> reads) const;
  std::optional<Mixup> latest_of(const Pairs& pairs) const;
  Mixup in_words(const Pair& pair, const Followed& followed) const;
  bool wants_fields(sys::MessageId message) const override { return published_.contains(message); }
  void hears(judge::Telling what, const sys::Passage& passage) override;
  void compare(const Pair& pair, Followed& followed);

  simulation::Simulation& run_;
  const sys::System& system_;
  std::map<Pair, Followed> followed_;
  std::map<sys::MessageId, Values> published_;
};

} // namespace archec::test

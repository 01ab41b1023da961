// What a run still owes to a formula that looks ahead.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace archec::monitor {

/// A choice of ways to pay. A way has a number for each of the formula's terms, which says how strongly it is owed:
/// a greater one implies a lesser. So two ways are both paid by their greatest numbers, and a way that is nowhere less
/// than another adds nothing to the choice. That keeps a debt small however long the run is.
class Debt {
public:
  using Strength = std::int64_t;
  using Way = std::span<const Strength>;
  static constexpr Strength not_owed = std::numeric_limits<Strength>::min();

  /// These keep the storage.
  void set_unpayable(std::size_t terms);
  void set_paid(std::size_t terms);
  void set_owing(std::size_t terms, std::size_t term, Strength strength);
  /// This or the other.
  void add_ways_of(const Debt& other);
  /// This and the other. `scratch` is overwritten.
  void also_owe(const Debt& other, Debt& scratch);
  /// In each way that owes the term.
  void add_strength(std::size_t term, Strength more);

  std::size_t ways() const { return strengths_.size() / terms_; }
  Way way(std::size_t i) const { return Way(strengths_).subspan(i * terms_, terms_); }
  bool is_unpayable() const { return strengths_.empty(); }
  bool is_paid() const;

  bool operator==(const Debt& other) const;

private:
  /// Drops the last way if another makes it needless, or else those that it makes needless.
  void absorb_last();

  std::size_t terms_ = 1;
  std::vector<Strength> strengths_;
};

} // namespace archec::monitor

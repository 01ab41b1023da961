#include "search/bitstate.hpp"

#include "base/split_mix.hpp"
#include "search/retrace.hpp"

namespace archec::verify {
namespace {

class Sieve {
public:
  explicit Sieve(std::size_t bytes) : mask_(std::bit_floor(std::max<std::size_t>(bytes, 64)) * 8 - 1) {
    bits_.append((mask_ + 1) / 64);
  }

  /// Whether it seems new.
  bool add(std::uint64_t hash) {
    SplitMix positions(hash);
    bool is_new = false;
    for (int i = 0; i < 3; ++i) {
      const std::uint64_t position = positions() & mask_;
      const std::uint64_t bit = std::uint64_t{1} << (position % 64);
      is_new = is_new || (bits_[position / 64] & bit) == 0;
      bits_[position / 64] |= bit;
    }
    return is_new;
  }

private:
  std::uint64_t mask_;
  Slab<std::uint64_t> bits_;
};

class Dive {
public:
  Dive(const Space& space, const Limits& limits)
      : space_(space), limits_(limits), width_(space.width()), expander_(space, limits), next_{.width = width_},
        sieve_(std::min<std::size_t>(limits.bytes / 2, 1U << 30U)),
        most_stacked_(limits.bytes / 8 / (width_ * sizeof(Word) + sizeof(std::size_t))) {}

  Report run() {
    try {
      expander_.start(next_);
      for (stack_successors(); !report_.is_broken && !depths_.empty(); stack_successors()) expand_top();
    } catch (const Halt& halt) {
      report_.limit = halt.limit;
    }
    report_.signs = expander_.signs();
    return report_;
  }

private:
  void expand_top() {
    way_.resize(depths_.back() * width_);
    way_.insert(way_.end(), stack_.end() - static_cast<std::ptrdiff_t>(width_), stack_.end());
    stack_.resize(stack_.size() - width_);
    depths_.pop_back();
    next_.clear();
    expander_.expand(&way_[way_.size() - width_], next_);
    if (++report_.states % 1024 == 0 && Clock::now() > limits_.deadline) throw Halt{Limit::Time};
  }

  /// In a drawn order, or the search would go on making the first move for as long as it can.
  void stack_successors() {
    const std::size_t count = next_.arcs.size();
    const std::size_t depth = way_.size() / width_;
    report_.transitions += count;
    for (std::size_t i = 0, first = dice_(); i < count; ++i) {
      const std::size_t position = (first / 2 + i) % count;
      if ((next_.arcs[position].marks & mark::breaks) != 0) return retrace(position);
      if ((next_.arcs[position].marks & mark::nowhere) != 0) continue;
      if (std::max(depth, depths_.size()) >= most_stacked_) {
        report_.limit = Limit::Memory;
      } else if (sieve_.add(hash_of(next_.row(position), width_))) {
        stack_.insert(stack_.end(), next_.row(position), next_.row(position) + width_);
        depths_.push_back(depth);
      }
    }
  }

  void retrace(std::size_t position) {
    Retracer retracer(space_);
    ConstRow from = nullptr;
    for (std::size_t at = 0; at < way_.size(); at += width_) retracer.go(std::exchange(from, &way_[at]), &way_[at]);
    retracer.go_by(from, position);
    report_.is_broken = true;
    report_.path = retracer.take();
  }

  const Space& space_;
  const Limits& limits_;
  std::size_t width_;
  Expander expander_;
  Successors next_;
  Sieve sieve_;
  std::size_t most_stacked_;
  SplitMix dice_{1};
  std::vector<std::uint64_t> stack_; ///< The rows that wait to be expanded.
  std::vector<std::size_t> depths_;  ///< Of each.
  std::vector<std::uint64_t> way_;   ///< The rows from the start to the one last expanded.
  Report report_;
};

} // namespace

Report search_by_bits(const Space& space, const Limits& limits) { return Dive(space, limits).run(); }

} // namespace archec::verify

#include "meaning/brackets.hpp"

#include <fmt/core.h>

namespace archec::meaning {
namespace {

using Kind = sys::Formula::Kind;
using NodeId = Reading::NodeId;

class Finder {
public:
  Finder(const Reading& reading, const Run& run, Nanoseconds end) : reading_(reading), run_(run), end_(end) {}

  void add(const Reading::Statement& statement, std::size_t at) {
    if (statement.trigger) add(*statement.trigger, at);
    add(statement.claim, at);
  }

  /// The claim that waits longest. With none that waits, the first trigger, or else the end, from where all the past
  /// can be seen.
  std::optional<std::size_t> most_telling(const Reading::Statement& statement) const {
    std::optional<std::size_t> best;
    Nanoseconds longest = -1;
    for (std::size_t at = 0; at < reading_.moments().size() && time(at) <= end_; ++at) {
      if (!reading_.is_claimed(statement, at) || !holds(statement.claim, at)) continue;
      const Nanoseconds wait = longest_wait(statement.claim, at);
      const bool looks_only_back = !statement.trigger && !reading_.node(statement.claim).has_future;
      if (wait > longest || looks_only_back) std::tie(best, longest) = std::pair(at, wait);
    }
    return best;
  }

  std::vector<Bracket> take() { return std::move(brackets_); }

private:
  Nanoseconds time(std::size_t at) const { return reading_.moments()[at].time; }
  bool holds(NodeId id, std::size_t at) const { return reading_.truth(id, at) == Truth::True; }

  Nanoseconds longest_wait(NodeId id, std::size_t at) const {
    const Reading::Node& node = reading_.node(id);
    if (!node.has_future) return 0;
    if (node.kind == Kind::Until) return holds(id, at) ? std::min(time(settled_at(node, at)), end_) - time(at) : 0;
    return std::max(longest_wait(node.left, at), longest_wait(node.right, at));
  }

  /// Where an `until` finds what it waits for, or a `release` what it forbids; `at` if it does not.
  std::size_t settled_at(const Reading::Node& node, std::size_t at) const {
    const Nanoseconds deadline = monitor::after(time(at), node.formula->bound.value_or(monitor::never));
    for (std::size_t later = at; later < reading_.moments().size() && time(later) <= deadline; ++later)
      if (holds(node.right, later) == (node.kind == Kind::Until)) return later;
    return at;
  }

  void add(NodeId id, std::size_t at) {
    const Reading::Node& node = reading_.node(id);
    if (const std::optional<Nanoseconds> length = duration_of(*node.formula)) {
      if (const std::optional<Nanoseconds> from = start_of(node, at); from && *length >= 0)
        keep({*from, *from + *length, label_of(node.kind, *length)});
    } else if (node.kind == Kind::Until && !holds(id, at) && waits_for_ever(node, at)) {
      keep({time(at), std::nullopt, "awaited for ever"});
    }
    if (node.formula->operands.empty()) return;
    add(node.left, node.kind == Kind::Next ? reading_.next_step(at) : at);
    if (node.right == node.left) return;
    const std::size_t then = node.formula->looks_ahead() ? settled_at(node, at) : at;
    if (node.kind != Kind::Until || holds(node.right, then)) add(node.right, then);
  }

  bool waits_for_ever(const Reading::Node& node, std::size_t at) const {
    while (at < reading_.moments().size() && holds(node.left, at)) ++at;
    return at == reading_.moments().size();
  }

  std::optional<Nanoseconds> start_of(const Reading::Node& node, std::size_t at) const {
    const sys::Expr& expr = node.formula->expr;
    switch (node.kind) {
    case Kind::Atom: return sending(atom_read_by(expr.operands[0]), at, 1);
    case Kind::Elapsed: return expr.op == sys::Op::Observed ? sending(atom_read_by(expr), at, 0).value_or(0) : 0;
    case Kind::For:
    case Kind::Once: return latest_stretch(node, at);
    default: return time(at);
    }
  }

  /// A `for` counts from when its operand came to hold, and a `once` from when it last did.
  std::optional<Nanoseconds> latest_stretch(const Reading::Node& node, std::size_t at) const {
    std::size_t last = at;
    while (!holds(node.left, last))
      if (last-- == 0) return std::nullopt;
    if (node.kind == Kind::Once) return time(node.steady_operand ? std::min(last + 1, at) : last);
    while (last > 0 && holds(node.left, last - 1)) --last;
    return time(last);
  }

  /// When the event last happened by then, leaving out the latest `skipped`. A new one ends the age that is of
  /// interest.
  std::optional<Nanoseconds> sending(std::size_t atom, std::size_t at, std::size_t skipped) const {
    std::vector<Nanoseconds> times;
    for (const Run::Step& step : run_.steps)
      if ((step.holding & only(atom)) != 0 && step.time <= time(at)) times.push_back(step.time);
    if (skipped == 0 && times.size() > 1 && times.back() == end_) ++skipped;
    return times.size() > skipped ? std::optional(times[times.size() - 1 - skipped]) : std::nullopt;
  }

  static std::string label_of(Kind kind, Nanoseconds length) {
    if (length == 0) return "that instant";
    const std::string_view word = kind == Kind::Until                          ? "within "
                                  : kind == Kind::Release || kind == Kind::For ? "for "
                                                                               : "";
    return fmt::format("{}{}", word, format_duration(length));
  }

  void keep(Bracket bracket) {
    constexpr std::size_t most = 6;
    if (bracket.from <= end_ && brackets_.size() < most && std::ranges::count(brackets_, bracket) == 0)
      brackets_.push_back(std::move(bracket));
  }

  const Reading& reading_;
  const Run& run_;
  Nanoseconds end_;
  std::vector<Bracket> brackets_;
};

} // namespace

std::vector<Bracket> brackets_of(Reading& reading, const Run& run, Nanoseconds end) {
  reading.read(run);
  Finder finder(reading, run, end);
  for (const Reading::Statement& statement : reading.statements()) {
    if (const std::optional<std::size_t> at = reading.first_broken(statement)) {
      finder.add(statement, *at);
      return finder.take();
    }
  }
  for (const Reading::Statement& statement : reading.statements())
    if (const std::optional<std::size_t> at = finder.most_telling(statement)) finder.add(statement, *at);
  return finder.take();
}

} // namespace archec::meaning

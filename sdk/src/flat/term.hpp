// The expressions of a Net. Each is a scalar, changes nothing and cannot fail: where the model meets a run-time error,
// its result is spelled out. Terms share their operands, and are folded as they are made.
#pragma once

#include "system/expr.hpp"

#include <functional>
#include <memory>

namespace archec::flat {

enum class Sort : std::uint8_t { Bool, Integer, Real };

struct Node;

class Term {
public:
  Term() = default;
  explicit Term(Node node);

  const Node* operator->() const { return node_.get(); }
  const Node& operator*() const { return *node_; }
  /// Otherwise it is none.
  bool exists() const { return node_ != nullptr; }
  bool is_constant() const;
  /// Whether it is that constant.
  bool is(bool truth) const;
  /// Whether they are worked out in the same way.
  bool operator==(const Term& other) const;

private:
  std::shared_ptr<const Node> node_;
};

struct Node {
  // clang-format off
  /// The comments give each node's operands, and what its `index` counts.
  enum class Kind : std::uint8_t {
    Constant,  ///< value
    Cell,      ///< [position], which lies inside the array; index: a cell
    /// As `op` says, from ToReal to Choice, less Length. Its operands are all reals, all integers or, for the
    /// connectives and for `==` and `!=`, all booleans. A divisor is not 0, and a shift is by 0..63, wherever the result
    /// is used. `mod` takes the sign of the divisor. A result beyond 64 bits is the nearest that is not.
    Operation,
    Overflows, ///< as for `op` on integers; whether its exact result is beyond 64 bits
    Single,    ///< a real; the nearest f32, which is finite if that is
    Truncate,  ///< a real; toward zero, held to all that an i64 or a u64 can be. NaN gives 0.

    // Until time is counted. index: a timer or a queue
    Running,  ///< It has been started, and not stopped since.
    Due,      ///< It runs, and its time is up.
    Length,   ///< How many messages are on the link.
    Arriving, ///< [what its gap must be]; the oldest message is due, and is of the cargo that `value` numbers

    Picked,  ///< Only in an Effect. index: one of its picks
    Unknown, ///< Only in an Effect: what a loop leaves. index: tells one from another
  };
  // clang-format on

  Kind kind = Kind::Constant;
  sys::Op op = sys::Op::Constant;
  Sort sort = Sort::Integer;
  std::uint32_t index = 0;
  Value value;
  /// All that it can give where it stands, other than NaN. Only an unsigned one may pass the greatest i64.
  Range range;
  std::vector<Term> operands;
  std::size_t size = 1; ///< Written out as a tree. It stops growing at a billion.
  std::size_t hash = 0;

  bool is(sys::Op wanted) const { return kind == Kind::Operation && op == wanted; }
};

inline bool Term::is_constant() const { return node_->kind == Node::Kind::Constant; }
inline bool Term::is(bool truth) const { return is_constant() && node_->value.is_true() == truth; }

Term constant(const Value& value, Sort sort);
Term truth(bool value);
Term number(std::int64_t value);
Term real(double value);
/// One of the kinds from Running on, or a Cell.
Term leaf(Node::Kind kind, std::uint32_t index, Sort sort, Range range, std::vector<Term> operands = {});
Term is_running(std::uint32_t timer);
Term is_due(std::uint32_t timer);
Term is_arriving(std::uint32_t queue, std::size_t cargo, std::vector<Term> waited = {});

Term operator!(const Term& condition);
Term operator&(const Term& left, const Term& right);
Term operator|(const Term& left, const Term& right);
Term choice(const Term& condition, const Term& then, const Term& otherwise);
/// An operand of another sort than the operator wants is converted, but an integer is compared with a real exactly.
Term operation(sys::Op op, const Term& operand);
Term operation(sys::Op op, const Term& left, const Term& right);
Term overflows(sys::Op op, std::vector<Term> operands);
/// A Single or a Truncate.
Term conversion(Node::Kind kind, const Term& operand);

Term equals(const Term& left, const Term& right);
Term equals(const Term& left, std::int64_t right);
Term plus(const Term& left, std::int64_t right);
Term is_inside(const Term& value, const Range& range);
Term is_inside(const Term& value, std::span<const Range> ranges);
Term clamped(const Term& value, const Range& range);
/// A boolean is 0 or 1, and a number is true unless it is 0. No real is made an integer.
Term as_sort(const Term& value, Sort sort);

/// The same node on other operands, folded anew. Not for a Cell.
Term rebuilt(const Term& term, const std::vector<Term>& operands);

/// Rebuilds terms from their leaves up. What they share is rebuilt once.
class Substitution {
public:
  /// Is given each node with its new operands. Gives what is to stand for it, or else no term.
  using Replace = std::function<Term(const Term&, const std::vector<Term>&)>;

  explicit Substitution(Replace replace) : replace_(std::move(replace)) {}
  Term operator()(const Term& term);

private:
  Replace replace_;
  std::unordered_map<const Node*, std::pair<Term, Term>> done_; ///< With the node, which must stay where it is.
};

/// Whether `test` holds for the term or for any inside it. Each shared one is tried once.
bool contains(const Term& term, const std::function<bool(const Node&)>& test);

void for_each_node(const Term& term, const std::function<void(const Node&)>& visit);

inline constexpr std::int64_t most_counted = std::numeric_limits<std::int64_t>::max();
inline Range between(std::int64_t low, std::int64_t high) { return {Value::integer(low), Value::integer(high)}; }
inline Range hull(const Range& a, const Range& b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }
/// They are in order, and there is at least one.
inline Range hull(std::span<const Range> ranges) { return {ranges.front().low, ranges.back().high}; }
inline bool covers(const Range& outer, const Range& inner) {
  return outer.low <= inner.low && inner.high <= outer.high;
}
/// Of integers; `most_counted` if there are more.
std::int64_t values_in(std::span<const Range> ranges);

} // namespace archec::flat

#include "bdd.hpp"

#include "beyond.hpp"

#include <algorithm>
#include <bit>
#include <ranges>
#include <unordered_set>
#include <utility>

namespace archec::verify::conflicts {
namespace {

constexpr std::size_t first_room = 512;
constexpr std::size_t most_nodes = std::size_t{1} << 23U; // About 300 MB, with the tables.
/// Above every edge. With a set of owners added it marks a memo of `exists`, and with none, one of `both`.
constexpr Bdd::Edge operation = 0xFFFF'FF80;

std::size_t slot(std::uint64_t a, std::uint64_t b, std::uint64_t c, std::size_t slots) {
  const std::uint64_t mixed = a * 0x9E37'79B9'7F4A'7C15U + b * 0xC2B2'AE3D'27D4'EB4FU + c * 0x1656'67B1'9E37'79F9U;
  return (mixed >> 32U) & (slots - 1);
}

[[noreturn]] void give_up() { throw Beyond::limit("the game is too large to solve"); }

} // namespace

void Allowance::spend(std::int64_t steps) {
  left -= steps;
  if (left < 0) give_up();
}

Bdd Bdd::operator&(Bdd other) const {
  if (never() || other.always()) return *this;
  if (always() || other.never()) return other;
  return {store_, store_->both(edge_, other.edge_)};
}

Diagrams::Diagrams(Allowance& allowance)
    : allowance_(allowance), nodes_{{~Bit{0}, Bdd::yes, Bdd::yes, 0}}, buckets_(first_room), memos_(first_room) {
  allowance_.spend(first_room);
}

Bit Diagrams::new_bit(Owner owner) {
  const Bit rank = owner == Owner::Future ? 2 : owner == Owner::Timetable ? 1 : 0;
  return rank << 30U | bits_++ << 3U | static_cast<Bit>(owner);
}

Diagrams::Branches Diagrams::branches(Edge edge, Bit bit) const {
  const Node& node = nodes_[edge >> 1U];
  if (node.bit != bit) return {edge, edge};
  return {node.low ^ (edge & 1U), node.high ^ (edge & 1U)};
}

Bdd::Edge Diagrams::node(Bit bit, Edge low, Edge high) {
  if (low == high) return low;
  if ((high & 1U) != 0) return node(bit, low ^ 1U, high ^ 1U) ^ 1U;
  std::uint32_t& bucket = buckets_[slot(bit, low, high, buckets_.size())];
  for (std::uint32_t at = bucket; at != 0; at = nodes_[at].next_in_bucket)
    if (nodes_[at].bit == bit && nodes_[at].low == low && nodes_[at].high == high) return at << 1U;
  const auto added = static_cast<std::uint32_t>(nodes_.size());
  nodes_.push_back({bit, low, high, bucket});
  bucket = added;
  if (nodes_.size() >= buckets_.size()) grow();
  return added << 1U;
}

void Diagrams::grow() {
  if (nodes_.size() >= most_nodes) give_up();
  buckets_.assign(4 * buckets_.size(), 0);
  for (std::uint32_t at = 1; at < nodes_.size(); ++at) {
    Node& node = nodes_[at];
    node.next_in_bucket = std::exchange(buckets_[slot(node.bit, node.low, node.high, buckets_.size())], at);
  }
  std::vector<Memo> memos(buckets_.size());
  for (const Memo& memo : memos_) memos[slot(memo.a, memo.b, memo.c, memos.size())] = memo;
  memos_ = std::move(memos);
}

template <class Compute>
Bdd::Edge Diagrams::remembered(Edge a, Edge b, Edge c, const Compute& compute) {
  if (const Memo& memo = memos_[slot(a, b, c, memos_.size())]; memo.a == a && memo.b == b && memo.c == c)
    return memo.result;
  allowance_.spend(1);
  const Edge result = compute();
  memos_[slot(a, b, c, memos_.size())] = {a, b, c, result};
  return result;
}

Bdd::Edge Diagrams::both(Edge a, Edge b) {
  if (a > b) std::swap(a, b);
  if (a == Bdd::yes || a == b) return b;
  if (a == Bdd::no || a == (b ^ 1U)) return Bdd::no;
  return remembered(a, b, operation, [&] {
    const Bit bit = std::min(top(a), top(b));
    const Branches x = branches(a, bit);
    const Branches y = branches(b, bit);
    const Edge low = both(x.low, y.low);
    return node(bit, low, both(x.high, y.high));
  });
}

Bdd::Edge Diagrams::choose(Edge condition, Edge then, Edge otherwise) {
  if (condition == Bdd::yes || then == otherwise) return then;
  if (condition == Bdd::no) return otherwise;
  if (otherwise == Bdd::no) return both(condition, then);
  if (then == Bdd::no) return both(condition ^ 1U, otherwise);
  return remembered(condition, then, otherwise, [&] {
    const Bit bit = std::min({top(condition), top(then), top(otherwise)});
    const Branches c = branches(condition, bit);
    const Branches x = branches(then, bit);
    const Branches y = branches(otherwise, bit);
    const Edge low = choose(c.low, x.low, y.low);
    return node(bit, low, choose(c.high, x.high, y.high));
  });
}

Bdd Diagrams::exists(std::initializer_list<Owner> owners, Bdd a, Bdd b) {
  std::uint32_t set = 0;
  for (const Owner owner : owners) set |= 1U << static_cast<std::uint32_t>(owner);
  return {this, exists(set, a.edge_, b.edge_)};
}

Bdd::Edge Diagrams::exists(std::uint32_t owners, Edge a, Edge b) {
  if (a > b) std::swap(a, b);
  if (a == Bdd::no || a == (b ^ 1U)) return Bdd::no;
  if (b == Bdd::yes) return Bdd::yes;
  return remembered(a, b, operation | owners, [&] {
    const Bit bit = std::min(top(a), top(b));
    const Branches x = branches(a, bit);
    const Branches y = branches(b, bit);
    const Edge low = exists(owners, x.low, y.low);
    if ((owners >> static_cast<std::uint32_t>(owner_of(bit)) & 1U) == 0)
      return node(bit, low, exists(owners, x.high, y.high));
    return low == Bdd::yes ? low : both(low ^ 1U, exists(owners, x.high, y.high) ^ 1U) ^ 1U;
  });
}

Bdd Diagrams::project(Bdd function, const std::set<Bit>& onto) {
  std::unordered_map<Edge, Edge> done;
  return {this, project(function.edge_, onto, done)};
}

Bdd::Edge Diagrams::project(Edge edge, const std::set<Bit>& onto, std::unordered_map<Edge, Edge>& done) {
  if (edge <= Bdd::no) return edge;
  const Bit bit = top(edge);
  if (onto.empty() || bit > *onto.rbegin()) return Bdd::yes;
  if (const auto found = done.find(edge); found != done.end()) return found->second;
  allowance_.spend(1);
  const Branches of = branches(edge, bit);
  const Edge low = project(of.low, onto, done);
  const Edge high = project(of.high, onto, done);
  return done[edge] = onto.contains(bit) ? node(bit, low, high) : both(low ^ 1U, high ^ 1U) ^ 1U;
}

Bdd Diagrams::substitute(Bdd function, const Substitution& by) {
  std::unordered_map<Edge, Edge> done;
  return {this, substitute(function.edge_, by, done)};
}

Bdd::Edge Diagrams::substitute(Edge edge, const Substitution& by, std::unordered_map<Edge, Edge>& done) {
  if (edge <= Bdd::no) return edge;
  if ((edge & 1U) != 0) return substitute(edge ^ 1U, by, done) ^ 1U;
  if (const auto found = done.find(edge); found != done.end()) return found->second;
  const Node at = nodes_[edge >> 1U];
  const auto replaced = by.find(at.bit);
  const Edge condition = replaced != by.end() ? replaced->second.edge_ : holds(at.bit).edge_;
  const Edge low = condition == Bdd::yes ? Bdd::no : substitute(at.low, by, done);
  const Edge high = condition == Bdd::no ? Bdd::no : substitute(at.high, by, done);
  return done[edge] = choose(condition, high, low);
}

std::set<Bit> Diagrams::support(Bdd function) const {
  std::set<Bit> bits;
  std::unordered_set<std::uint32_t> seen{0};
  for (std::vector<Edge> open{function.edge_}; !open.empty();) {
    const std::uint32_t at = open.back() >> 1U;
    open.pop_back();
    if (!seen.insert(at).second) continue;
    bits.insert(nodes_[at].bit);
    open.insert(open.end(), {nodes_[at].low, nodes_[at].high});
  }
  return bits;
}

std::vector<Diagrams::Remainder> Diagrams::remainders(Bdd function) {
  std::unordered_map<Edge, Remainders> done;
  std::vector<Remainder> all;
  for (const auto& [rest, where] : remainders(function.edge_, done)) all.push_back({{this, where}, {this, rest}});
  return all;
}

const Diagrams::Remainders& Diagrams::remainders(Edge edge, std::unordered_map<Edge, Remainders>& done) {
  if (const auto found = done.find(edge); found != done.end()) return found->second;
  const Bit bit = top(edge);
  if (edge <= Bdd::no || owner_of(bit) == Owner::Future) return done[edge] = {{edge, Bdd::yes}};
  const Branches of = branches(edge, bit);
  const Remainders& low = remainders(of.low, done);
  const Remainders& high = remainders(of.high, done);
  allowance_.spend(std::ssize(low) + std::ssize(high));
  Remainders all;
  for (const auto& [rest, where] : low) all[rest] = node(bit, where, high.contains(rest) ? high.at(rest) : Bdd::no);
  for (const auto& [rest, where] : high)
    if (!low.contains(rest)) all[rest] = node(bit, Bdd::no, where);
  return done[edge] = std::move(all);
}

Digit::Digit(Diagrams& diagrams, Owner owner, std::size_t values) : bits(std::bit_width(values - 1)) {
  for (Bit& bit : bits | std::views::reverse) bit = diagrams.new_bit(owner);
  Bdd spare(true);
  for (std::size_t value = 0; value + 1 < values; ++value) {
    Bdd code(true);
    for (std::size_t i = 0; i < bits.size(); ++i)
      code &= (value >> i & 1U) != 0 ? diagrams.holds(bits[i]) : ~diagrams.holds(bits[i]);
    is.push_back(code);
    spare &= ~code;
  }
  is.push_back(spare);
}

} // namespace archec::verify::conflicts

// Binary decision diagrams: sets of moves and positions, held without listing them.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

namespace archec::verify::conflicts {

/// Who sets a bit.
enum class Owner : std::uint8_t {
  Environment,
  Implementation,
  Rival,     ///< Against the implementation too, but moves after it.
  Memory,    ///< The ticks so far.
  Search,    ///< Whether a requirement is in the game at all.
  Timetable, ///< A slot of one. These bits are tested after those above.
  Future,    ///< The ticks to come. These bits are tested after all others.
};

/// A variable of the diagrams. Lower ones are tested first, and the last three bits are its owner.
using Bit = std::uint32_t;
constexpr Owner owner_of(Bit bit) { return static_cast<Owner>(bit & 7U); }

/// The steps that may still be taken. Unlike a time limit, it gives the same answer on every machine.
struct Allowance {
  std::int64_t left = 0;

  /// Throws Beyond when it runs out.
  void spend(std::int64_t steps);
};

class Diagrams;

/// A boolean function of bits. Equal functions are equal values. Any operation may throw Beyond.
class Bdd {
public:
  using Edge = std::uint32_t; ///< Twice a node's number, plus one if negated.
  static constexpr Edge yes = 0;
  static constexpr Edge no = 1;

  explicit Bdd(bool truth = false) : edge_(truth ? yes : no) {}

  bool always() const { return edge_ == yes; }
  bool never() const { return edge_ == no; }
  Edge edge() const { return edge_; }
  bool operator==(const Bdd& other) const { return edge_ == other.edge_; }

  Bdd operator~() const { return {store_, edge_ ^ 1U}; }
  Bdd operator&(Bdd other) const;
  Bdd operator|(Bdd other) const { return ~(~*this & ~other); }
  Bdd& operator&=(Bdd other) { return *this = *this & other; }
  Bdd& operator|=(Bdd other) { return *this = *this | other; }
  bool meets(Bdd other) const { return !(*this & other).never(); }
  bool lies_in(Bdd other) const { return !meets(~other); }

private:
  friend class Diagrams;
  Bdd(Diagrams* store, Edge edge) : store_(store), edge_(edge) {}

  Diagrams* store_ = nullptr; ///< A constant may have none.
  Edge edge_;
};

/// Holds the nodes of one game, and frees none until that ends.
class Diagrams {
public:
  using Substitution = std::unordered_map<Bit, Bdd>;

  /// One of the functions of the future that another comes to, and where it does.
  struct Remainder {
    Bdd where;
    Bdd rest;
  };

  explicit Diagrams(Allowance& allowance);
  Diagrams(const Diagrams&) = delete;
  Diagrams& operator=(const Diagrams&) = delete;

  /// Each is tested after those made before it, so bits that belong together should be made together.
  Bit new_bit(Owner owner);
  Bdd holds(Bit bit) { return {this, node(bit, Bdd::no, Bdd::yes)}; }
  /// The bits that it depends on.
  std::set<Bit> support(Bdd function) const;
  /// Where these owners can set their bits so that both `a` and `b` hold.
  Bdd exists(std::initializer_list<Owner> owners, Bdd a, Bdd b = Bdd(true));
  /// Where the other bits can be set so that it holds.
  Bdd project(Bdd function, const std::set<Bit>& onto);
  /// With each of those bits replaced, all at once.
  Bdd substitute(Bdd function, const Substitution& by);
  /// What can be left of it, once all bits but the future's are set.
  std::vector<Remainder> remainders(Bdd function);
  Allowance& allowance() { return allowance_; }

private:
  friend class Bdd;
  using Edge = Bdd::Edge;
  /// `high` is never negated, so that each function has one form.
  struct Node {
    Bit bit;
    Edge low;
    Edge high;
    std::uint32_t next_in_bucket;
  };
  /// A result that may be asked for again. `c` is an edge, or else says which operation it was.
  struct Memo {
    Edge a = 0;
    Edge b = 0;
    Edge c = 0;
    Edge result = 0;
  };
  struct Branches {
    Edge low;
    Edge high;
  };

  Bit top(Edge edge) const { return nodes_[edge >> 1U].bit; }
  Branches branches(Edge edge, Bit bit) const;
  Edge node(Bit bit, Edge low, Edge high);
  void grow();
  template <class Compute>
  Edge remembered(Edge a, Edge b, Edge c, const Compute& compute);

  Edge both(Edge a, Edge b);
  Edge choose(Edge condition, Edge then, Edge otherwise);
  Edge exists(std::uint32_t owners, Edge a, Edge b);
  Edge substitute(Edge edge, const Substitution& by, std::unordered_map<Edge, Edge>& done);
  Edge project(Edge edge, const std::set<Bit>& onto, std::unordered_map<Edge, Edge>& done);
  using Remainders = std::map<Edge, Edge>; ///< Where each one is left.
  const Remainders& remainders(Edge edge, std::unordered_map<Edge, Remainders>& done);

  Allowance& allowance_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> buckets_;
  std::vector<Memo> memos_;
  std::uint32_t bits_ = 0;
};

/// One of a few values, in as many bits as that takes. Spare codes mean the last value, so every code means one.
struct Digit {
  Digit(Diagrams& diagrams, Owner owner, std::size_t values);

  std::vector<Bit> bits; ///< The least significant first.
  std::vector<Bdd> is;   ///< Where it has each value.
};

} // namespace archec::verify::conflicts

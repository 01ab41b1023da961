// An automaton as it is seen from outside its component: by the messages at the component's own ports.
#pragma once

#include "interfaces/composition.hpp"

namespace archec::interfaces {

/// A message at one of those ports, in one direction.
struct Passing {
  bool is_input = false;
  sys::PortId port;
  sys::MessageId message;

  auto operator<=>(const Passing&) const = default;
};

/// Every other move is silent.
class Outside {
public:
  struct Edge {
    std::optional<Passing> passing;
    std::uint32_t to = 0;
    std::uint32_t action = none; ///< The Assembly's, in a composition.
  };

  /// What can follow a state, which may first make silent moves.
  struct Prospect {
    /// Null if none of them has it.
    const std::set<std::uint32_t>* after(const Passing& passing) const;

    std::vector<std::uint32_t> closure; ///< Where those lead, itself first.
    /// Each output that some of them can give, and each input that all of them take, with where it leads.
    std::map<Passing, std::set<std::uint32_t>> passings;
    std::map<Passing, std::set<std::uint32_t>> unsure; ///< The inputs that only some of them take.
  };

  explicit Outside(const Behaviour& protocol);
  /// It has the composition's states, and more where one message leaves by several ports.
  Outside(const Assembly& assembly, const Graph& composition);

  const std::vector<Edge>& from(std::uint32_t state) const { return edges_[state]; }
  /// Throws TooLarge.
  const Prospect& prospect(std::uint32_t state);
  /// Whether it can come back here, whichever silent moves it makes.
  bool is_settled(std::uint32_t state) const { return is_settled_[state]; }
  /// The actions of the fewest silent moves to a state that is `wanted`, and that state. There must be one.
  std::pair<std::vector<std::uint32_t>, std::uint32_t>
  silent_way(std::uint32_t state, const std::function<bool(std::uint32_t)>& wanted) const;

private:
  void find_settled();

  std::deque<std::vector<Edge>> edges_;
  std::vector<bool> is_settled_;
  std::map<std::uint32_t, Prospect> prospects_;
  std::size_t work_ = 0;
};

} // namespace archec::interfaces

// What one component may send, take and do, as an interface automaton. Values and times play no part in it.
#pragma once

#include "program/program.hpp"

#include <memory>
#include <stdexcept>

namespace archec::interfaces {

using Act = sys::Interaction; ///< A send, a receive or an internal.
inline constexpr std::uint32_t none = ~std::uint32_t{0};

/// A question has more states than it may take. `what` says of what.
struct TooLarge : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Behaviour {
  struct Edge {
    const Act* act = nullptr;
    std::uint32_t to = 0;
  };
  struct State {
    std::string text; ///< As it follows "is": "in Idle", "before `send GO` (line 12)"
    std::vector<Edge> edges;
  };

  /// Whether it does so in any state.
  bool ever(Act::Kind kind, sys::PortId port, sys::MessageId message) const {
    return alphabet.contains({kind, port, message});
  }

  std::vector<State> states; ///< The first is the initial one.
  std::set<std::tuple<Act::Kind, sys::PortId, sys::MessageId>> alphabet;
  bool is_protocol = false;
  bool may_discard = false; ///< Whether a message that it takes can fail a guard, by values that are not followed.
  std::vector<std::string> forgotten; ///< The variables that had too many values, and are taken to be anything.
  std::deque<Act> own_acts;           ///< Those that no protocol has.
};

/// Whether it has behaviour besides a protocol.
bool has_code(const sys::Component& component);

/// "send GO", "internal reset"
std::string text_of(const sys::System& system, const Act& act);

/// Each is worked out when it is first asked for. Both throw TooLarge, and `of_code` also lower::Refusal.
class Behaviours {
public:
  explicit Behaviours(const sys::System& system) : program_(system) {}

  const sys::System& system() const { return program_.system; }
  /// It must have one.
  const Behaviour& of_protocol(sys::ComponentId component);
  /// Of its machine, handlers, tasks and functions. With none of them, it takes and sends nothing.
  const Behaviour& of_code(sys::ComponentId component);

private:
  prog::Program program_;
  std::map<sys::ComponentId, std::unique_ptr<Behaviour>> protocols_;
  std::map<sys::ComponentId, std::unique_ptr<Behaviour>> codes_;
};

} // namespace archec::interfaces

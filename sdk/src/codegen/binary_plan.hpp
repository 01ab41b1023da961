// What one binary of the deployment holds, whatever language it is written in.
#pragma once

#include "codegen/deployment.hpp"
#include "codegen/lowered.hpp"

namespace archec::codegen {

/// As many commands wait at an open port as inputs do in the simulator.
inline constexpr std::uint32_t most_commands = 16;

class BinaryPlan {
public:
  struct Part {
    sys::PartId id;
    std::size_t thread = 0;
  };
  /// A way that ends at one of its parts, and by which anything can come.
  struct Inlet {
    const Way& way;
    std::size_t thread = 0;
    std::vector<sys::MessageId> posted; ///< Those that can wait in its queue. With none, it needs no queue.

    bool takes_commands() const { return way.from == way.to; }
  };
  /// A spontaneous transition, which fires when it is enabled and the user's function wants it to.
  struct Urge {
    sys::PartId part;
    const prog::Transition* transition = nullptr;
    std::string about; ///< For the comment on that function.

    /// Whether the model counts on a yes, sooner or later.
    bool is_counted_on() const { return transition->trigger != sys::Trigger::Kind::Maybe; }
  };
  struct Thread {
    const sys::Thread& written;
    Seat seat;
    Nanoseconds period = 0; ///< 1ms, if the model gives it none.
    std::vector<Urge> urges;
    std::vector<std::size_t> checks; ///< Those of the system that it monitors.
  };

  /// `index` counts the deployment's binaries.
  BinaryPlan(const Deployment& deployment, const Lowered& lowered, std::size_t index);

  const sys::Binary& written() const { return deployment_.binaries()[index_]; }
  const std::vector<Part>& parts() const { return parts_; }
  const std::vector<Thread>& threads() const { return threads_; }
  const std::vector<Inlet>& inlets() const { return inlets_; }

  /// Whether one of its threads monitors the check.
  bool monitors(std::size_t check) const;
  /// Whether the thread's monitors read the message.
  bool is_shown(std::size_t thread, sys::MessageId message) const;
  /// Whether they read a message that frames bring.
  bool overhears(std::size_t thread) const;
  /// The ports of composites that the message leaves by, when it is sent there.
  std::vector<prog::Gate> passed_through(const prog::Gate& from, sys::MessageId message) const;

private:
  void add_thread(const sys::Thread& thread, const Lowered& lowered);
  void add_inlet(const Way& way, std::size_t thread);

  const Deployment& deployment_;
  const sys::System& system_;
  std::size_t index_;
  std::vector<Part> parts_;
  std::vector<Thread> threads_;
  std::vector<Inlet> inlets_;
};

} // namespace archec::codegen

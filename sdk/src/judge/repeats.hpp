// A condition on a field is judged at every send, even two in one step. So a step's first observation has the first
// passing of each message, where they all count as one event, and each further passing waits for one of its own.
#pragma once

#include "judge/kept_value.hpp"
#include "system/passage.hpp"
#include "system/system.hpp"

namespace archec::judge {

enum class Telling : std::uint8_t { Sends, Publishes, Receives, PassesOn };

class Repeats {
public:
  struct Kept {
    std::uint64_t observation = 0;
    std::size_t position = 0;
    Telling what = Telling::Sends;
    sys::Passage passage;
    KeptValue fields;
  };

  explicit Repeats(const sys::System& system) : system_(system), latest_(system.messages.size()) {}

  /// Whether it is for a later observation than the coming one.
  bool keeps(Telling what, const sys::Passage& passage) {
    Passing& latest = latest_[passage.message.index()];
    if (latest.observation < observation_)
      latest = {observation_};
    else if (repeats(latest, what, passage))
      latest = {latest.observation + 1};
    if (what == Telling::Sends)
      latest.sender = passage.part;
    else if (what == Telling::Publishes)
      latest.is_published = true;
    else
      latest.receiver = {passage.part, passage.port};
    if (latest.observation > observation_) keep(latest.observation, what, passage);
    return latest.observation > observation_;
  }

  /// How many observations after the coming one show the message that `keeps` was last told of.
  std::uint64_t turn_of(sys::MessageId message) const { return latest_[message.index()].observation - observation_; }

  void end_observation() { ++observation_; }
  bool any() const { return count_ > 0; }
  /// All that are kept, in the order of their observations. They are good until the next is kept.
  std::span<const Kept* const> take();
  bool is_later(const Kept& kept) const { return kept.observation > observation_; }

private:
  /// What one observation shows of a message.
  struct Passing {
    std::uint64_t observation = 0;
    sys::PartId sender;
    std::pair<sys::PartId, sys::PortId> receiver;
    bool is_published = false;
  };

  bool repeats(const Passing& latest, Telling what, const sys::Passage& passage) const {
    if (what == Telling::Publishes) return latest.is_published;
    const bool is_at_same_port = latest.receiver == std::pair(passage.part, passage.port);
    if (is_at_same_port || what != Telling::Sends) return is_at_same_port;
    const bool is_sent_on =
        latest.sender && latest.sender != passage.part && system_.lies_in(latest.sender, passage.part);
    return (latest.sender || latest.is_published) && !is_sent_on;
  }
  void keep(std::uint64_t observation, Telling what, const sys::Passage& passage);

  const sys::System& system_;
  std::vector<Passing> latest_; ///< By message.
  std::uint64_t observation_ = 1;
  std::deque<Kept> kept_; ///< Those past `count_` are there for their storage.
  std::size_t count_ = 0;
  std::vector<const Kept*> in_order_;
};

} // namespace archec::judge

// Follows each message from its send to its end. A trace tells the two apart, and a chart needs them as one arrow.
#pragma once

#include "program/program.hpp"
#include "system/passage.hpp"

namespace archec::diagrams {

class Post {
public:
  /// One message between two parts. Either may be none, for what is outside the system.
  struct Journey {
    sys::PartId from;
    sys::PartId to;
    sys::MessageId message;
    std::string text;                   ///< As it was sent.
    std::optional<Nanoseconds> sent_at; ///< Nothing for a copy that a fault made, and for one from outside.
    bool is_held = false;               ///< It has left its link, and a fault at the receiving port has it.
  };

  explicit Post(const prog::Program& program);

  /// The move has that name in a trace.
  void begin_move(Nanoseconds time, std::string_view name);
  /// Gives the journeys that are over at once: out of the system, or out to the port of a composite.
  std::vector<Journey> send(const sys::Passage& passage, const std::string& text);
  void publish(const sys::Passage& passage);
  Journey receive(const sys::Passage& passage, const std::string& text, bool passes_on);
  /// Gives none if the message was on no link: one of the journeys that `send` gave has been cut short.
  std::vector<Journey> drop(const sys::Passage& passage, const std::string& text, std::string_view cause);

  std::vector<Journey> on_their_way() const;

private:
  using Port = std::pair<sys::PartId, sys::PortId>;

  std::vector<std::size_t> channels_from(const sys::Passage& passage, bool inwards) const;
  Journey arrive(const sys::Passage& passage, const std::string& text);
  std::optional<Journey> take(std::size_t channel, const sys::Passage& passage, const std::string& text, bool is_held);
  std::vector<Journey> take_leaving(const sys::Passage& passage, const std::string& text);

  const prog::Program& program_;
  std::map<std::string, std::size_t, std::less<>> by_move_;
  std::multimap<Port, std::size_t> by_source_;
  std::multimap<Port, std::size_t> by_target_;
  std::vector<std::deque<Journey>> pending_; ///< By channel, the oldest first.
  std::map<Port, sys::PartId> last_senders_;

  // Of the present move:
  Nanoseconds now_ = 0;
  std::optional<std::size_t> due_; ///< The link whose message it brings, until that has arrived.
  bool releases_ = false;          ///< A fault lets go of a message that it held before a port.
  bool has_arrived_ = false;
  bool has_sent_ = false;
};

} // namespace archec::diagrams

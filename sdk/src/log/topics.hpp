// A log's topics: which of the model's messages each is, and what the run reads of it.
#pragma once

#include "system/id.hpp"

#include <archec/decoder.hpp>

#include <deque>
#include <functional>
#include <map>

namespace archec::sys {
struct System;
}

namespace archec::log {

/// It is complete before its first event, and stays where it is until the stream is gone.
struct TopicState {
  std::string name;
  std::string type;
  std::vector<sys::MessageId> messages;
  bool all_fields = false;         ///< The run reads whatever it has,
  std::vector<std::string> fields; ///< or else these.
};

/// What a run reads. The reading thread asks it, so it must not change once a stream has it.
class Subscriptions {
public:
  using Reads = std::function<bool(sys::MessageId, sys::FieldId)>;

  /// Every field of every topic. `system` may be null.
  Subscriptions() = default;
  explicit Subscriptions(const sys::System* system) : system_(system) {}
  Subscriptions(const sys::System& system, Reads reads) : system_(&system), reads_(std::move(reads)) {}

  /// Fills in the rest of a topic that has its name and type.
  void complete(TopicState& topic) const;

private:
  std::vector<sys::MessageId> messages_of(const TopicState& topic) const;

  const sys::System* system_ = nullptr;
  Reads reads_;
};

class Topics {
public:
  /// With none, every field is read.
  void subscribe(const Subscriptions& subscriptions) { subscriptions_ = &subscriptions; }

  /// Equal names and types give the same one.
  Topic named(std::string_view name, std::string_view type);
  const TopicState& operator[](Topic topic) const { return all_[static_cast<std::size_t>(topic)]; }
  const std::deque<TopicState>& all() const { return all_; }

private:
  const Subscriptions* subscriptions_ = nullptr;
  std::deque<TopicState> all_;
  std::map<std::pair<std::string_view, std::string_view>, Topic> numbers_; ///< Its keys point into `all_`.
};

} // namespace archec::log

// A log's topics: which of the model's messages each is, and what the run reads of it.
#pragma once

#include "system/id.hpp"

#include <archec/decoder.hpp>

#include <deque>
#include <functional>
#include <map>
#include <set>

namespace archec::sys {
struct System;
}

namespace archec::log {

class PayloadReader;

/// How a topic's payloads are written, in MCAP's words. All empty if its messages come with their fields.
struct Encoding {
  std::string_view payloads;
  std::string_view schema_language;
  std::string_view schema;
  auto operator<=>(const Encoding&) const = default;
};

/// It is complete before its first event, and stays where it is until the stream is gone.
struct TopicState {
  bool is_read() const { return all_fields || !fields.empty(); }

  std::string name;
  std::string type;
  Encoding encoding;
  /// Each of its events is all of these, in one step.
  std::vector<sys::MessageId> messages;
  sys::MessageId declared_as;      ///< The first of them that is not just named after the topic, if any.
  bool all_fields = false;         ///< The run reads whatever it has,
  std::vector<std::string> fields; ///< or else these.
  /// Those of `fields` that its schema has, where all payloads give them in one order. Known before the first row.
  std::vector<std::string> columns;
  /// Why none of its payloads can be decoded; empty if they can. Known before the first payload that the run reads.
  std::string fault;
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
  void match(TopicState& topic) const;

  const sys::System* system_ = nullptr;
  Reads reads_;
};

class Topics {
public:
  /// With none, every field is read.
  void subscribe(const Subscriptions& subscriptions) { subscriptions_ = &subscriptions; }

  /// Equal names, types and encodings give the same one. Throws Unusable if the log has too many.
  Topic named(std::string_view name, std::string_view type, Encoding encoding);
  const TopicState& operator[](Topic topic) const { return *entries_[static_cast<std::size_t>(topic)].state; }
  const std::deque<TopicState>& all() const { return all_; }

  /// It parses the topic's schema when it is first asked for. A fault in that becomes the topic's.
  PayloadReader& reader(Topic topic) {
    Entry& entry = entries_[static_cast<std::size_t>(topic)];
    return entry.reader ? *entry.reader : add_reader(entry);
  }

private:
  struct Entry {
    TopicState* state = nullptr;
    std::shared_ptr<PayloadReader> reader;
  };

  static PayloadReader& add_reader(Entry& entry);
  std::string_view keep(std::string_view text);

  const Subscriptions* subscriptions_ = nullptr;
  std::deque<TopicState> all_;
  std::vector<Entry> entries_;
  std::set<std::string, std::less<>> texts_;                                          ///< Topics share their schemas.
  std::map<std::tuple<std::string_view, std::string_view, Encoding>, Topic> numbers_; ///< Its keys are in `texts_`.
};

} // namespace archec::log

#include "base/unusable.hpp"
#include "log/batch.hpp"
#include "log/payloads.hpp"
#include "ros/utf8.hpp"
#include "system/system.hpp"

#include <archec/lines.hpp>

#include <fmt/core.h>

namespace archec::log {
namespace {

constexpr std::size_t most_topics = 65'536;

/// Whether it is the route that importing a bag gives to the message named after a topic.
bool is_implied(const sys::System& system, const sys::Route& route) {
  const sys::Message& message = system.messages[route.message];
  return message.foreign && message.name.ends_with(route.topic) && message.where.file() == route.where.file();
}

/// A message that has a topic or a frame of its own is not also whatever else has its type.
bool takes_type(const sys::System& system, sys::MessageId id, std::string_view type) {
  const sys::Message& message = system.messages[id];
  const auto is_addressed = [&](const sys::Route& route) {
    return route.message == id && (route.id || !route.topic.empty());
  };
  return (message.name == type || ros::short_name(message.name) == ros::short_name(type)) &&
         std::ranges::none_of(system.routes, is_addressed);
}

} // namespace

void Subscriptions::match(TopicState& topic) const {
  const auto add = [&](sys::MessageId id) {
    if (std::ranges::count(topic.messages, id) == 0) topic.messages.push_back(id);
  };
  for (const sys::Route& route : system_->routes) {
    if (route.topic.empty() || route.topic != topic.name) continue;
    add(route.message);
    if (!topic.declared_as && !is_implied(*system_, route)) topic.declared_as = route.message;
  }
  if (topic.declared_as) return;
  for (const sys::MessageId id : system_->messages.ids()) {
    if (!takes_type(*system_, id, topic.type)) continue;
    add(id);
    if (!topic.declared_as) topic.declared_as = id;
  }
}

void Subscriptions::complete(TopicState& topic) const {
  if (system_ != nullptr) match(topic);
  topic.all_fields = !reads_;
  if (topic.all_fields) return;
  for (const sys::MessageId id : topic.messages)
    for (const sys::FieldId field : system_->messages[id].fields.ids()) {
      const std::string& name = system_->messages[id].fields[field].name;
      if (reads_(id, field) && std::ranges::count(topic.fields, name) == 0) topic.fields.push_back(name);
    }
}

Topic Topics::named(std::string_view name, std::string_view type, Encoding encoding) {
  if (const auto known = numbers_.find({name, type, encoding}); known != numbers_.end()) return known->second;
  if (all_.size() == most_topics)
    throw Unusable("unreadable-file", {},
                   fmt::format("with {}, a log has more than {} topics", excerpt(name), most_topics));
  const auto number = static_cast<Topic>(all_.size());
  TopicState& topic = all_.emplace_back();
  topic.name = ros::as_utf8(name);
  topic.type = ros::as_utf8(type);
  topic.encoding = {keep(encoding.payloads), keep(encoding.schema_language), keep(encoding.schema)};
  (subscriptions_ != nullptr ? *subscriptions_ : Subscriptions()).complete(topic);
  entries_.push_back({&topic});
  numbers_.emplace(std::tuple(keep(name), keep(type), topic.encoding), number);
  return number;
}

std::string_view Topics::keep(std::string_view text) {
  const auto known = texts_.find(text);
  return known != texts_.end() ? *known : *texts_.emplace(text).first;
}

PayloadReader& Topics::add_reader(Entry& entry) {
  entry.reader = std::make_shared<PayloadReader>(*entry.state);
  return *entry.reader;
}

} // namespace archec::log

namespace archec {

Topic LogSink::topic(std::string_view name, std::string_view type) { return topic(name, type, {}, {}, {}); }

Topic LogSink::topic(std::string_view name, std::string_view type, std::string_view encoding,
                     std::string_view schema_encoding, std::string_view schema) {
  return batch_->log_->topics.named(name, type, {encoding, schema_encoding, schema});
}

bool LogSink::reads_payloads(Topic topic) const { return batch_->log_->topics[topic].is_read(); }

void LogSink::message(Nanoseconds time, Topic topic) {
  const log::TopicState& state = batch_->log_->topics[topic];
  batch_->add_content(*this, log::Event::Kind::Message, time, state.type).topic = &state;
}

} // namespace archec

#include "log/batch.hpp"
#include "system/system.hpp"

namespace archec::log {

std::vector<sys::MessageId> Subscriptions::messages_of(const TopicState& topic) const {
  std::vector<sys::MessageId> messages;
  for (const sys::Route& route : system_->routes)
    if (route.topic == topic.name && std::ranges::count(messages, route.message) == 0)
      messages.push_back(route.message);
  if (!messages.empty()) return messages;
  const sys::MessageId of_type = system_->messages.find(topic.type.substr(topic.type.rfind('/') + 1));
  const auto has_topic = [&](const sys::Route& route) { return route.message == of_type && !route.topic.empty(); };
  if (of_type && std::ranges::none_of(system_->routes, has_topic)) messages.push_back(of_type);
  return messages;
}

void Subscriptions::complete(TopicState& topic) const {
  if (system_ != nullptr) topic.messages = messages_of(topic);
  topic.all_fields = !reads_;
  if (topic.all_fields) return;
  for (const sys::MessageId id : topic.messages)
    for (const sys::FieldId field : system_->messages[id].fields.ids())
      if (reads_(id, field)) topic.fields.push_back(system_->messages[id].fields[field].name);
}

Topic Topics::named(std::string_view name, std::string_view type) {
  if (const auto known = numbers_.find({name, type}); known != numbers_.end()) return known->second;
  const auto number = static_cast<Topic>(all_.size());
  TopicState& topic = all_.emplace_back(TopicState{std::string(name), std::string(type)});
  (subscriptions_ != nullptr ? *subscriptions_ : Subscriptions()).complete(topic);
  numbers_.emplace(std::pair<std::string_view, std::string_view>(topic.name, topic.type), number);
  return number;
}

} // namespace archec::log

namespace archec {

Topic LogSink::topic(std::string_view name, std::string_view type) { return batch_->log_->topics.named(name, type); }

bool LogSink::reads_payloads(Topic topic) const {
  const log::TopicState& state = batch_->log_->topics[topic];
  return state.all_fields || !state.fields.empty();
}

void LogSink::message(Nanoseconds time, Topic topic) {
  const log::TopicState& state = batch_->log_->topics[topic];
  batch_->add_content(*this, log::Event::Kind::Message, time, {state.type, {}, &state});
}

} // namespace archec

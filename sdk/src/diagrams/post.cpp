#include "diagrams/post.hpp"

#include <utility>

namespace archec::diagrams {

Post::Post(const prog::Program& program) : program_(program), pending_(program.channels.size()) {
  for (std::size_t i = 0; i < program.channels.size(); ++i) {
    const prog::Channel& channel = program.channels[i];
    by_move_["link " + channel.name] = i;
    by_source_.emplace(Port(channel.from.part, channel.from.port), i);
    by_target_.emplace(Port(channel.to.part, channel.to.port), i);
  }
}

void Post::begin_move(Nanoseconds time, std::string_view name) {
  if (due_) {
    std::deque<Journey>& queue = pending_[*due_];
    if (const auto first = std::ranges::find(queue, false, &Journey::is_held); first != queue.end())
      first->is_held = true;
  }
  const auto link = by_move_.find(name);
  due_ = link != by_move_.end() ? std::optional(link->second) : std::nullopt;
  if (due_)
    last_senders_[{program_.channels[*due_].to.part, program_.channels[*due_].to.port}] =
        program_.channels[*due_].from.part;
  now_ = time;
  releases_ = name.starts_with("what faults hold before ");
  has_arrived_ = false;
  has_sent_ = false;
}

/// A composite's own port has links on both sides.
std::vector<std::size_t> Post::channels_from(const sys::Passage& passage, bool inwards) const {
  std::vector<std::size_t> channels;
  for (auto [at, past] = by_source_.equal_range({passage.part, passage.port}); at != past; ++at)
    if (const prog::Channel& channel = program_.channels[at->second];
        channel.from.own == inwards && std::ranges::count(channel.messages, passage.message) > 0)
      channels.push_back(at->second);
  return channels;
}

std::vector<Post::Journey> Post::send(const sys::Passage& passage, const std::string& text) {
  has_sent_ = true;
  const std::vector<std::size_t> channels = channels_from(passage, false);
  if (channels.empty()) return {{passage.part, {}, passage.message, text}};
  std::vector<Journey> over;
  for (const std::size_t i : channels) {
    const Journey journey{passage.part, program_.channels[i].to.part, passage.message, text, now_};
    program_.channels[i].is_immediate ? over.push_back(journey) : pending_[i].push_back(journey);
  }
  return over;
}

void Post::publish(const sys::Passage& passage) {
  // No part has sent it, so it is an input; and a fault may hold that too.
  if (!has_sent_ && !due_ && !releases_) last_senders_[{passage.part, passage.port}] = {};
}

Post::Journey Post::receive(const sys::Passage& passage, const std::string& text, bool passes_on) {
  Journey journey = arrive(passage, text);
  if (passes_on)
    for (const std::size_t i : channels_from(passage, true))
      pending_[i].push_back({passage.part, program_.channels[i].to.part, passage.message, text, now_});
  return journey;
}

Post::Journey Post::arrive(const sys::Passage& passage, const std::string& text) {
  const Port port(passage.part, passage.port);
  const bool is_by_link = due_ || releases_;
  has_arrived_ = true;
  std::optional<Journey> found;
  if (const std::optional<std::size_t> channel = std::exchange(due_, std::nullopt))
    found = take(*channel, passage, text, false);
  for (auto [at, past] = by_target_.equal_range(port); releases_ && !found && at != past; ++at)
    found = take(at->second, passage, text, true);
  return found.value_or(Journey{is_by_link ? last_senders_[port] : sys::PartId(), passage.part, passage.message, text});
}

/// One that reads the same, since faults may reorder them; or else the oldest, since they may change them.
std::optional<Post::Journey> Post::take(std::size_t channel, const sys::Passage& passage, const std::string& text,
                                        bool is_held) {
  std::deque<Journey>& queue = pending_[channel];
  const auto fits = [&](const Journey& each) { return each.message == passage.message && each.is_held == is_held; };
  auto found = std::ranges::find_if(queue, [&](const Journey& each) { return fits(each) && each.text == text; });
  const bool is_certain = found != queue.end() || std::ranges::count_if(queue, fits) == 1;
  if (found == queue.end()) found = std::ranges::find_if(queue, fits);
  if (found == queue.end()) return std::nullopt;
  Journey journey = std::move(*found);
  queue.erase(found);
  if (!is_certain) journey.sent_at.reset();
  return journey;
}

std::vector<Post::Journey> Post::take_leaving(const sys::Passage& passage, const std::string& text) {
  std::vector<Journey> lost;
  for (const std::size_t i : channels_from(passage, false)) {
    std::deque<Journey>& queue = pending_[i];
    if (has_sent_ && !queue.empty() && queue.back().sent_at == now_) {
      lost.push_back(std::move(queue.back()));
      queue.pop_back();
    } else if (std::optional<Journey> delayed = take(i, passage, text, false)) {
      lost.push_back(std::move(*delayed));
    }
  }
  return lost;
}

std::vector<Post::Journey> Post::drop(const sys::Passage& passage, const std::string& text, std::string_view cause) {
  // A full link is told of at its far end.
  for (auto [at, past] = by_target_.equal_range({passage.part, passage.port}); at != past; ++at) {
    const prog::Channel& channel = program_.channels[at->second];
    if (!cause.ends_with("link " + channel.name + " is full")) continue;
    std::deque<Journey>& queue = pending_[at->second];
    Journey lost{channel.from.part, passage.part, passage.message, text};
    if (!queue.empty() && queue.back().message == passage.message && queue.back().text == text) queue.pop_back();
    return {lost};
  }
  const sys::Port& port = program_.system.port_at({passage.part, passage.port});
  const bool is_arriving = port.can_receive(passage.message) && !has_arrived_ && !has_sent_;
  if (is_arriving && (due_ || releases_ || !port.can_send(passage.message))) return {arrive(passage, text)};
  std::vector<Journey> lost = take_leaving(passage, text);
  return lost.empty() && is_arriving ? std::vector{arrive(passage, text)} : lost;
}

std::vector<Post::Journey> Post::on_their_way() const {
  std::vector<Journey> all;
  for (const std::deque<Journey>& queue : pending_) all.insert(all.end(), queue.begin(), queue.end());
  return all;
}

} // namespace archec::diagrams

#include "merger.hpp"

#include <utility>

namespace archec::mcap {
namespace {

/// How much memory the blocks that overlap in time may hold, besides the newest.
constexpr std::size_t most_weight = std::size_t{24} << 20U;

constexpr auto later = [](const auto& a, const auto& b) { return a.turn() > b.turn(); };

template <class Heap>
Turn first_turn(const Heap& heap) {
  return heap.empty() ? Turn() : heap.front().turn();
}

} // namespace

Merger::Merger(std::vector<Block> blocks, Loader& loader)
    : loader_(loader), waiting_(std::move(blocks)), block_count_(waiting_.size()) {
  std::ranges::make_heap(waiting_, later);
}

double Merger::progress() const {
  return block_count_ == 0 ? 1 : static_cast<double>(blocks_opened_) / static_cast<double>(block_count_);
}

bool Merger::give_some(LogSink& sink) {
  while (!waiting_.empty() || !open_.empty()) {
    if (first_turn(waiting_) < first_turn(open_))
      open_next(sink);
    else
      give_from_first(sink);
    if (sink.is_full()) return true;
  }
  return false;
}

void Merger::open_next(LogSink& sink) {
  std::ranges::pop_heap(waiting_, later);
  const Block block = waiting_.back();
  waiting_.pop_back();
  if (weight_ > most_weight) make_room();
  loader_.load(block, spare_, sink);
  if (!std::exchange(spare_.block.was_loaded, true)) ++blocks_opened_;
  if (spare_.next == spare_.messages.size()) return;
  weight_ += spare_.weight();
  open_.push_back(std::exchange(spare_, {}));
  std::ranges::push_heap(open_, later);
}

void Merger::give_from_first(LogSink& sink) {
  std::ranges::pop_heap(open_, later);
  Loaded& first = open_.back();
  const Turn limit = std::min(first_turn(waiting_), first_turn(std::span(open_).first(open_.size() - 1)));
  do {
    const Message& message = first.messages[first.next++];
    sink.at_byte(first.block.kind == Block::Kind::Run ? message.position : first.block.begin);
    sink.payload(static_cast<Nanoseconds>(message.time), message.topic, first.payload(message));
    ++messages_given_;
  } while (first.next < first.messages.size() && first.turn() <= limit && !sink.is_full());

  if (first.next < first.messages.size()) {
    std::ranges::push_heap(open_, later);
    return;
  }
  wait_for_rest(first);
  weight_ -= first.weight();
  if (first.weight() > spare_.weight()) spare_ = std::move(first);
  open_.pop_back();
}

/// Each open block keeps the messages that are due first, and is loaded again for the rest. So a bag in no order at
/// all is read in several passes, rather than once for each message or whole into memory.
void Merger::make_room() {
  const std::size_t share = most_weight / 2 / open_.size();
  weight_ = 0;
  for (Loaded& loaded : open_) {
    if (loaded.weight() > share) trim(loaded, share);
    if (loaded.messages.empty()) wait_for_rest(loaded);
    weight_ += loaded.weight();
  }
  std::erase_if(open_, [](const Loaded& loaded) { return loaded.messages.empty(); });
  std::ranges::make_heap(open_, later);
}

void Merger::trim(Loaded& loaded, std::size_t share) {
  Loaded kept{.block = loaded.block, .has_more = loaded.has_more};
  std::size_t end = loaded.next;
  for (std::size_t weight = 0; end < loaded.messages.size(); ++end) {
    Message message = loaded.messages[end];
    weight += sizeof message + message.size;
    if (weight > share) break;
    const Bytes payload = loaded.payload(message);
    message.start = static_cast<std::uint32_t>(kept.picked.size());
    kept.messages.push_back(message);
    kept.picked.insert(kept.picked.end(), payload.begin(), payload.end());
  }
  kept.messages.shrink_to_fit();
  kept.picked.shrink_to_fit();
  if (end < loaded.messages.size()) {
    kept.block.first_time = loaded.messages[end].time;
    kept.block.given -= static_cast<std::uint32_t>(loaded.messages.size() - end);
    kept.has_more = true;
  }
  loaded = std::move(kept);
}

void Merger::wait_for_rest(const Loaded& loaded) {
  if (!loaded.has_more) return;
  waiting_.push_back(loaded.block);
  std::ranges::push_heap(waiting_, later);
}

} // namespace archec::mcap

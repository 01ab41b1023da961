// Where the frames of each channel and id go: worked out for the first, and then found with one look.
#pragma once

#include "message_feed.hpp"

#include "log/router.hpp"

namespace archec::replay {

struct Delivery {
  MessageFeed* feed = nullptr;
  judge::Source source = 0;
};

class Deliveries {
public:
  Deliveries(const sys::System& system, log::Router& router, std::vector<MessageFeed>& feeds);

  /// One for each message that the frame is. Good until the next call.
  std::span<const Delivery> of(const log::Event& frame) {
    const std::uint64_t key =
        std::uint64_t{frame.channel} << 33U | std::uint64_t{frame.id} << 1U | (frame.extended() ? 1U : 0U);
    std::size_t at = slot_of(key);
    for (; table_[at].key != key; at = (at + 1) & (table_.size() - 1))
      if (table_[at].key == unused) [[unlikely]]
        return add(frame, key);
    return std::span(all_).subspan(table_[at].first, table_[at].count);
  }

private:
  static constexpr std::uint64_t unused = ~std::uint64_t{0};
  struct Slot {
    std::uint64_t key = unused;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  std::size_t slot_of(std::uint64_t key) const { return (key * 0x9E37'79B9'7F4A'7C15U >> 32U) & (table_.size() - 1); }
  std::span<const Delivery> add(const log::Event& frame, std::uint64_t key);
  void insert(const Slot& slot);

  const sys::System& system_;
  log::Router& router_;
  std::vector<MessageFeed>& feeds_;
  std::vector<judge::Source> route_numbers_; ///< Each route's, among those of its message.
  std::vector<Slot> table_ = std::vector<Slot>(512);
  std::size_t used_ = 0;
  std::vector<Delivery> all_;
};

} // namespace archec::replay

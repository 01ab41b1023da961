#pragma once

#include "log/event.hpp"

#include <deque>
#include <map>
#include <optional>

namespace archec::log {

/// Numbers the names of channels in the order in which they appear. Number 0 has no name.
class Channels {
public:
  Channels() { number_of({}, false); }
  Channels(const Channels&) = delete;
  Channels& operator=(const Channels&) = delete;

  std::uint32_t number_of(std::string_view text, bool is_number) {
    if (const std::optional<std::uint32_t> known = find(text, is_number)) return *known;
    const auto number = static_cast<std::uint32_t>(names_.size());
    names_.push_back({std::string(text), is_number});
    numbers_.emplace(Key(names_.back().text, is_number), number);
    return number;
  }

  std::optional<std::uint32_t> find(std::string_view text, bool is_number) const {
    const auto found = numbers_.find({text, is_number});
    return found == numbers_.end() ? std::nullopt : std::optional(found->second);
  }

  const ChannelName& operator[](std::size_t number) const { return names_[number]; }
  std::size_t size() const { return numbers_.size(); }

private:
  using Key = std::pair<std::string_view, bool>;

  std::deque<ChannelName> names_;
  std::map<Key, std::uint32_t> numbers_; ///< Its keys point into `names_`.
};

} // namespace archec::log

#include "objects.hpp"

#include "events.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace archec::blf {
namespace {

/// The largest real ones are texts and Ethernet packets.
constexpr std::size_t largest_object = std::size_t{8} * 1024 * 1024;
/// Enough bytes to tell whether an object follows.
constexpr std::size_t lookahead = most_padding + Header::bytes;

/// Less than a frame's own fields and a further object, so that a wrong size cannot hide that one.
constexpr std::size_t largest_event(const Header& header) {
  const bool is_classic = header.type == type::can_message || header.type == type::can_message_2;
  return header.header_size + (is_classic ? std::size_t{47} : 1024);
}

} // namespace

void Objects::add(Bytes bytes) {
  std::ranges::copy(bytes, room(bytes.size()).begin());
  fill(bytes.size());
}

std::span<std::uint8_t> Objects::room(std::size_t size) {
  if (at_ > 0) std::ranges::copy(rest(), buffer_.begin());
  end_ -= std::exchange(at_, 0);
  if (buffer_.size() < end_ + size) buffer_.resize(end_ + size);
  return std::span(buffer_).subspan(end_, size);
}

void Objects::break_off() {
  at_ = end_;
  searching_ = true;
}

bool Objects::end_inside_object() const { return !searching_ && !is_padding(rest()); }

bool Objects::give(LogSink& sink) {
  constexpr int between_looks = 256;
  while (!sink.is_full())
    for (int i = 0; i < between_looks; ++i)
      if (!give_one(sink)) return false;
  return true;
}

/// False if it needs more bytes.
inline bool Objects::give_one(LogSink& sink) {
  const Bytes bytes = rest();
  const std::optional<Header> header = header_in(bytes);
  if (!header) return find_next(sink);
  searching_ = false;
  if (!is_event(header->type) || header->size > largest_event(*header)) return pass_over(*header, sink);
  if (header->size > bytes.size()) return false;
  if (give_event(*header, bytes.first(header->size), start_, sink))
    at_ += header->size;
  else
    lose(fmt::format("a CAN object of type {} makes no sense", header->type), sink);
  return true;
}

/// A wrong size must not hide frames, so an object is skipped only if the next starts where it says.
bool Objects::pass_over(const Header& header, LogSink& sink) {
  const Bytes bytes = rest();
  const bool is_possible = header.size <= largest_object && !is_event(header.type) && header.type != Header::container;
  const bool is_last = bytes.size() < header.size + lookahead;
  const bool is_whole = bytes.size() >= header.size;
  if (is_possible && is_last && !closed_) return false;
  if (is_possible && !is_whole && !find_header(bytes.subspan(1), bytes.size())) return false; // It was cut off.
  if (!is_possible || !is_whole || (!is_last && !find_header(bytes.subspan(header.size), most_padding))) {
    lose(fmt::format("an object of type {} does not end after the {} bytes that it claims", header.type, header.size),
         sink);
    return true;
  }
  skip_object(header.type, sink);
  at_ += header.size;
  return true;
}

/// Moves over padding or damage.
bool Objects::find_next(LogSink& sink) {
  const Bytes bytes = rest();
  if (const std::optional<std::size_t> next = find_header(bytes, searching_ ? bytes.size() : most_padding)) {
    at_ += *next;
    return true;
  }
  if (searching_) at_ = end_ - std::min(bytes.size(), Header::bytes - 1);
  if (searching_ || bytes.size() < lookahead) return false;
  lose("an object should start and does not", sink);
  return true;
}

void Objects::lose(std::string_view cause, LogSink& sink) {
  sink.problem(fmt::format("in this container, {}, so what comes before the next object is lost", cause));
  searching_ = true;
  ++at_;
}

} // namespace archec::blf

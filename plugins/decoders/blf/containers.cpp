#include "containers.hpp"

#include <fmt/core.h>

namespace archec::blf {
namespace {

constexpr std::size_t container_header_size = 32;
constexpr std::uint16_t stored = 0;
constexpr std::uint16_t deflated = 2;
/// Writers put 128 KiB in a container.
constexpr std::size_t most_at_once = std::size_t{2} * 1024 * 1024;

} // namespace

Containers::Containers(Window& file, std::uint64_t offset, Objects& objects)
    : file_(file), objects_(objects), start_(offset), offset_(offset),
      decompressor_(libdeflate_alloc_decompressor(), libdeflate_free_decompressor) {
  if (!decompressor_) throw std::bad_alloc();
}

bool Containers::read_on(LogSink& sink) {
  if (inflater_) {
    objects_.add(inflater_->next());
    if (inflater_->state() != Inflater::State::Going) inflater_.reset();
  } else if (offset_ >= file_.size()) {
    return false;
  } else if (offset_ < stored_end_) {
    const Bytes part = file_.view(offset_, std::min<std::uint64_t>(stored_end_ - offset_, Window::usual_size));
    objects_.add(part);
    offset_ += part.size();
  } else {
    open_next(sink);
  }
  return true;
}

void Containers::open_next(LogSink& sink) {
  const Bytes ahead = file_.view(offset_, most_padding + Header::bytes);
  const auto zeros = static_cast<std::size_t>(std::ranges::find_if(ahead, std::identity()) - ahead.begin());
  const std::size_t padding = find_header(ahead, most_padding).value_or(std::min(zeros, most_padding));
  if (is_padding(ahead)) {
    offset_ = file_.size();
    return;
  }
  const std::optional<Header> header = header_in(ahead.subspan(padding));
  start_ = offset_ + padding;
  sink.at_byte(start_);
  if (header && header->type == Header::container) {
    has_containers_ = true;
    open_container(*header, sink);
  } else if (header && header->header_size > Header::bytes) { // Only a container has no time in its header.
    has_bare_objects_ = true;
    open_stored(start_, start_ + header->size);
  } else if (file_.size() - start_ < most_padding + Header::bytes || only_zeros_follow()) {
    cut_off_ = true;
    offset_ = file_.size();
  } else {
    lose("a container should start and does not", start_ + 1, sink);
  }
}

void Containers::open_container(const Header& header, LogSink& sink) {
  const Bytes fields = file_.view(start_, container_header_size);
  const std::uint64_t from = start_ + container_header_size;
  const std::uint64_t end = start_ + header.size;
  if (fields.size() < container_header_size) return open_stored(file_.size(), from);
  if (end < from) return lose("a container is shorter than its header", start_ + 1, sink);
  const auto method = number_at<std::uint16_t>(fields, 16);
  const auto unpacked_size = number_at<std::uint32_t>(fields, 24);
  if (method == stored && unpacked_size != 0 && unpacked_size != end - from)
    lose("a container's two sizes disagree", start_ + 1, sink);
  else if (method == stored || end == from)
    open_stored(from, end);
  else if (method != deflated)
    lose(fmt::format("a container has the unknown compression method {}", method), start_ + 1, sink);
  else if (!unpack_at_once(from, end, unpacked_size))
    unpack_in_parts(from, end, sink);
}

void Containers::open_stored(std::uint64_t from, std::uint64_t end) {
  offset_ = from;
  stored_end_ = end;
  cut_off_ = end > file_.size();
}

/// The stream says where it ends, so a wrong size in the header hides no later container.
bool Containers::unpack_at_once(std::uint64_t from, std::uint64_t end, std::size_t unpacked_size) {
  if (end - from > most_at_once || unpacked_size > most_at_once) return false;
  const Bytes packed = file_.view(from, end - from);
  const std::span<std::uint8_t> room = objects_.room(unpacked_size);
  std::size_t used = 0;
  std::size_t filled = 0;
  if (libdeflate_zlib_decompress_ex(decompressor_.get(), packed.data(), packed.size(), room.data(), room.size(), &used,
                                    &filled) != LIBDEFLATE_SUCCESS)
    return false;
  objects_.fill(filled);
  offset_ = from + used;
  return true;
}

/// A damaged stream unpacks to wrong frames well before that is noticed, so it is first unpacked only to check it.
void Containers::unpack_in_parts(std::uint64_t from, std::uint64_t end, LogSink& sink) {
  Inflater trial(file_, from, end);
  while (trial.state() == Inflater::State::Going) trial.next();
  const bool is_cut = trial.state() == Inflater::State::OutOfInput && end > file_.size();
  if (trial.state() != Inflater::State::Ended && !is_cut) {
    // It may have strayed into the next container, but not far.
    const std::uint64_t stray = std::min<std::uint64_t>(trial.offset() - from, Window::usual_size);
    return lose("a container cannot be unpacked, or fails its checksum", trial.offset() - stray, sink);
  }
  inflater_.emplace(file_, from, end);
  offset_ = trial.offset();
  cut_off_ = is_cut;
}

void Containers::lose(std::string_view cause, std::uint64_t search_from, LogSink& sink) {
  offset_ = find_next(search_from);
  sink.problem(fmt::format("{}, so the frames from here to {} are lost", cause,
                           offset_ < file_.size() ? fmt::format("byte {}", offset_) : "the end"));
  objects_.break_off();
}

/// The objects inside a stored container are not taken for bare ones, since the last may go on in the next container.
std::uint64_t Containers::find_next(std::uint64_t from) {
  const bool takes_any = has_bare_objects_ && !has_containers_;
  for (; from < file_.size(); ++from)
    if (const std::optional<Header> header = header_in(file_.view(from, Header::bytes)))
      if (takes_any || header->type == Header::container) break;
  return from;
}

/// A logger that loses its power may leave the room that it had set aside.
bool Containers::only_zeros_follow() {
  constexpr std::size_t page = 4096;
  for (std::uint64_t at = start_; at < file_.size(); at += page)
    if (std::ranges::any_of(file_.view(at, page), [](std::uint8_t byte) { return byte != 0; })) return false;
  return true;
}

} // namespace archec::blf

// The outer layer of a file: from containers to their contents.
#pragma once

#include "inflater.hpp"
#include "objects.hpp"

#include <libdeflate.h>

namespace archec::blf {

class Containers {
public:
  /// The first is at `offset`. Their contents go to `objects`.
  Containers(Window& file, std::uint64_t offset, Objects& objects);

  /// Gives the objects more bytes, or tells them of a gap. False at the end of the file.
  bool read_on(LogSink& sink);
  std::uint64_t offset() const { return offset_; }
  /// Of the container that was read last.
  std::uint64_t start() const { return start_; }
  /// Whether the file has ended before a container did.
  bool is_cut_off() const { return cut_off_; }

private:
  void open_next(LogSink& sink);
  void open_container(const Header& header, LogSink& sink);
  void open_stored(std::uint64_t from, std::uint64_t end);
  bool unpack_at_once(std::uint64_t from, std::uint64_t end, std::size_t unpacked_size);
  void unpack_in_parts(std::uint64_t from, std::uint64_t end, LogSink& sink);
  void lose(std::string_view cause, std::uint64_t search_from, LogSink& sink);
  std::uint64_t find_next(std::uint64_t from);
  bool only_zeros_follow();

  Window& file_;
  Objects& objects_;
  std::uint64_t start_;
  std::uint64_t offset_;
  std::uint64_t stored_end_ = 0;     ///< Up to here, bytes are given as they are.
  std::optional<Inflater> inflater_; ///< Of a container that is given in parts.
  std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor_;
  bool has_containers_ = false;
  bool has_bare_objects_ = false;
  bool cut_off_ = false;
};

} // namespace archec::blf

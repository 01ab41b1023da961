// The inner layer of a file: from the containers' contents to objects, which may span containers.
#pragma once

#include "layout.hpp"

#include <archec/decoder.hpp>

#include <vector>

namespace archec::blf {

class Objects {
public:
  /// Objects' times count from `start`.
  explicit Objects(Nanoseconds start) : start_(start) {}

  void add(Bytes bytes);
  /// The same without a copy: write into `room`, and then say how much.
  std::span<std::uint8_t> room(std::size_t size);
  void fill(std::size_t size) { end_ += size; }
  /// The bytes that come next do not follow on from the last. The loss has been reported.
  void break_off();
  /// No more bytes will come.
  void close() { closed_ = true; }

  /// Gives events until the sink is full, and then true; or until it needs more bytes.
  bool give(LogSink& sink);
  /// Whether the bytes so far end inside an object.
  bool end_inside_object() const;

private:
  Bytes rest() const { return Bytes(buffer_).subspan(at_, end_ - at_); }
  bool give_one(LogSink& sink);
  bool pass_over(const Header& header, LogSink& sink);
  bool find_next(LogSink& sink);
  void lose(std::string_view cause, LogSink& sink);

  Nanoseconds start_;
  std::vector<std::uint8_t> buffer_;
  std::size_t at_ = 0;
  std::size_t end_ = 0;
  bool searching_ = false; ///< After a loss, for the next object.
  bool closed_ = false;
};

} // namespace archec::blf

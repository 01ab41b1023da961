#include "line.hpp"

#include <archec/lines.hpp>

#include <fmt/core.h>

namespace archec::candump {
namespace {

constexpr std::size_t longest_line = std::size_t{64} * 1024;

/// What `candump -e` prints under an error frame, such as `controller-problem{rx-error-warning}`.
bool is_error_detail(LineCursor line) {
  const bool starts_with_letter = line.peek() >= 'a' && line.peek() <= 'z';
  const std::string_view word = line.word();
  return starts_with_letter && line.at_end() && word.find_first_of("-{") != std::string_view::npos;
}

/// `-td` and `-tz` both write `(000.001234)`.
bool has_relative_time(std::string_view line) { return line.size() > 4 && line[1] == '0' && line[4] == '.'; }

class Lines {
public:
  void read(std::string_view text, LogSink& sink) {
    LineCursor line(text);
    const bool indented = line.at_gap();
    line.skip_blanks();
    if (line.at_end() || line.peek() == '#') return;
    if (after_error_frame_ && indented && is_error_detail(line)) return;
    after_error_frame_ = false;

    if (!reader_.read(line.rest()))
      explain(line.rest(), sink);
    else if (has_relative_time(line.rest()) && goes_back(reader_.frame()))
      sink.problem("the times in this log seem to be differences between frames, as `candump -td` writes them",
                   "record it with `candump -L` or `candump -ta`");
    else
      give(reader_.frame(), sink);
  }

  /// candump ends every line. A frame that was cut between two bytes is known by being shorter than the last of its id.
  void read_unended(std::string_view text, LogSink& sink) {
    const Frame& frame = reader_.frame();
    if (reader_.read(text) && frame.kind == Frame::Kind::Data && text.find('#') != std::string_view::npos &&
        frame.size < size_of(frame.id))
      sink.cut_off(fmt::format("this frame breaks off after {} of its bytes", frame.size));
    else
      read(text, sink);
  }

private:
  /// Ids that share a place only make a short frame in a last, unended line count as cut off.
  std::uint8_t& size_of(std::uint32_t id) { return sizes_[id % sizes_.size()]; }

  [[gnu::cold]] void explain(std::string_view line, LogSink& sink) const {
    if (line.starts_with("DROPCOUNT"))
      sink.problem("candump dropped frames here, so the recording is incomplete",
                   "record with a larger buffer (`candump -r SIZE`)");
    else
      sink.problem(reader_.problem(), reader_.mend());
  }

  /// One interface's clock does not go back. Sorting such a log would hide that its times are no times at all.
  bool goes_back(const Frame& frame) const { return frame.interface == interface_ && frame.time < time_; }

  [[gnu::noinline]] bool switch_to(std::string_view interface, LogSink& sink) {
    if (interface == interface_) return true;
    if (!std::ranges::all_of(interface, [](char c) { return c > ' ' && c <= '~'; })) {
      sink.problem(excerpt(interface) + " is not an interface's name", "a name is printable ASCII");
      return false;
    }
    interface_ = interface;
    channel_ = sink.channel(interface_);
    return true;
  }

  void give(const Frame& frame, LogSink& sink) {
    if (frame.interface_changes != interface_changes_ && !switch_to(frame.interface, sink)) return;
    interface_changes_ = frame.interface_changes;
    time_ = frame.time;
    const FrameFormat format = frame_format(frame.extended, frame.fd);
    if (frame.kind == Frame::Kind::Data) {
      size_of(frame.id) = static_cast<std::uint8_t>(frame.size);
      sink.frame(frame.time, channel_, frame.id, format, std::span(frame.data).first(frame.size));
    } else if (frame.kind == Frame::Kind::Remote) {
      sink.remote_frame(frame.time, channel_, frame.id, format);
    } else {
      sink.error_frame(frame.time, channel_);
      after_error_frame_ = true;
    }
  }

  LineReader reader_;
  std::array<std::uint8_t, 8191> sizes_{}; ///< Of the last frame of each id.
  // Of the last frame:
  std::string interface_;
  std::uint64_t interface_changes_ = 0;
  Channel channel_{};
  Nanoseconds time_ = no_time;
  bool after_error_frame_ = false;
};

class CandumpDecoder final : public Decoder {
public:
  bool recognises(std::string_view head) const override {
    LineReader reader;
    return std::ranges::any_of(first_lines(head, "#"), [&](std::string_view line) {
      // Many a text has a word, a number and a bracket. With no timestamp, only a whole frame will do.
      return !line.starts_with('{') && (reader.read(line) || (line.starts_with('(') && reader.has_frame_shape()));
    });
  }
  std::unique_ptr<LogParser> open() const override { return std::make_unique<LineParser<Lines>>(longest_line); }
};

} // namespace
} // namespace archec::candump

ARCHEC_PLUGIN(archec::candump::CandumpDecoder)

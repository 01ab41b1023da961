// One line of either format:
//   [(TIME)] INTERFACE ID#DATA [R|T]
//   [(TIME)] INTERFACE [RX - -] ID [LENGTH] BYTE BYTE ... ['ascii']
#pragma once

#include "timestamp.hpp"

#include <string>

namespace archec::candump {

struct Frame {
  enum class Kind : std::uint8_t { Data, Remote, Error };

  Nanoseconds time = no_time;
  std::string_view interface;
  std::uint64_t interface_changes = 0; ///< While this stays as it is, so does the interface.
  Kind kind = Kind::Data;
  std::uint32_t id = 0;
  bool extended = false;
  bool fd = false;
  std::size_t size = 0;
  std::array<std::uint8_t, 65> data{}; ///< One more than a frame can have, to notice a longer one.
};

class LineReader {
public:
  /// Reads a line that has no indentation. If that fails, `problem` and `mend` say why.
  bool read(std::string_view text);

  const Frame& frame() const { return frame_; }
  /// Whether the line got as far as an id and its `#` or `[`, and so is a frame, if perhaps a damaged one.
  bool has_frame_shape() const { return has_frame_shape_; }
  const std::string& problem() const { return problem_; }
  std::string_view mend() const { return mend_; }

private:
  void read_interface(LineCursor& line);
  bool read_id(LineCursor& line);
  bool read_compact(LineCursor& line);
  bool read_compact_data(LineCursor& line);
  bool read_after_frame(LineCursor line);
  bool read_columns(LineCursor line);
  bool read_length(LineCursor& line, std::uint64_t& length);
  bool check_length(std::uint64_t length);
  [[gnu::cold]] bool fail(std::string_view problem, std::string_view mend = {});
  [[gnu::cold]] bool fail_at(std::string_view text, std::string_view problem, std::string_view mend);

  TimestampReader timestamps_;
  // The last interface with a blank on each side, if that fits in a word.
  std::uint64_t usual_ = 0;
  std::uint64_t usual_mask_ = 0;
  std::size_t usual_size_ = 0;
  Frame frame_;
  bool has_frame_shape_ = false;
  std::string problem_;
  std::string_view mend_;
};

} // namespace archec::candump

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
  bool read_id(LineCursor& line);
  bool read_compact(LineCursor& line);
  bool read_compact_data(LineCursor& line);
  bool read_columns(LineCursor& line);
  bool read_length(LineCursor& line, std::uint64_t& length);
  bool check_length(std::uint64_t length);
  bool fail(std::string problem, std::string_view mend = {});

  TimestampReader timestamps_;
  Frame frame_;
  bool has_frame_shape_ = false;
  std::string problem_;
  std::string_view mend_;
};

} // namespace archec::candump

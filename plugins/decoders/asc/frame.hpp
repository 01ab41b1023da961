// What follows the time on the line of a frame:
//   CHANNEL ID [NAME] DIRECTION d DLC BYTE... [Length = ... ID = ...]
//   CHANNEL ID [NAME] DIRECTION r ...
//   CHANNEL ErrorFrame ...
//   CANFD CHANNEL DIRECTION ID [NAME] BRS ESI DLC LENGTH BYTE... [DURATION BITS FLAGS ...]
//   CANFD CHANNEL ID DIRECTION BRS ESI d DLC LENGTH BYTE...          (as CANoe 8.0 wrote it)
//   CANFD CHANNEL DIRECTION ErrorFrame ...
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace archec::asc {

struct Frame {
  enum class Kind : std::uint8_t { Data, Remote, Error };

  Kind kind = Kind::Data;
  bool only_requested = false; ///< `TxRq`: it was handed to the controller, and has a line of its own once it is sent.
  bool extended = false;
  bool fd = false;
  std::uint32_t channel = 0;
  std::uint32_t id = 0;
  std::size_t size = 0;
  std::array<std::uint8_t, 64> data{};
};

/// Why a line is no frame. Most such lines are other records, so nothing is put into words until it is needed.
struct Mistake {
  std::string_view expected;
  std::string_view found; ///< The rest of the line.
  std::string_view mend;
};

struct Dialect {
  bool decimal = false; ///< `base dec`
  bool unended = false; ///< The line is the last and has no ending, so its last number may have lost digits.
};

/// Fills `frame` and gives true, or fills `mistake`.
bool read_frame(std::string_view text, Dialect dialect, Frame& frame, Mistake& mistake);

} // namespace archec::asc

// The lanes of a built-in check: when its messages came, and what its field held.
#pragma once

#include "field_values.hpp"
#include "plots/gauges.hpp"

#include "judge/check.hpp"

namespace archec::replay {

class MessageLanes {
public:
  MessageLanes(const sys::System& system, const judge::Exhibit& exhibit, Plot& plot);

  bool reads(sys::MessageId message, sys::FieldId field) const {
    return exhibit_.field == field && exhibit_.messages[0] == message;
  }
  void hear(sys::MessageId message, const log::Event& event, Nanoseconds now, FieldValues& values);

private:
  /// Picks scalars out of the field: a member's number, or nothing for every item of a list.
  using Path = std::vector<std::optional<std::size_t>>;
  struct Piece {
    Path path;
    sys::TypeId type;
  };

  void add_pieces(sys::TypeId type, const std::string& name, const Path& path);

  const sys::System& system_;
  const judge::Exhibit& exhibit_;
  Plot& plot_;
  std::vector<Piece> pieces_; ///< One for each lane after the first.
};

} // namespace archec::replay

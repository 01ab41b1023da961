// A sequence diagram: who sent what to whom, from the top down.
#pragma once

#include <archec/time.hpp>

#include <map>
#include <vector>

namespace archec::figures {

struct Chart {
  struct Row {
    enum class Kind : std::uint8_t {
      Message,  ///< from, to
      Lost,     ///< from, to
      InFlight, ///< from, to; it had not arrived by the end
      Note,     ///< from
      Remark,   ///< Of the whole run, such as a fault that begins.
      Gap,      ///< Stands for rows that are left out.
      Failure,
      Open,   ///< Of a fragment; the text is its operator: "loop".
      Branch, ///< The fragment's next.
      Close,
    };

    Kind kind = Kind::Message;
    std::string text;
    std::size_t from = 0;
    std::size_t to = 0;
    std::optional<Nanoseconds> time;
    std::map<std::size_t, std::string> states; ///< By lifeline: those that it is in from this row on.

    bool is_arrow() const { return kind <= Kind::InFlight; }
  };

  std::string caption;
  std::vector<std::string> lifelines;
  std::vector<Row> rows;
};

/// The states are in lanes beside it.
std::string svg_of(const Chart& chart);

} // namespace archec::figures

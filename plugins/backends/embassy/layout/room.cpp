#include "layout/room.hpp"

#include "base/text.hpp"

namespace archec::embassy::layout {

int width_of(std::string_view text) { return static_cast<int>(count_characters(text)); }

std::string_view first_line(std::string_view text) { return text.substr(0, text.find('\n')); }

std::string_view last_line(std::string_view text) { return text.substr(text.rfind('\n') + 1); }

int indentation_of(std::string_view line) {
  return static_cast<int>(std::min(line.find_first_not_of(' '), line.size()));
}

int breaks_in(std::string_view text) { return static_cast<int>(std::ranges::count(text, '\n')); }

bool only_closes(std::string_view text) {
  return last_line(text).find_first_not_of(" ()]}?>") == std::string_view::npos;
}

bool fits(std::string_view text, Room room) {
  if (width_of(first_line(text)) > room.width) return false;
  if (is_one_line(text)) return true;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1))
    if (width_of(first_line(text.substr(end + 1))) > columns) return false;
  return width_of(last_line(text)) <= room.start() + room.width;
}

bool is_better_below(std::string_view beside, std::string_view below) {
  const auto only_opens_beside = [&](char bracket) {
    return first_line(beside).ends_with(bracket) && !first_line(below).ends_with(bracket);
  };
  return is_one_line(below) || breaks_in(beside) > breaks_in(below) + 1 ||
         std::ranges::any_of(std::string_view("({["), only_opens_beside);
}

bool fit_in_a_row(std::span<const std::string> items, int width) {
  int total = items.empty() ? 0 : -2;
  for (const std::string& item : items) {
    if (!is_one_line(item)) return false;
    total += width_of(item) + 2;
  }
  return total <= std::max(width, 0);
}

std::string filled(std::span<const std::string> items, Room room) {
  std::string text;
  int taken = 0;
  for (const std::string& item : items) {
    const std::string piece = item + (&item == &items.back() ? "" : ",");
    if (taken > 0) {
      // The comma after the last item counts too, unless all are on one line.
      const int unwritten = &item == &items.back() && !is_one_line(text) ? 1 : 0;
      const bool has_room = taken + 1 + width_of(piece) + unwritten <= room.width;
      text += has_room ? " " : room.new_line();
      taken = has_room ? taken + 1 : 0;
    }
    text += piece;
    taken += width_of(piece);
  }
  return text;
}

} // namespace archec::embassy::layout

// The pieces that the report's sections share.
#pragma once

#include <archec/reporter.hpp>

namespace archec::html {

/// Escaped, and cut if it is very long.
std::string text(std::string_view raw, std::size_t most_bytes = 4000);
/// "1 drive", "2 drives"
std::string counted(std::size_t count, std::string_view noun);

/// "good", "bad", "doubt" or "idle": a class of report.css.
std::string_view mood_of(Verdict verdict);
std::string badge(std::string_view mood, std::string_view words);
inline std::string badge(Verdict verdict) { return badge(mood_of(verdict), name_of(verdict)); }
/// An id, and its title if it has one.
std::string heading(std::string_view id, std::string_view title);
std::string place(Location where);

/// `rows` are whole `<tr>` elements.
std::string table(std::string_view classes, const std::vector<std::string>& headings, std::string_view rows);
std::string row(const std::vector<std::string>& cells);

/// Pieces of the page, as many as fit in so many bytes. Once one does not, no later one is taken.
class Shelf {
public:
  explicit Shelf(std::size_t room) : room_(room) {}

  /// `make` is called only while there may be room. Gives whether the piece was taken.
  template <class Make>
  bool add(const Make& make) {
    const std::string piece = left_out_ == 0 ? make() : "";
    if (left_out_ > 0 || pieces_.size() + piece.size() > room_) return ++left_out_, false;
    pieces_ += piece;
    return true;
  }

  const std::string& pieces() const { return pieces_; }
  /// A paragraph that says how many were left out, and where to find them; empty if none was.
  std::string apology(std::string_view noun, std::string_view mend) const;

private:
  std::size_t room_;
  std::string pieces_;
  std::size_t left_out_ = 0;
};

} // namespace archec::html

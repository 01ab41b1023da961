// The pieces that the specification is made of. A `Markup` is safe to write into the page; a `std::string` is not.
#pragma once

#include "diagrams/diagrams.hpp"
#include "figures/drawing.hpp"

namespace archec::doc {

class Markup {
public:
  Markup() = default;
  /// Escapes it.
  Markup(const std::string& text);                        // NOLINT(google-explicit-constructor)
  Markup(const char* text) : Markup(std::string(text)) {} // NOLINT(google-explicit-constructor)
  /// For what archec itself has written.
  static Markup raw(std::string html);

  const std::string& html() const { return html_; }
  bool empty() const { return html_.empty(); }
  Markup& operator+=(const Markup& more) {
    html_ += more.html_;
    return *this;
  }
  friend Markup operator+(Markup first, const Markup& second) { return first += second; }

private:
  std::string html_;
};

using Cells = std::vector<Markup>;

/// Each of these gives nothing if it would hold nothing.
Markup element(std::string_view tag, const Markup& content, std::string_view classes = {});
inline Markup code(const std::string& text) { return element("code", text); }
inline Markup prose(const std::string& text) { return element("p", text, "text"); }
Markup joined(const Cells& items, const Markup& between = ", ");
inline Markup lines(const Cells& items) { return joined(items, Markup::raw("<br>")); }
/// Under a small heading.
Markup part(const char* heading, const Markup& content);
/// A column that is empty in every row is left out.
Markup table(const std::vector<const char*>& headings, const std::vector<Cells>& rows);
/// Names, each with its value.
Markup facts(const std::vector<std::pair<const char*, Markup>>& all);

/// Only the text, if the anchor is empty.
Markup link(const std::string& anchor, const Markup& text);
/// To the article of that kind and name.
inline Markup link_to(const char* kind, const std::string& name) { return link(diagrams::slug_of(kind, name), name); }
Markup links_to(const sys::System& system, std::span<const sys::MessageId> messages);

template <class Subject>
Markup figure(Subject subject) {
  return Markup::raw(figures::html_of(*figures::drawing_of(std::move(subject))));
}

} // namespace archec::doc

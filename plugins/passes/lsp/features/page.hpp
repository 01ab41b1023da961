// A hover's text. What comes from a user's files is shown as it is written, and is never taken for Markdown.
#pragma once

#include <string>
#include <vector>

namespace archec::lsp {

class Page {
public:
  // These add nothing if they are given nothing.
  void add_text(std::string text) { add(Style::Text, std::move(text)); }
  void add_arche(std::string text) { add(Style::Arche, std::move(text)); }
  /// Lines whose columns must stay in line.
  void add_lines(const std::vector<std::string>& lines);
  void add_table(const std::vector<std::vector<std::string>>& rows);

  std::string markdown() const;
  std::string plain_text() const;

private:
  enum class Style : std::uint8_t { Text, Arche, Fixed };
  void add(Style style, std::string text);

  std::vector<std::pair<Style, std::string>> blocks_;
};

} // namespace archec::lsp

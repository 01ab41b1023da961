#include "features/page.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

namespace archec::lsp {
namespace {

std::string escaped(std::string_view text) {
  std::string markdown;
  for (const char c : text) {
    // Four spaces would start a block of code, in which the backslashes show.
    if (c == '\r' || ((c == ' ' || c == '\t') && (markdown.empty() || markdown.ends_with('\n')))) continue;
    if (c == '\n') markdown += "  ";
    if (std::ispunct(static_cast<unsigned char>(c)) != 0) markdown += '\\';
    markdown += c;
  }
  return markdown;
}

std::string fenced(const std::string& text, std::string_view language) {
  std::string fence = "```";
  while (text.find(fence) != std::string::npos) fence += '`';
  return fmt::format("{0}{1}\n{2}\n{0}", fence, language, text);
}

} // namespace

void Page::add(Style style, std::string text) {
  if (!text.empty()) blocks_.emplace_back(style, std::move(text));
}

void Page::add_lines(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  text.erase(text.find_last_not_of('\n') + 1);
  add(Style::Fixed, std::move(text));
}

void Page::add_table(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::string> lines(rows.size());
  for (std::size_t column = 0; !rows.empty() && column < rows[0].size(); ++column) {
    std::uint32_t width = 0;
    for (const auto& row : rows) width = std::max(width, count_characters(row[column]));
    for (std::size_t i = 0; i < rows.size(); ++i)
      lines[i] += rows[i][column] + std::string(width + 2 - count_characters(rows[i][column]), ' ');
  }
  add_lines(lines);
}

std::string Page::markdown() const {
  std::string all;
  for (const auto& [style, text] : blocks_) {
    if (!all.empty()) all += "\n\n";
    all += style == Style::Text ? escaped(text) : fenced(text, style == Style::Arche ? "arche" : "text");
  }
  return all;
}

std::string Page::plain_text() const {
  std::string all;
  for (const auto& [style, text] : blocks_) all += (all.empty() ? "" : "\n\n") + text;
  return all;
}

} // namespace archec::lsp

#include "text/lines.hpp"

#include "codegen/page.hpp"

#include <boost/algorithm/string.hpp>

namespace archec::sysml {
namespace {

constexpr std::size_t width = 100;
constexpr const char* arche_keyword = "language \"arche\"";

/// An allow comment speaks of one line, so what had lines of its own in the model keeps them.
bool fits_in_one_line(const std::string& head, const Lines& body, Location where) {
  std::size_t length = head.size();
  for (const Line& line : body) {
    const bool is_elsewhere = line.where.line() != 0 && line.where.line() != where.line();
    if (line.text.empty() || line.text.starts_with(' ') || line.text.starts_with("then ") || is_elsewhere) return false;
    length += 1 + line.text.size();
  }
  return length <= width;
}

/// So that no `*/` ends the comment, and each text can be had back.
std::string escaped(std::string_view text) {
  std::string result;
  bool after_star = false;
  for (const char c : text) {
    if (after_star && c == '/') result += '\\';
    after_star = c == '*' || (after_star && c == '\\');
    result += c;
  }
  return result;
}

Lines comment_of(const std::string& keyword, Lines text) {
  if (text.empty()) return text;
  if (text.size() == 1) return {{keyword + " /* " + escaped(text[0].text) + " */", text[0].where}};
  for (Line& line : text)
    line.text = boost::trim_right_copy((&line == text.data() ? "/* " : " * ") + escaped(line.text));
  return Lines{{keyword}} + std::move(text) + Lines{{" */"}};
}

} // namespace

Lines& operator+=(Lines& lines, Lines more) {
  std::ranges::move(more, std::back_inserter(lines));
  return lines;
}

Lines operator+(Lines lines, Lines more) {
  lines += std::move(more);
  return lines;
}

Lines indented(Lines lines) {
  for (Line& line : lines)
    if (!line.text.empty()) line.text.insert(0, "    ");
  return lines;
}

Lines after(const std::string& words, Lines lines) {
  lines[0].text.insert(0, words);
  return lines;
}

Lines joined(Lines first, Lines second) {
  if (first.back().text != "}") return std::move(first) + std::move(second);
  first.pop_back();
  return std::move(first) + after("} ", std::move(second));
}

Lines in_sequence(std::vector<Lines> steps) {
  Lines all;
  for (Lines& step : steps) all += after(all.empty() ? "" : "then ", std::move(step));
  return all;
}

Lines paragraphs(std::vector<Lines> pieces) {
  Lines all;
  for (Lines& piece : pieces) {
    if (!all.empty() && !piece.empty()) all.emplace_back();
    all += std::move(piece);
  }
  return all;
}

Lines listing(std::vector<Lines> pieces) {
  std::vector<Lines> groups;
  bool after_short = false;
  for (Lines& piece : pieces) {
    if (piece.empty()) continue;
    const bool is_short = piece.size() == 1;
    if (!is_short || !after_short) groups.emplace_back();
    groups.back() += std::move(piece);
    after_short = is_short;
  }
  return paragraphs(std::move(groups));
}

Lines braces(const std::string& head, Lines body, Location where) {
  if (!body.empty() && !fits_in_one_line(head, body, where))
    return Lines{{head + " {", where}} + indented(std::move(body)) + Lines{{"}"}};
  std::string text = head + " {";
  for (const Line& line : body) text += " " + line.text;
  return {{text + " }", where}};
}

Lines element(const std::string& head, Lines body, Location where) {
  return body.empty() ? Lines{{head + ";", where}} : braces(head, std::move(body), where);
}

Lines comment(const std::string& keyword, const std::string& text) {
  if (text.empty()) return {};
  std::vector<std::string> split;
  boost::split(split, boost::replace_all_copy(text, "\r\n", "\n"), boost::is_any_of("\r\n"));
  Lines lines;
  for (std::string& line : split) lines.push_back({std::move(line)});
  return comment_of(keyword, std::move(lines));
}

Lines in_arche(const std::string& text, Location where) { return comment_of(arche_keyword, {{text, where}}); }

Lines in_arche(const std::function<void(codegen::Page&)>& write) {
  codegen::Page page("");
  write(page);
  Lines lines;
  for (std::size_t line = 0; line < page.size(); ++line) lines.push_back({page[line], page.where(line)});
  return comment_of(arche_keyword, std::move(lines));
}

} // namespace archec::sysml

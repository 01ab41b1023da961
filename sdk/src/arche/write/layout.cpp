// Lines, comments and blocks.
#include "arche/write/writers.hpp"

#include <boost/algorithm/string.hpp>

namespace archec::arche {
namespace {

/// A longer block is easier to read with a line for each statement.
constexpr std::size_t most_in_a_line = 3;
constexpr std::size_t width = 120;

/// Nothing if the lines after `head` hold a block or a comment, or are too many or too long. Nor if the model has
/// them on lines of their own, since an allow comment speaks of one line.
std::optional<std::string> in_one_line(Page& page, std::size_t head) {
  if (page.size() - head - 1 > most_in_a_line) return std::nullopt;
  std::string line = page[head];
  for (std::size_t at = head + 1; at < page.size(); ++at) {
    const std::string statement = boost::trim_left_copy(page[at]);
    if (statement.empty() || statement.starts_with("//") || statement.ends_with('}')) return std::nullopt;
    if (page.where(at).line() != 0 && page.where(at).line() != page.where(head).line()) return std::nullopt;
    line += (at == head + 1 ? " " : "; ") + statement;
  }
  line += " }";
  return line.size() <= width ? std::optional(line) : std::nullopt;
}

/// Gives whether the body has any lines.
bool open_and_close(Page& page, Location where, const std::string& head, const std::function<void()>& body) {
  const std::size_t first = page.size();
  add_line(page, where, head + " {");
  page.indent();
  body();
  page.outdent();
  if (page[page.size() - 1].empty()) page.erase(page.size() - 1, page.size());
  if (page.size() > first + 1 && page[first + 1].empty()) page.erase(first + 1, first + 2);
  const bool has_lines = page.size() > first + 1;
  if (const std::optional<std::string> line = in_one_line(page, first)) {
    page[first] = *line;
    page.erase(first + 1, page.size());
  } else {
    page.add("}");
  }
  return has_lines;
}

} // namespace

void add_line(Page& page, Location where, const std::string& text) {
  const Page::From from(page, where);
  page.add(text);
}

void add_doc(Page& page, const std::string& doc) {
  if (doc.empty()) return;
  std::vector<std::string> lines;
  boost::split(lines, boost::replace_all_copy(doc, "\r\n", "\n"), boost::is_any_of("\r\n"));
  for (std::string& line : lines) {
    // A supplier's comment must not become an allow comment.
    if (boost::trim_left_copy_if(line, boost::is_any_of("/* \t")).starts_with("archec:"))
      boost::replace_first(line, ":", " :");
    page.add(boost::trim_right_copy("/// " + line));
  }
}

void add_block(Page& page, Location where, const std::string& head, const std::function<void()>& body) {
  if (!open_and_close(page, where, head, body)) boost::erase_last(page[page.size() - 1], " { }");
}

void add_braces(Page& page, Location where, const std::string& head, const std::function<void()>& body) {
  open_and_close(page, where, head, body);
}

void join_blocks(Page& page, std::size_t second) {
  if (boost::trim_left_copy(page[second - 1]) != "}") return;
  page[second].insert(page.indentation(), "} ");
  page.erase(second - 1, second);
}

} // namespace archec::arche

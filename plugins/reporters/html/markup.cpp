#include "markup.hpp"

#include <fmt/core.h>

namespace archec::html {

std::string text(std::string_view raw, std::size_t most_bytes) {
  if (raw.size() <= most_bytes) return html_text(raw);
  while (most_bytes > 0 && (static_cast<unsigned char>(raw[most_bytes]) & 0xC0U) == 0x80) --most_bytes;
  return html_text(raw.substr(0, most_bytes)) + "…";
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string_view mood_of(Verdict verdict) {
  switch (verdict) {
  case Verdict::Pass: return "good";
  case Verdict::Fail:
  case Verdict::Error: return "bad";
  case Verdict::Skip: return "idle";
  default: return "doubt";
  }
}

std::string badge(std::string_view mood, std::string_view words) {
  return fmt::format(R"(<span class="badge {}">{}</span>)", mood, text(words));
}

std::string heading(std::string_view id, std::string_view title) {
  return fmt::format(R"(<span class="id">{}</span>{})", text(id),
                     title.empty() ? "" : R"( <span class="title">)" + text(title) + "</span>");
}

std::string place(Location where) { return where.file().empty() ? "" : "<code>" + text(where.text()) + "</code>"; }

std::string table(std::string_view classes, const std::vector<std::string>& headings, std::string_view rows) {
  std::string head;
  for (const std::string& each : headings) head += "<th>" + each + "</th>";
  return fmt::format(
      "<div class=\"card scroll\"><table class=\"{}\"><thead><tr>{}</tr></thead><tbody>\n{}</tbody></table></div>\n",
      classes, head, rows);
}

std::string row(const std::vector<std::string>& cells) {
  std::string all = "<tr>";
  for (const std::string& cell : cells) all += "<td>" + cell + "</td>";
  return all + "</tr>\n";
}

std::string Shelf::apology(std::string_view noun, std::string_view mend) const {
  if (left_out_ == 0) return {};
  return fmt::format("<p class=\"omission\">To stay small, this page leaves out {}. {}</p>\n",
                     counted(left_out_, fmt::format("more {}", noun)), mend);
}

} // namespace archec::html

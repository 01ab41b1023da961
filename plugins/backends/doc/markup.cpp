#include "markup.hpp"

#include <archec/html.hpp>

#include <fmt/core.h>

namespace archec::doc {

Markup::Markup(const std::string& text) : html_(html_text(text)) {}

Markup Markup::raw(std::string html) {
  Markup markup;
  markup.html_ = std::move(html);
  return markup;
}

Markup element(std::string_view tag, const Markup& content, std::string_view classes) {
  if (content.empty()) return {};
  return Markup::raw(fmt::format("<{0}{1}>{2}</{0}>", tag,
                                 classes.empty() ? "" : fmt::format(R"( class="{}")", classes), content.html()));
}

Markup joined(const Cells& items, const Markup& between) {
  Markup all;
  for (const Markup& item : items)
    if (!item.empty()) all += all.empty() ? item : between + item;
  return all;
}

Markup part(const char* heading, const Markup& content) {
  return content.empty() ? Markup() : element("h4", heading) + content;
}

Markup table(const std::vector<const char*>& headings, const std::vector<Cells>& rows) {
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < headings.size(); ++i)
    if (std::ranges::any_of(rows, [&](const Cells& row) { return !row[i].empty(); })) columns.push_back(i);
  Markup head;
  for (const std::size_t i : columns) head += element("th", headings[i]);
  Markup body;
  for (const Cells& row : rows) {
    Markup cells;
    for (const std::size_t i : columns) cells += Markup::raw("<td>") + row[i] + Markup::raw("</td>");
    body += element("tr", cells);
  }
  return element("div", element("table", element("thead", element("tr", head)) + element("tbody", body)), "scroll");
}

Markup facts(const std::vector<std::pair<const char*, Markup>>& all) {
  Markup list;
  for (const auto& [name, value] : all)
    if (!value.empty()) list += element("dt", name) + element("dd", value);
  return element("dl", list);
}

Markup link(const std::string& anchor, const Markup& text) {
  return anchor.empty() ? text : Markup::raw(fmt::format(R"(<a href="#{}">{}</a>)", html_text(anchor), text.html()));
}

Markup links_to(const sys::System& system, std::span<const sys::MessageId> messages) {
  Cells links;
  for (const sys::MessageId message : messages) links.push_back(link_to("message", system.messages[message].name));
  return joined(links);
}

} // namespace archec::doc

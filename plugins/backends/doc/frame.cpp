#include "chapters.hpp"

#include "figures/svg.hpp"

#include <fmt/core.h>

namespace archec::doc {
namespace {

constexpr std::uint32_t longest_frame = 64;
constexpr std::size_t most_pages = 8;

/// The raw value of each multiplexer.
using Page = std::map<sys::FieldId, Value>;
using Byte = std::array<sys::FieldId, 8>; ///< From its highest bit.

bool is_on(const Page& page, const sys::Message& message, const sys::Field& field) {
  if (!field.when) return true;
  const auto chosen = page.find(field.when->selector);
  return chosen != page.end() && is_on(page, message, message.fields[field.when->selector]) &&
         std::ranges::any_of(field.when->values, [&](const Range& range) { return range.contains(chosen->second); });
}

/// As few as it easily can, so that each field is on one.
std::vector<Page> pages_of(const sys::Message& message) {
  std::vector<Page> pages;
  for (const sys::Field& field : message.fields) {
    if (!field.when || !field.unusable.empty() ||
        std::ranges::any_of(pages, [&](const Page& page) { return is_on(page, message, field); }))
      continue;
    Page& page = pages.emplace_back();
    for (const sys::Field* at = &field; at->when && !at->when->values.empty(); at = &message.fields[at->when->selector])
      page[at->when->selector] = at->when->values[0].low;
  }
  return pages.empty() ? std::vector<Page>(1) : pages;
}

std::vector<Byte> bytes_of(const sys::Message& message, const Page& page) {
  std::vector<Byte> bytes(message.size);
  for (const sys::FieldId id : message.fields.ids())
    if (const sys::Field& field = message.fields[id]; field.unusable.empty() && is_on(page, message, field))
      for (const wire::Signal& signal : field.signals)
        for (const std::uint32_t bit : wire::bits_taken(signal))
          if (bit / 8 < bytes.size()) bytes[bit / 8].at(7 - bit % 8) = id;
  return bytes;
}

std::string cells_of(const sys::Message& message, const Byte& byte) {
  std::string cells;
  for (std::size_t first = 0, past = 0; first < byte.size(); first = past) {
    const sys::FieldId id = byte.at(first);
    while (past < byte.size() && byte.at(past) == id) ++past;
    const Markup name = id ? message.fields[id].name : "";
    cells +=
        fmt::format(R"(<td colspan="{}"{}>{}</td>)", past - first,
                    id ? fmt::format(R"( class="{}" title="{}")", figures::band_classes(id.index()), name.html()) : "",
                    name.html());
  }
  return cells;
}

/// "1", or "1..2" if the same fields are there up to 2.
std::string values_from(const sys::Message& message, sys::FieldId selector, const Value& value) {
  std::int64_t last = std::numeric_limits<std::int64_t>::max();
  for (const sys::Field& field : message.fields)
    for (const Range& range : field.when&& field.when->selector == selector ? field.when->values : std::vector<Range>())
      if (range.high >= value)
        last = std::min(last, range.low > value ? range.low.as_integer() - 1 : range.high.as_integer());
  return to_text(value) + (last > value.as_integer() ? fmt::format("..{}", last) : "");
}

Markup frame_of(const sys::Message& message, const Page& page) {
  Cells choices;
  for (const auto& [selector, value] : page)
    choices.emplace_back(message.fields[selector].name + " is " + values_from(message, selector, value));
  std::string html = element("caption", choices.empty() ? Markup() : "When " + joined(choices, " and ")).html() +
                     "<thead><tr><th>byte / bit</th>";
  for (int bit = 7; bit >= 0; --bit) html += fmt::format("<th>{}</th>", bit);
  html += "</tr></thead>";
  const std::vector<Byte> bytes = bytes_of(message, page);
  for (std::size_t first = 0, past = 0; first < bytes.size(); first = past) {
    while (past < bytes.size() && bytes[past] == bytes[first]) ++past;
    html += fmt::format("<tr><th>{}{}</th>{}</tr>", first, past - first > 1 ? fmt::format("–{}", past - 1) : "",
                        cells_of(message, bytes[first]));
  }
  return element("table", Markup::raw(html), "frame");
}

} // namespace

Markup frames_of(const sys::Message& message) {
  if (message.log_only || message.fields.empty() || message.size == 0 || message.size > longest_frame) return {};
  const std::vector<Page> pages = pages_of(message);
  Markup frames;
  for (const Page& page : std::span(pages).first(std::min(pages.size(), most_pages))) frames += frame_of(message, page);
  if (pages.size() > most_pages)
    frames += element("p", fmt::format("The table also has the fields of {} more pages.", pages.size() - most_pages),
                      "faint");
  return frames;
}

} // namespace archec::doc

#include <archec/html.hpp>

#include "figures/drawing.hpp"
#include "figures/style_sheets.hpp"

#include <archec/reporter.hpp>

#include <fmt/core.h>

namespace archec {

std::string html_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    switch (c) {
    case '&': escaped += "&amp;"; break;
    case '<': escaped += "&lt;"; break;
    case '>': escaped += "&gt;"; break;
    case '"': escaped += "&quot;"; break;
    case '\'': escaped += "&#39;"; break;
    default: escaped += c;
    }
  }
  return escaped;
}

std::string html_page(std::string_view title, std::string_view style, std::string_view body) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>
{}{}</style>
</head>
<body>
{}</body>
</html>
)",
                     html_text(title), figures::style_sheets().at("page.css"), style, body);
}

std::string figures::html_of(const Drawing& drawing) {
  return fmt::format("<figure><div class=\"scroll\">{}</div><figcaption>{}</figcaption></figure>\n", drawing.svg(),
                     html_text(drawing.caption()));
}

const std::string& Figure::caption() const { return drawing_->caption(); }
std::string Figure::html() const { return html_of(*drawing_); }

} // namespace archec

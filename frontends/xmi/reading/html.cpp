// Cameo saves a text as HTML once any of it is formatted.
#include "reading/reading.hpp"

#include "base/text.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim_all.hpp>
#include <libxml/HTMLparser.h>

namespace archec::xmi {
namespace {

void collect(const xmlNode* first, std::string& text) {
  for (const xmlNode* node = first; node != nullptr; node = node->next) {
    if (node->type == XML_TEXT_NODE) text += reinterpret_cast<const char*>(node->content);
    if (node->type != XML_ELEMENT_NODE) continue;
    const std::string_view tag = reinterpret_cast<const char*>(node->name);
    if (tag == "head" || tag == "style") continue;
    const htmlElemDesc* known = htmlTagLookup(node->name);
    const bool stands_apart = tag == "br" || (known != nullptr && known->isinline == 0);
    text += stands_apart ? " " : tag == "sup" ? "^" : ""; // 10³ is not 103.
    collect(node->children, text);
    if (stands_apart) text += ' ';
  }
}

} // namespace

std::string plain_text(const std::string& text) {
  std::string plain = boost::trim_copy(text);
  const std::string start = lower_case(plain.substr(0, 5));
  if (start != "<html" && start != "<!doc" && !start.starts_with("<p>")) return plain;
  const std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> page(
      htmlReadMemory(plain.data(), static_cast<int>(plain.size()), nullptr, "UTF-8",
                     HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET),
      xmlFreeDoc);
  if (!page) return plain;
  plain.clear();
  collect(page->children, plain);
  boost::replace_all(plain, "\u00A0", " ");
  return boost::trim_fill_copy(plain, " ");
}

} // namespace archec::xmi

#include "library/port.hpp"

#include <cstring>

namespace archec::embassy {

std::string Port::wrap(sys::MessageId message, const std::string& fields) const {
  if (!is_enum) return fields;
  return type + "::" + types->name_of(message) + (types->has_fields(message) ? "(" + fields + ")" : "");
}

void Port::for_each(Source& out, const std::string& whole, std::span<const sys::MessageId> those, const Visit& visit,
                    const std::string& otherwise) const {
  if (those.empty()) return;
  if (!is_enum) return visit(those[0], whole);
  const bool is_lone = those.size() == 1 && otherwise.empty();
  if (!is_lone) out.open("match {}", whole);
  for (const sys::MessageId message : those) {
    const std::size_t head = out.size();
    if (is_lone && messages.size() > 1)
      out.open("if let {} = {}", wrap(message, "fields"), whole);
    else if (is_lone)
      out.line("let {} = {};", wrap(message, "fields"), whole);
    else
      out.open("{} =>", wrap(message, "fields"));
    visit(message, types->has_fields(message) ? "fields" : types->name_of(message));
    if (const std::size_t at = out[head].find("(fields)"); at != std::string::npos && !out.mentions("fields", head))
      out[head].replace(at, std::strlen("(fields)"), "(_)");
    if (!is_lone) out.close_arm();
  }
  if (!is_lone && those.size() < messages.size()) out.line("_ => {}", otherwise.empty() ? "{}" : otherwise + ",");
  if (!is_lone || messages.size() > 1) out.close();
}

void Port::declare_type(Source& out) const {
  out.add("#[derive(Clone, Copy, Debug, PartialEq)]");
  out.open("pub enum {}", type.substr(type.rfind(':') + 1));
  for (const sys::MessageId message : messages)
    out.line("{}{},", types->name_of(message), types->has_fields(message) ? "(" + types->name_of(message) + ")" : "");
  out.close_item();
}

} // namespace archec::embassy

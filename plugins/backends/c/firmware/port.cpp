#include "firmware/port.hpp"

namespace archec::c {

std::string Port::fields_in(const std::string& whole, sys::MessageId message) const {
  if (!with_fields.contains(message)) return "";
  return is_tagged ? member_text(whole, types->stem_of(message)) : whole;
}

void Port::fill(Source& out, const std::string& whole, sys::MessageId message, const std::string& fields) const {
  if (is_tagged) out.line("{} = {};", member_text(whole, "id"), types->id_of(message));
  if (with_fields.contains(message)) out.line("{} = {};", fields_in(whole, message), fields);
}

std::string Port::argument(Source& out, sys::MessageId message, const std::string& fields) const {
  if (!is_tagged) return type.empty() ? "" : address_of(fields);
  out.line("{} {} = {{0}};", type, name());
  fill(out, name(), message, fields);
  return "&" + name();
}

void Port::for_each(Source& out, const std::string& whole, std::span<const sys::MessageId> those,
                    const Visit& visit) const {
  if (those.empty()) return;
  if (!is_tagged) return visit(those[0], fields_in(whole, those[0]));
  out.open("switch ({})", member_text(whole, "id"));
  for (const sys::MessageId message : those) {
    out.begin_case(types->id_of(message));
    visit(message, fields_in(whole, message));
    out.end_case();
  }
  out.close_switch();
}

void Port::declare_type(Source& out, const std::string& about) const {
  if (!is_tagged) return;
  out.comment(about);
  out.open("typedef struct");
  out.line("arche_message_t id;{}", with_fields.empty() ? "" : " /* Only the member for this one counts. */");
  for (const sys::MessageId message : with_fields) out.line("{} {};", types->name_of(message), types->stem_of(message));
  out.close(" " + type + ";");
  out.blank();
}

} // namespace archec::c

#include "library/port.hpp"

#include "code/words.hpp"

namespace archec::embassy {
namespace {

bool mention(const Texts& lines, std::string_view name) {
  return std::ranges::any_of(lines, [&](const std::string& line) {
    return std::ranges::any_of(words_of(line), [&](const Word& word) { return word.text == name && word.is_free(); });
  });
}

} // namespace

std::string Port::wrap(sys::MessageId message, const std::string& fields) const {
  if (!is_enum) return fields;
  return type + "::" + types->name_of(message) + (types->has_fields(message) ? "(" + fields + ")" : "");
}

void Port::write_match(Source& out, const std::string& whole, const Handle& handle) const {
  if (!is_enum) {
    for (const std::string& statement : handle(messages[0], whole)) out.add(statement);
    return;
  }
  std::vector<Arm> arms;
  for (const sys::MessageId message : messages) {
    const Texts statements = handle(message, types->has_fields(message) ? "fields" : types->name_of(message));
    arms.push_back({wrap(message, mention(statements, "fields") ? "fields" : "_"), statements});
  }
  embassy::write_match(out, whole, std::move(arms), true);
}

void Port::declare_type(Source& out) const {
  out.add("#[derive(Clone, Copy, Debug, PartialEq)]");
  out.open("pub enum {}", type.substr(type.rfind(':') + 1));
  for (const sys::MessageId message : messages)
    out.line("{}{},", types->name_of(message), types->has_fields(message) ? "(" + types->name_of(message) + ")" : "");
  out.close_item();
}

} // namespace archec::embassy

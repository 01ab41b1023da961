#include "judge/field_checks.hpp"

#include <fmt/core.h>

namespace archec::judge {

FieldCheck::FieldCheck(const std::string& kind, const Gate& gate, const sys::System& system, sys::MessageId message,
                       sys::FieldId field)
    : LogCheck(
          {field_check_id(kind, system.messages[message], field), "", system.messages[message].fields[field].where},
          gate),
      system_(system), message_(system.messages[message]), field_(message_.fields[field]), message_id_(message),
      field_id_(field) {}

std::string field_check_id(std::string_view kind, const sys::Message& message, sys::FieldId field) {
  return fmt::format("{} {}.{}", kind, message.name, message.fields[field].name);
}

std::string FieldCheck::why_not_checkable(const Evidence& evidence) const {
  if (!field_.unusable.empty()) return "the field cannot be read: " + field_.unusable;
  if (shown_) return {};
  return evidence.never_shows(evidence.was_seen(message_id_) ? fmt::format("a value of `{}`", name())
                                                             : fmt::format("`{}`", message_.name));
}

std::string FieldCheck::nothing_examined() const {
  return fmt::format("`{}` never came while the check applied", name());
}

} // namespace archec::judge

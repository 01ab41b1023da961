#include "trace/wording.hpp"

#include "wire/field.hpp"

#include <fmt/core.h>

namespace archec::trace {

std::string text_of(const prog::Types& types, const sys::System& system, const sys::Passage& passage) {
  const sys::Message& message = system.messages[passage.message];
  std::string fields;
  for (std::size_t i = 0; i < passage.fields.size(); ++i)
    if (const sys::Field& field = message.fields[sys::FieldId(i)];
        field.unusable.empty() && wire::is_on_page(message, field, passage.fields))
      fields += fmt::format("{}{} = {}", fields.empty() ? "" : ", ", field.name,
                            types.text_of(field.type, passage.fields[i]));
  return fields.empty() ? message.name : fmt::format("{}({})", message.name, fields);
}

} // namespace archec::trace

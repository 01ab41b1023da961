#include "field_values.hpp"

#include "log/topics.hpp"
#include "wire/field.hpp"

namespace archec::replay {

std::vector<std::optional<Value>> FieldValues::of(const sys::Message& message, const log::Event& event) {
  std::vector<std::optional<Value>> values(message.fields.size());
  named_values_.resize(std::max(named_values_.size(), values.size()));
  frame_values_.resize(named_values_.size());
  for (const sys::FieldId id : message.fields.ids()) {
    const sys::Field& field = message.fields[id];
    if (!field.unusable.empty()) continue;
    const wire::Presence unless_named = field.when ? wire::Presence::OtherPage : wire::Presence::CutOff;
    const wire::Presence presence = event.has_content() ? unless_named : wire::presence(message, field, event.data());
    if (presence == wire::Presence::CutOff) values[id.index()] = Value();
    if (presence == wire::Presence::Present)
      values[id.index()] = wire::read_field(system_.types, field, event.data(), frame_values_[id.index()]);
  }
  std::string problem; // The value is then unknown, which is warned of.
  if (!event.has_content()) return values;
  const log::Content& content = event.content();
  std::span<const log::Token> tokens = content.tokens;
  for (std::size_t i = 0; !tokens.empty(); ++i) {
    const sys::FieldId id = message.fields.find(content.is_row ? content.topic->columns[i] : take_key(tokens));
    if (id && message.fields[id].unusable.empty())
      values[id.index()] = named_values_[id.index()].read(system_, message.fields[id].type, tokens, problem);
    else
      skip_value(tokens);
  }
  return values;
}

} // namespace archec::replay

#include "engine/words.hpp"

namespace archec::engine {
namespace {

/// With itself, at every depth.
std::size_t values_in(const prog::Types& types, prog::TypeId type) {
  if (types[type].is_list()) return 1 + types.pieces_in(type) * values_in(types, types[type].element);
  std::size_t count = 1;
  for (const sys::Member& member : types[type].members) count += values_in(types, member.type);
  return count;
}

} // namespace

void add_words(const prog::Types& types, prog::TypeId type, const Value& value, std::vector<Word>& words,
               const std::function<Word(std::string_view)>& number_of) {
  if (types.is_compound(type)) {
    for (std::size_t i = 0; i < types.pieces_in(type); ++i)
      add_words(types, types.piece_of(type, i), value.known() ? value.as_list()[i] : value, words, number_of);
    return;
  }
  const Value scalar = value.known() ? value : types.zero_of(type);
  if (scalar.kind() == Value::Kind::Text)
    words.push_back(number_of(scalar.as_text()));
  else
    words.push_back(types.is_real(type) ? word_of(scalar.as_real()) : word_of(scalar));
}

ValueReader::ValueReader(const Image& image, prog::TypeId type)
    : image_(image), values_(values_in(image.program.types, type)) {
  std::size_t used = 1;
  lay_out(type, 0, used);
}

void ValueReader::lay_out(prog::TypeId type, std::size_t position, std::size_t& used) {
  const prog::Types& types = image_.program.types;
  if (!types.is_compound(type)) {
    const Value::Kind kind = types[type].is_scalar() ? types.range_of(type).high.kind() : Value::Kind::Text;
    scalars_.push_back({static_cast<std::uint32_t>(position), kind});
    return;
  }
  const std::size_t first = std::exchange(used, used + types.pieces_in(type));
  values_[position] = Value::list(std::span(values_).subspan(first, types.pieces_in(type)));
  for (std::size_t i = 0; i < types.pieces_in(type); ++i) lay_out(types.piece_of(type, i), first + i, used);
}

} // namespace archec::engine

// Between the engine's words and values.
#pragma once

#include "engine/image.hpp"

#include <bit>

namespace archec::engine {

inline Word word_of(double real) { return std::bit_cast<Word>(real); }
inline double real_of(Word word) { return std::bit_cast<double>(word); }

/// For a number of the kind that the word is to hold.
inline Word word_of(const Value& value) {
  return value.is_real() ? word_of(value.as_real()) : static_cast<Word>(value.as_bits());
}

/// The number that a word holds, where `range` is that of its place or its expression.
inline Value value_of(Word word, const Range& range) {
  if (range.low.is_real()) return Value::real(real_of(word));
  return range.high.kind() == Value::Kind::Large ? Value::unsigned_integer(static_cast<std::uint64_t>(word))
                                                 : Value::integer(word);
}

/// Appends a word for each scalar. `number_of` numbers a text.
void add_words(const prog::Types& types, prog::TypeId type, const Value& value, std::vector<Word>& words,
               const std::function<Word(std::string_view)>& number_of = {});

/// Reads values of one type, and allocates nothing as it does.
class ValueReader {
public:
  ValueReader(const Image& image, prog::TypeId type);
  ValueReader(const ValueReader&) = delete; // Its lists point into itself.
  ValueReader(ValueReader&&) = default;

  /// A list is good until the next call.
  const Value& read(const Word* words) {
    for (const Scalar& scalar : scalars_) values_[scalar.position] = scalar_at(*words++, scalar.kind);
    return values_[0];
  }

private:
  struct Scalar {
    std::uint32_t position;
    Value::Kind kind;
  };

  Value scalar_at(Word word, Value::Kind kind) const {
    if (kind == Value::Kind::Integer) return Value::integer(word);
    if (kind == Value::Kind::Real) return Value::real(real_of(word));
    return kind == Value::Kind::Large ? Value::unsigned_integer(static_cast<std::uint64_t>(word))
                                      : Value::text(image_.texts[static_cast<std::size_t>(word)]);
  }
  void lay_out(prog::TypeId type, std::size_t position, std::size_t& used);

  const Image& image_;
  std::vector<Value> values_;
  std::vector<Scalar> scalars_;
};

} // namespace archec::engine

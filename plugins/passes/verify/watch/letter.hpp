// What one observation shows a property: the truth of its conditions, and hardly anything else.
#pragma once

#include "monitor/moment.hpp"
#include "search/bits.hpp"

namespace archec::verify {

using monitor::Truth;

/// Something that a property's gates read.
struct Reading {
  enum class Kind : std::uint8_t {
    Condition,
    Changing, ///< The operand of `changes`. Its truth says whether it is known, and its value is a fingerprint.
    Capture,  ///< The operand of `trigger`; the same, but its value is its word.
    Passage,  ///< Whether the message is published in this observation.
  };

  Kind kind = Kind::Condition;
  const sys::Expr* expr = nullptr;
  sys::MessageId message;
};

/// Where things stand in a letter, which is a row too.
struct Alphabet {
  struct Sign {
    BitField truth;
    BitField erred;
    BitField is_new; ///< In a step that is observed in turns: this turn brings something that it reads.
    BitField value;
    BitField kind; ///< Of a captured value.
  };

  explicit Alphabet(std::span<const Reading> readings) {
    Bits bits;
    state = bits.add(~std::uint32_t{0}, {});
    for (BitField* flag : {&is_wait, &repeats, &goes_on, &hears_message}) *flag = bits.add(1, {});
    for (const Reading& reading : readings) {
      const bool captures = reading.kind == Reading::Kind::Capture;
      const bool has_value = captures || reading.kind == Reading::Kind::Changing;
      signs.push_back({bits.add(2, {}), bits.add(1, {}), bits.add(1, {}),
                       bits.add(has_value ? ~std::uint64_t{0} : 0, {}), bits.add(captures ? 3 : 0, {})});
    }
    duration = bits.add(~std::uint64_t{0}, {});
    width = bits.words();
  }

  BitField state; ///< Of the automaton that is to read it.
  BitField is_wait;
  BitField duration; ///< Of a wait, whose signs are those of a quiet observation.
  BitField repeats;
  BitField goes_on;
  BitField hears_message;
  std::vector<Sign> signs;
  std::size_t width = 0;
};

} // namespace archec::verify

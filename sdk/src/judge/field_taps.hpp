// The fields that are read of one message at one place: where it is published, or at a port.
#pragma once

#include "judge/field_checks.hpp"
#include "judge/kept_value.hpp"
#include "judge/readers.hpp"

namespace archec::judge {

class FieldTaps {
public:
  explicit FieldTaps(const sys::Message& message) : message_(message) {}

  void add(sys::FieldId field, Reader reader) { tap(field).readers.push_back(reader); }
  void add(ValueCheck& check) { tap(check.field_id()).checks.push_back(&check); }
  bool empty() const { return taps_.empty(); }

  /// Before the engine's step, with a value for each field.
  void show(const Supply& to, std::span<const Value> fields) {
    for (Tap& tap : taps_) {
      const Value& given = fields[tap.id.index()];
      if (tap.is_plain && given.kind() < Value::Kind::Text)
        show_field(to, tap.readers, given, given, std::exchange(tap.value, given));
      else
        show_with_care(to, tap, fields);
    }
  }
  /// After it: hands the values last shown to the built-in checks.
  void examine(Arrival arrival) const {
    for (const Tap& tap : taps_)
      for (ValueCheck* check : tap.checks)
        if (tap.present && tap.value.known()) check->examine(tap.value, arrival);
  }

private:
  struct Tap {
    sys::FieldId id;
    bool is_plain = false; ///< It is always there, always valid and not scaled.
    bool present = true;
    Value value;
    std::vector<Reader> readers;
    std::vector<ValueCheck*> checks;
    /// The engine still points into the last value's storage when `prev` reads it, so two take turns.
    std::array<KeptValue, 2> kept;
    std::size_t turn = 0;
  };

  Tap& tap(sys::FieldId id);
  void show_with_care(const Supply& to, Tap& tap, std::span<const Value> fields) const;

  const sys::Message& message_;
  std::vector<Tap> taps_;
};

} // namespace archec::judge

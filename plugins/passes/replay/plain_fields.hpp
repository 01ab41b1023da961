// The usual field of a frame: a number that is always there and always valid, of which formulas read only the value.
#pragma once

#include "evidence.hpp"

#include "monitor/engine.hpp"

namespace archec::replay {

/// Side by side in one array, since each frame is another message, and chasing pointers would cost more than the work.
class PlainFields {
public:
  /// `previous` and `last` are for `prev`, if that is read: its observable, and where the last value is kept.
  void add(wire::Window window, const wire::Signal& signal, sys::ObservableId value, sys::ObservableId previous,
           Value* last) {
    fields_.push_back(
        {window, signal.scaling.value_or(wire::Scaling(1, 0)), signal.scaling.has_value(), value, previous, last});
  }

  /// For a frame that is as long as its message.
  void show(wire::Bytes frame, monitor::Engine& engine, Evidence& evidence) const {
    for (const Field& field : fields_) {
      const std::int64_t raw = field.window.raw(frame);
      const double number = field.scaling.apply(static_cast<double>(raw));
      const Value value = field.is_scaled ? Value::real(number) : Value::integer(raw);
      engine.set(field.value, value, number);
      evidence.saw_value_of(field.value);
      if (!field.previous) continue;
      const Value previous = std::exchange(*field.last, value);
      engine.set(field.previous, previous);
      if (previous.known()) evidence.saw_value_of(field.previous);
    }
  }

private:
  struct Field {
    wire::Window window;
    wire::Scaling scaling;
    bool is_scaled;
    sys::ObservableId value;
    sys::ObservableId previous;
    Value* last;
  };

  std::vector<Field> fields_;
};

} // namespace archec::replay

// The usual field of a frame: a number that is always there and always valid, of which formulas read only the value.
#pragma once

#include "judge/evidence.hpp"
#include "monitor/engine.hpp"

namespace archec::replay {

/// Side by side in one array, since each frame is another message, and chasing pointers would cost more than the work.
class PlainFields {
public:
  struct Field {
    wire::Window window;
    std::optional<wire::Scaling> scaling;
    sys::ObservableId value;
    sys::ObservableId previous; ///< None unless `prev` reads it.
    bool is_followed = false;
  };

  void prepare(std::vector<Field> fields, monitor::Engine& engine) {
    std::vector<sys::ObservableId> ids;
    for (Field& field : fields) {
      ids.push_back(field.value);
      if (field.previous) ids.push_back(field.previous);
      field.is_followed = engine.is_followed(field.value) || (field.previous && engine.is_followed(field.previous));
    }
    fields_ = std::move(fields);
    group_ = engine.quantities().group(ids);
  }

  /// For a frame that is as long as its message.
  void show(wire::Bytes frame, monitor::Engine& engine) const {
    if (fields_.empty()) return;
    for (const Field& field : fields_) {
      const std::int64_t raw = field.window.raw(frame);
      const double number = field.scaling ? field.scaling->apply(static_cast<double>(raw)) : static_cast<double>(raw);
      const Value value = field.scaling ? Value::real(number) : Value::integer(raw);
      if (field.previous || field.is_followed) [[unlikely]]
        set_with_care(field, value, engine);
      else
        engine.put(field.value, value, number);
    }
    engine.quantities().note(group_);
  }

  /// After each of the first two frames that were shown in a row.
  void note_evidence(const monitor::Engine& engine, judge::Evidence& evidence) const {
    for (const Field& field : fields_)
      for (const sys::ObservableId id : {field.value, field.previous})
        if (id && engine.observed()[id.index()].known()) evidence.saw_value_of(id);
  }

private:
  static void set_with_care(const Field& field, Value value, monitor::Engine& engine) {
    const auto put = [&](sys::ObservableId id, Value given) {
      if (field.is_followed) engine.tell_followers(id, given);
      engine.put(id, given, eval::Sketches::number_of(given));
    };
    if (field.previous) put(field.previous, engine.observed()[field.value.index()]);
    put(field.value, value);
  }

  std::vector<Field> fields_;
  monitor::Quantities::Group group_;
};

} // namespace archec::replay

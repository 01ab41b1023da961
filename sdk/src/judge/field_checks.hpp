// The built-in checks on one field: its range, its counter, its checksum.
#pragma once

#include "judge/log_check.hpp"
#include "wire/field_checksum.hpp"

namespace archec::judge {

/// "range ID_141.GEAR"
std::string field_check_id(std::string_view kind, const sys::Message& message, sys::FieldId field);

class FieldCheck : public LogCheck {
public:
  FieldCheck(const std::string& kind, const Gate& gate, const sys::System& system, sys::MessageId message,
             sys::FieldId field);

  sys::MessageId message_id() const { return message_id_; }
  sys::FieldId field_id() const { return field_id_; }
  const sys::Field& field() const { return field_; }
  Exhibit exhibit(Nanoseconds /*first*/) const override { return {.messages = {message_id_}}; }

protected:
  /// "ID_141.GEAR"
  std::string name() const { return message_.name + "." + field_.name; }
  std::string why_not_checkable(const Evidence& evidence) const override;
  std::string nothing_examined() const override;

  const sys::System& system_;
  const sys::Message& message_;
  const sys::Field& field_;
  bool shown_ = false; ///< Whether the logs ever had what it needs, open gate or not.

private:
  sys::MessageId message_id_;
  sys::FieldId field_id_;
};

/// One that looks at the field's value, in each message that is used.
class ValueCheck : public FieldCheck {
public:
  using FieldCheck::FieldCheck;
  /// The field is in this frame.
  virtual void examine(wire::Bytes frame, Arrival arrival) = 0;
  /// The log gives the field by name, with this value.
  virtual void examine(const Value& value, Arrival arrival) = 0;
};

/// Whether the type, or one inside it, has a range.
bool has_range(const sys::System& system, sys::TypeId id);

/// An unbroken stretch outside the range is one violation.
class RangeCheck final : public ValueCheck {
public:
  RangeCheck(const Gate& gate, const sys::System& system, sys::MessageId message, sys::FieldId field);
  void examine(wire::Bytes frame, Arrival arrival) override;
  void examine(const Value& value, Arrival arrival) override;
  Exhibit exhibit(Nanoseconds /*first*/) const override {
    return {.messages = {message_id()}, .field = field_id(), .is_of_range = true};
  }

  // For a RangeScreen:
  /// Nothing unless the field is one number on the wire.
  std::optional<Range> raw_range() const;
  bool is_outside() const { return was_outside_; }
  /// So many values were inside the range, and were not shown to it.
  void count_inside(std::uint64_t values);

private:
  struct Limit {
    const wire::Signal* signal;
    sys::TypeId type;
    Range raw;
  };
  struct Breach {
    sys::TypeId type;
    Value value;
  };

  void add_limits(sys::TypeId id, std::size_t& signal);
  std::optional<Breach> breach_in(sys::TypeId id, const Value& value) const;
  void record(const std::optional<Breach>& breach, Nanoseconds now);
  void note_excess(const Breach& breach, Nanoseconds now);
  std::optional<Worst> worst() const override;

  std::vector<Limit> limits_;
  std::optional<Range> range_; ///< If the field is one number.
  bool was_outside_ = false;
  /// The value that was furthest outside, and by how much.
  std::optional<Breach> furthest_;
  double excess_ = 0;
  Nanoseconds furthest_at_ = 0;
};

class CounterCheck final : public ValueCheck {
public:
  CounterCheck(const Gate& gate, const sys::System& system, sys::MessageId message, sys::FieldId field);
  void examine(wire::Bytes frame, Arrival arrival) override {
    // Nearly every frame has the value that follows the last.
    Value& last = last_.of(arrival.source, {});
    const std::int64_t next =
        last.as_integer() == cycle_.high.as_integer() ? cycle_.low.as_integer() : last.as_integer() + 1;
    if (!window_ || !last.known() || !applies() || window_->raw(frame) != next) return examine_fully(frame, arrival);
    last = Value::integer(next);
    count_examined();
  }
  void examine(const Value& value, Arrival arrival) override;
  Exhibit exhibit(Nanoseconds /*first*/) const override { return {.messages = {message_id()}, .field = field_id()}; }

private:
  std::string nothing_examined() const override;
  void examine_fully(wire::Bytes frame, Arrival arrival);
  void count(const Value& raw, Arrival arrival);

  Range cycle_;
  std::optional<wire::Window> window_;
  BySource<Value> last_;
};

/// This one runs whether or not its verdict was asked for, since a frame that fails it is not used.
class ChecksumCheck final : public FieldCheck {
public:
  ChecksumCheck(const Gate& gate, const sys::System& system, sys::MessageId message, sys::FieldId field);
  bool accepts(std::uint32_t id, wire::Bytes frame, Nanoseconds now) {
    // Nearly every frame is whole and right.
    if (!window_ || frame.size < size_ || checksum_.plain(frame) != window_->raw(frame)) return judge(id, frame, now);
    shown_ = true;
    if (applies()) count_examined();
    return true;
  }
  monitor::Judgement conclude(const Evidence& evidence, Nanoseconds end) override;

private:
  std::string why_not_checkable(const Evidence& evidence) const override;
  bool judge(std::uint32_t id, wire::Bytes frame, Nanoseconds now);

  wire::FieldChecksum checksum_;
  std::optional<wire::Window> window_; ///< If it is in every whole frame, and is plain.
  std::uint32_t size_;
};

} // namespace archec::judge

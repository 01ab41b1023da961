#include "wire/field_checksum.hpp"

#include "wire/field.hpp"

#include <fmt/core.h>

namespace archec::wire {

FieldChecksum::FieldChecksum(const sys::System& system, const sys::Message& message, const sys::Field& field)
    : system_(system), message_(message), checksum_(field.checksum.value_or(sys::Checksum())),
      checksummer_(checksum_.algorithm, field.signals[0]), evaluator_(system), own_bits_(bits_taken(field.signals[0])) {
  for (const sys::Field& other : message.fields)
    if (other.counter && counter_ == nullptr) counter_ = &other;
  if (checksum_.data_ids.size() == 1) data_id_ = {checksum_.data_ids[0], false};
}

Value FieldChecksum::by_function(std::uint32_t id, Bytes frame) {
  const sys::Function& function = system_.functions[checksum_.function];
  const sys::Type& parameter = system_.types[function.body.locals[2].type];
  bytes_.assign(parameter.kind == sys::Type::Kind::Array ? parameter.length : frame.size, Value::integer(0));
  for (std::size_t i = 0; i < std::min(bytes_.size(), frame.size); ++i) bytes_[i] = Value::integer(frame.data[i]);
  // The encoder works it out before the field is filled in.
  for (const std::uint32_t bit : own_bits_)
    if (bit / 8 < bytes_.size())
      bytes_[bit / 8] = Value::unsigned_integer(bytes_[bit / 8].as_bits() & ~(1U << (bit % 8)));
  const Value result = evaluator_.call(
      function, std::array{Value::integer(id), Value::unsigned_integer(frame.size), Value::list(bytes_)});
  if (const eval::RunError error = evaluator_.take_error(); error != eval::RunError::None && trouble_.empty())
    trouble_ = fmt::format("its function `{}` met {}", function.name, describe(error));
  return result;
}

Value FieldChecksum::expected(std::uint32_t id, Bytes frame) {
  if (checksum_.function) return by_function(id, frame);
  std::optional<DataId> data_id = data_id_;
  if (checksum_.data_ids.size() > 1) {
    if (presence(message_, *counter_, frame) != Presence::Present) return {};
    const std::uint64_t count = read_raw(counter_->signals[0], frame).as_bits();
    if (count >= checksum_.data_ids.size()) return {};
    data_id = {checksum_.data_ids[count], true};
  }
  return Value::integer(checksummer_(frame, data_id));
}

} // namespace archec::wire

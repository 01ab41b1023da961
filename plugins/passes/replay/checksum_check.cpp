#include "base/words.hpp"
#include "field_checks.hpp"
#include "wire/field.hpp"

#include <fmt/core.h>

namespace archec::replay {

ChecksumCheck::ChecksumCheck(const Gate& gate, const sys::System& system, sys::MessageId message, sys::FieldId field)
    : FieldCheck("checksum", gate, system, message, field), checksum_(field_.checksum.value_or(sys::Checksum())),
      checksummer_(checksum_.algorithm, field_.signals[0]), evaluator_(system), size_(message_.size),
      own_bits_(wire::bits_taken(field_.signals[0])) {
  for (const sys::Field& other : message_.fields)
    if (other.counter && counter_ == nullptr) counter_ = &other;
  if (checksum_.data_ids.size() == 1) data_id_ = {checksum_.data_ids[0], false};
  if (!field_.when && !checksum_.function && checksum_.data_ids.size() <= 1)
    window_ = wire::Window::of(field_.signals[0]);
}

bool ChecksumCheck::judge(std::uint32_t id, wire::Bytes frame, Nanoseconds now) {
  const wire::Presence presence = wire::presence(message_, field_, frame);
  if (presence == wire::Presence::OtherPage) return true;
  const Value found = presence == wire::Presence::Present ? wire::read_raw(field_.signals[0], frame) : Value();
  const Value wanted = found.known() ? expected(id, frame) : Value();
  // A signed field holds the same bits.
  const std::uint64_t mask = ~std::uint64_t{0} >> (64 - field_.signals[0].bits);
  const bool matches = wanted.known() && (found == wanted || (found.as_bits() & mask) == wanted.as_bits());
  shown_ = true;
  if (applies()) count_examined();
  if (applies() && !matches)
    violate_once(now, [&] {
      if (!wanted.known())
        return fmt::format("{} at {} cannot be verified, in a frame of {}", name(), format_duration(now),
                           counted(frame.size, "byte"));
      return fmt::format("{} is 0x{:X} at {}, and the frame's bytes give 0x{:X}", name(), found.as_bits() & mask,
                         format_duration(now), wanted.as_bits());
    });
  return matches;
}

Value ChecksumCheck::by_function(std::uint32_t id, wire::Bytes frame) {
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

Value ChecksumCheck::expected(std::uint32_t id, wire::Bytes frame) {
  if (checksum_.function) return by_function(id, frame);
  std::optional<wire::DataId> data_id = data_id_;
  if (checksum_.data_ids.size() > 1) {
    if (wire::presence(message_, *counter_, frame) != wire::Presence::Present) return {};
    const std::uint64_t count = wire::read_raw(counter_->signals[0], frame).as_bits();
    if (count >= checksum_.data_ids.size()) return {};
    data_id = {checksum_.data_ids[count], true};
  }
  return Value::integer(checksummer_(frame, data_id));
}

monitor::Judgement ChecksumCheck::conclude(const Evidence& evidence, Nanoseconds end) {
  monitor::Judgement judgement = FieldCheck::conclude(evidence, end);
  if (trouble_.empty()) return judgement;
  if (judgement.verdict == Verdict::Pass) return {Verdict::Inconclusive, trouble_, judgement.triggers};
  judgement.message += "; " + trouble_;
  return judgement;
}

std::string ChecksumCheck::why_not_checkable(const Evidence& evidence) const {
  if (!shown_ && field_.unusable.empty() && evidence.was_seen(message_id()))
    return fmt::format("the logs never show the bytes of a `{}` that has it", message_.name);
  return FieldCheck::why_not_checkable(evidence);
}

} // namespace archec::replay

#include "wire/encoder.hpp"

#include "eval/arithmetic.hpp"
#include "wire/field.hpp"

#include <bit>

namespace archec::wire {
namespace {

/// What Bytes promises its readers.
constexpr std::size_t padding = 8;

std::uint64_t bits_for(const Signal& signal, const Value& raw) {
  if (!raw.known()) return 0;
  if (signal.encoding == Signal::Encoding::Float)
    return signal.bits == 32 ? std::bit_cast<std::uint32_t>(static_cast<float>(raw.as_real()))
                             : std::bit_cast<std::uint64_t>(raw.as_real());
  const sys::Type held{
      .kind = sys::Type::Kind::Integer, .bits = signal.bits, .is_signed = signal.encoding == Signal::Encoding::Signed};
  eval::RunError ignored{};
  return eval::cast(held, raw, ignored).as_bits();
}

void write_bits(const Signal& signal, std::uint64_t bits, std::span<std::uint8_t> frame) {
  for (std::uint32_t i = 0; i < signal.bits; ++i) {
    // A big-endian signal runs from its highest bit down each byte, and on into the top of the next.
    const std::uint32_t at = signal.big_endian ? ((signal.start ^ 7U) + signal.bits - 1 - i) ^ 7U : signal.start + i;
    const std::uint64_t others = frame[at / 8] & ~(1U << (at % 8));
    frame[at / 8] = static_cast<std::uint8_t>(others | ((bits >> i) & 1U) << (at % 8));
  }
}

} // namespace

void write_raw(const Signal& signal, const Value& raw, std::span<std::uint8_t> frame) {
  write_bits(signal, bits_for(signal, raw), frame);
}

Encoder::Encoder(const sys::System& system, const sys::Message& message, std::uint32_t id, std::size_t size)
    : message_(message), id_(id), size_(size), bytes_(size + padding) {
  for (const sys::Field& field : message.fields)
    if (field.checksum && field.unusable.empty())
      checksums_.emplace_back(&field, std::make_unique<FieldChecksum>(system, message, field));
}

Bytes Encoder::encode(std::span<const Value> fields) {
  std::ranges::fill(bytes_, 0);
  for (const sys::FieldId id : message_.fields.ids()) {
    const sys::Field& field = message_.fields[id];
    if (!field.unusable.empty() || field.checksum || !is_on_page(message_, field, fields)) continue;
    std::span<const Signal> signals = field.signals;
    write(fields[id.index()], signals);
  }
  fill_in_checksums();
  return frame();
}

bool Encoder::has_had_trouble() const {
  return std::ranges::any_of(checksums_, [](const auto& each) { return !each.second->trouble().empty(); });
}

void Encoder::write(const Value& value, std::span<const Signal>& signals) {
  if (value.kind() == Value::Kind::List) {
    for (const Value& item : value.as_list()) write(item, signals);
  } else if (!signals.empty()) {
    write_raw(signals.front(), to_raw(signals.front(), value), bytes_);
    signals = signals.subspan(1);
  }
}

void Encoder::fill_in_checksums() {
  for (const auto& [field, checksum] : checksums_) {
    if (presence(message_, *field, frame()) != Presence::Present) continue;
    // Its bits as they are, since a signed field holds the same ones.
    const Value sum = checksum->expected(id_, frame());
    write_bits(field->signals[0], sum.known() ? sum.as_bits() : 0, bytes_);
  }
}

} // namespace archec::wire

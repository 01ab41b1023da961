#include "base/words.hpp"
#include "judge/field_checks.hpp"
#include "wire/field.hpp"

#include <fmt/core.h>

namespace archec::judge {

ChecksumCheck::ChecksumCheck(const Gate& gate, const sys::System& system, sys::MessageId message, sys::FieldId field)
    : FieldCheck("checksum", gate, system, message, field), checksum_(system, message_, field_), size_(message_.size) {
  if (!field_.when && checksum_.is_plain()) window_ = wire::Window::of(field_.signals[0]);
}

bool ChecksumCheck::judge(std::uint32_t id, wire::Bytes frame, Nanoseconds now) {
  const wire::Presence presence = wire::presence(message_, field_, frame);
  if (presence == wire::Presence::OtherPage) return true;
  const Value found = presence == wire::Presence::Present ? wire::read_raw(field_.signals[0], frame) : Value();
  const Value wanted = found.known() ? checksum_.expected(id, frame) : Value();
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

monitor::Judgement ChecksumCheck::conclude(const Evidence& evidence, Nanoseconds end) {
  monitor::Judgement judgement = FieldCheck::conclude(evidence, end);
  const std::string& trouble = checksum_.trouble();
  if (trouble.empty()) return judgement;
  if (judgement.verdict == Verdict::Pass) return {Verdict::Inconclusive, trouble, judgement.triggers};
  judgement.message += "; " + trouble;
  return judgement;
}

std::string ChecksumCheck::why_not_checkable(const Evidence& evidence) const {
  if (!shown_ && field_.unusable.empty())
    if (std::string why = evidence.why_no_bytes(message_id()); !why.empty()) return why;
  return FieldCheck::why_not_checkable(evidence);
}

} // namespace archec::judge

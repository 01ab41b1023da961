// What a checksum field must hold: for the check that reads it, and the encoder that fills it in.
#pragma once

#include "eval/evaluator.hpp"
#include "system/system.hpp"

namespace archec::wire {

class FieldChecksum {
public:
  /// For a field of the message that is a checksum.
  FieldChecksum(const sys::System& system, const sys::Message& message, const sys::Field& field);

  /// Whatever the field's own bits are. Unknown if it cannot be worked out for this frame.
  Value expected(std::uint32_t id, Bytes frame);
  /// Whether it needs no function and no counter.
  bool is_plain() const { return !checksum_.function && checksum_.data_ids.size() <= 1; }
  /// `expected`, for one that is plain.
  std::uint32_t plain(Bytes frame) const { return checksummer_(frame, data_id_); }
  /// The first run-time error of the model's own function, in words; empty if there was none.
  const std::string& trouble() const { return trouble_; }

private:
  Value by_function(std::uint32_t id, Bytes frame);

  const sys::System& system_;
  const sys::Message& message_;
  sys::Checksum checksum_;
  Checksummer checksummer_;
  std::optional<DataId> data_id_; ///< Unless that depends on the counter.
  const sys::Field* counter_ = nullptr;
  eval::Evaluator evaluator_;
  std::vector<std::uint32_t> own_bits_;
  std::vector<Value> bytes_;
  std::string trouble_;
};

} // namespace archec::wire

// The static function that works out a checksum field from a frame's bytes.
#pragma once

#include "code/unit.hpp"

namespace archec::c {

/// For each checksum that is a function of the model, a shared procedure of a frame's id, length and bytes.
using ChecksumCalls = std::map<const sys::Field*, prog::ProcedureId>;
ChecksumCalls lower_checksums(prog::Program& program);

/// Of the frame that the message is encoded to.
std::uint32_t frame_length(const sys::System& system, sys::MessageId message);

class Checksum {
public:
  Checksum(Project& project, sys::MessageId message, sys::FieldId field);

  bool needs_id() const { return static_cast<bool>(checksum_.function); }
  void define(Source& out, Functions& functions, const ChecksumCalls& calls) const;
  // These two read `data`, and `id` if it needs that.
  void fill_in(Source& out, const std::string& length) const;
  Code matches(Source& out) const;

private:
  void by_algorithm(Source& out) const;
  void by_function(Source& out, Functions& functions, prog::ProcedureId call) const;
  void add_bytes(Source& out, const std::function<void(const std::string&)>& add) const;
  /// Which of the list of data ids is meant.
  Code turn(Source& out) const;
  std::string call(const std::string& length) const;

  Project& project_;
  sys::MessageId message_;
  sys::FieldId id_;
  const sys::Field& field_;
  sys::Checksum checksum_;
  std::string name_;
};

} // namespace archec::c

// The static function that works out a checksum field from a frame's bytes.
#pragma once

#include "code/unit.hpp"

#include "codegen/checksums.hpp"

namespace archec::c {

using codegen::ChecksumCalls;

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

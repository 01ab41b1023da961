// The function that works out a checksum field from a frame's bytes.
#pragma once

#include "code/functions.hpp"
#include "library/signals.hpp"

#include "codegen/checksums.hpp"

namespace archec::embassy {

class Checksum {
public:
  Checksum(Project& project, sys::MessageId message, sys::FieldId field, std::string name);

  /// Whether it is a function of the model, which takes the frame's `id`, and an `io` for its errors.
  bool is_function() const { return static_cast<bool>(checksum_.function); }

  void define(Source& out, const Functions& functions, const codegen::ChecksumCalls& calls) const;
  /// Into the array `data`.
  void fill_in(Source& out) const;
  /// In the slice `data`.
  Code matches() const;

private:
  Signals signals(const std::string& data) const { return {project_, message_, "", data, Signals::From::Bytes}; }
  Code by_algorithm(Source& out) const;
  Code by_function(const Functions& functions, prog::ProcedureId call) const;
  /// Which of the list of data ids is meant.
  Code turn() const;
  std::string call(const std::string& data) const;

  Project& project_;
  sys::MessageId message_;
  sys::FieldId id_;
  const sys::Field& field_;
  sys::Checksum checksum_;
  std::string name_;
};

} // namespace archec::embassy

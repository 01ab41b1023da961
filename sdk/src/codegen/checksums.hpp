// What generated code must do to work out a checksum field.
#pragma once

#include "program/program.hpp"

namespace archec::codegen {

/// For each checksum that is a function of the model, a shared procedure of a frame's id, length and bytes.
using ChecksumCalls = std::map<const sys::Field*, prog::ProcedureId>;
ChecksumCalls lower_checksums(prog::Program& program);

/// Of the frame that the message is encoded to.
std::uint32_t frame_length(const sys::System& system, sys::MessageId message);

/// A built-in algorithm, as a sum that takes one byte at a time.
struct Recipe {
  const char* step = ""; ///< "crc8_j1850": the runtimes' function that adds a byte.
  std::uint32_t start = 0;
  std::uint32_t inverted = 0; ///< The bits to flip at the end.
  bool takes_id_last = false; ///< A single data id is added after the bytes, and not before them.
};
Recipe recipe_of(const sys::Checksum& checksum);

/// For each byte that the signal touches, the bits that are not its own.
std::map<std::uint32_t, std::uint32_t> other_bits(const wire::Signal& signal);

} // namespace archec::codegen

// `model/src/messages.rs`: each message's struct, and its way to and from a frame.
#pragma once

#include "library/checksum.hpp"

namespace archec::embassy {

class Codec {
public:
  Codec(Project& project, sys::MessageId message);

  void define(Source& out, const Functions& functions, const codegen::ChecksumCalls& calls) const;

  /// Calls. Where a checksum is a function of the model, they pass the frame's `id` and an `io` too.
  std::string encoding(const std::string& fields, const std::string& id, const std::string& io) const;
  std::string decoding(const std::string& data, const std::string& id, const std::string& io) const;
  bool has_checksum() const { return !checksums_.empty(); }
  /// Whether it has `fitted`, since its struct can hold what its frame cannot.
  bool can_be_unfit() const { return !fitting_.procedure.body.empty(); }
  /// Whether it has `is_in_range`.
  bool tests_ranges() const { return project_.is_defensive && project_.types.has_fields(id_); }

private:
  bool has_function() const { return std::ranges::any_of(checksums_, &Checksum::is_function); }
  Texts with_frame_id(Texts parameters) const;
  void write_constants(Source& out) const;
  void write_encode(Source& out) const;
  void write_frame(Source& out) const;
  void write_decode(Source& out) const;
  void write_fields(Source& out) const;
  void write_intact(Source& out) const;
  void write_count(Source& out) const;
  void write_fitted(Source& out) const;
  void write_in_range(Source& out) const;

  Project& project_;
  sys::MessageId id_;
  const sys::Message& message_;
  std::vector<const sys::Route*> routes_;
  std::vector<Checksum> checksums_;
  codegen::Tidied fitting_;
};

class Codecs {
public:
  explicit Codecs(Project& project);

  /// For a message that has a layout.
  const Codec& of(sys::MessageId message) const { return codecs_.at(message); }
  /// Once all other code has been written.
  GeneratedFile file(const Functions& functions, const codegen::ChecksumCalls& calls) const;

private:
  Project& project_;
  std::map<sys::MessageId, Codec> codecs_;
};

/// A route's id, as an `embedded_can::Id`.
std::string id_text(const sys::Route& route);

} // namespace archec::embassy

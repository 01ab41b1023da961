// `arche_types.h` and `arche_types.c`: the model's types, and each message's way to and from a frame.
#pragma once

#include "firmware/checksums.hpp"

namespace archec::c {

class Codec {
public:
  Codec(Project& project, sys::MessageId message);

  void define(Source& out, Functions& functions, const ChecksumCalls& calls) const;
  void declare(Source& out) const;
  void add_id(Texts& constants, Texts& notes) const;

  /// Each has an `id` and the bytes `data`. `fields` is the address of the message's fields, or empty.
  std::string encoding(const std::string& fields, const std::string& id, const std::string& data) const;
  std::string decoding(const std::string& fields, const std::string& id, const std::string& data,
                       const std::string& length) const;
  /// The constant for its first route, or else a number.
  std::string id_on(const sys::Route& route) const;
  const std::string& in_range() const { return in_range_.name; }
  bool has_checksum() const { return !checksums_.empty(); }

private:
  bool needs_id() const { return std::ranges::any_of(checksums_, &Checksum::needs_id); }
  Signature signature(std::string result, const std::string& ending, Texts parameters);
  void write_encode(Source& out) const;
  void write_decode(Source& out) const;
  void write_intact(Source& out) const;
  void write_count(Source& out) const;
  void write_in_range(Source& out) const;
  Code checksums_match(Source& out) const;
  Code is_long_enough() const;

  Project& project_;
  sys::MessageId id_;
  const sys::Message& message_;
  std::vector<const sys::Route*> routes_;
  std::vector<Checksum> checksums_;
  std::string id_constant_;
  std::string length_constant_;
  Signature encode_;
  Signature decode_;
  Signature intact_; ///< These three have no name if the message has no such function.
  Signature count_;
  Signature in_range_;
};

class Codecs {
public:
  explicit Codecs(Project& project);

  /// For a message that has a layout.
  const Codec& of(sys::MessageId message) const { return codecs_.at(message); }
  GeneratedFile source(Functions& functions, const ChecksumCalls& calls) const;
  /// Last of all, since it has the types that the other files have come to need.
  GeneratedFile header(bool names_messages) const;

private:
  void declare_ids(Source& out) const;

  Project& project_;
  std::map<sys::MessageId, Codec> codecs_;
};

} // namespace archec::c

// `model/src/inputs.rs`, for `--defensive`: what is checked of each message on its way to a part.
#pragma once

#include "library/codecs.hpp"

#include "codegen/inputs.hpp"

namespace archec::embassy {

/// Those of one part.
class Inputs {
public:
  struct Watched {
    codegen::WatchedInput input;
    std::string field;
    std::string is_stale; ///< The method that says so.
  };

  Inputs(Project& project, const Codecs& codecs, sys::PartId part, std::span<const codegen::Way> ways);

  /// Empty if nothing comes to the part.
  const std::string& type() const { return type_; }
  const std::vector<Watched>& watched() const { return watched_; }
  /// Its method, which takes the message, the time and a Tally. One with a checksum is an Option, for a damaged frame.
  const std::string& accept(const codegen::Way& way, sys::MessageId message) const;

  void define(Source& out) const;

private:
  struct Accepted {
    const codegen::Way* way;
    sys::MessageId message;
    std::string field;
    std::string method;
    std::map<sys::FieldId, std::string> counters;
    std::optional<std::size_t> silence;
  };

  void add(const codegen::Way& way, sys::MessageId id, codegen::Identifiers& names);
  void define_struct(Source& out) const;
  void write_silences(Source& out) const;
  void write_accept(Source& out, const Accepted& input) const;
  void write_finding(Source& out, const Accepted& input) const;

  Project& project_;
  const Codecs& codecs_;
  sys::PartId part_;
  std::string type_;
  std::vector<Watched> watched_;
  std::vector<Accepted> accepted_;
};

GeneratedFile inputs_file(const Project& project, const std::deque<Inputs>& all);

} // namespace archec::embassy

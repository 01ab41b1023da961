// `arche_inputs.h` and `arche_inputs.c`, for `--defensive`: what is checked of each message on its way to a part.
#pragma once

#include "codegen/inputs.hpp"
#include "firmware/codecs.hpp"

namespace archec::c {

class Inputs {
public:
  static constexpr const char* header = "arche_inputs.h";

  using Watched = codegen::WatchedInput;

  Inputs(Project& project, const Codecs& codecs, std::span<const codegen::Way> ways);

  std::vector<GeneratedFile> files() const;
  const std::vector<Watched>& watched() const { return watched_; }
  const std::string& constant_of(const Watched& input) const { return constants_.at(input.name); }
  const std::string& accept(const codegen::Way& way, sys::MessageId message) const;

private:
  struct Accepted {
    const codegen::Way* way;
    sys::MessageId message;
    Signature function;
    std::size_t first_counter = 0;
  };

  GeneratedFile write_header() const;
  void write_state(Source& out) const;
  void write_silences(Source& out) const;
  void write_accept(Source& out, const Accepted& input) const;
  void write_findings(Source& out, const Accepted& input) const;

  Project& project_;
  const Codecs& codecs_;
  std::vector<Accepted> accepted_;
  std::vector<Watched> watched_;
  std::map<std::string, std::string> constants_; ///< By the name of each that is watched.
  std::size_t counters_ = 0;
};

} // namespace archec::c

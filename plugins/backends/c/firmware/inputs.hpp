// `arche_inputs.h` and `arche_inputs.c`, for `--defensive`: what is checked of each message on its way to a part.
#pragma once

#include "codegen/ways.hpp"
#include "firmware/codecs.hpp"

namespace archec::c {

class Inputs {
public:
  static constexpr const char* header = "arche_inputs.h";

  /// An input whose silence is watched: a port with `stale-after`, or else each periodic message at one.
  struct Watched {
    prog::Gate at;
    sys::MessageId message; ///< None for all of the port's.
    Nanoseconds limit = 0;
    std::string name; ///< "brakes.beat"
    std::string constant;
  };

  Inputs(Project& project, const Codecs& codecs, std::span<const codegen::Way> ways);

  std::vector<GeneratedFile> files() const;
  const std::vector<Watched>& watched() const { return watched_; }
  const std::string& accept(const codegen::Way& way, sys::MessageId message) const;

private:
  struct Accepted {
    const codegen::Way* way;
    sys::MessageId message;
    Signature function;
    std::size_t first_counter = 0;
  };

  void watch(const prog::Gate& at, sys::MessageId id);
  GeneratedFile write_header() const;
  void write_state(Source& out) const;
  void write_silences(Source& out) const;
  void write_accept(Source& out, const Accepted& input) const;
  void write_findings(Source& out, const Accepted& input) const;

  Project& project_;
  const Codecs& codecs_;
  std::vector<Accepted> accepted_;
  std::vector<Watched> watched_;
  std::size_t counters_ = 0;
};

} // namespace archec::c

// What a backend writes, and where in the model each piece of it came from.
#pragma once

#include "program/program.hpp"

#include <filesystem>

namespace archec {

/// Of one line.
struct Origin {
  Location where;       ///< No place, if nothing in the model gave rise to it.
  std::string function; ///< Empty outside any.
};

/// Where the code of one of the model's elements starts.
struct Landmark {
  sys::Element::Kind kind = sys::Element::Kind::Component;
  Location declared_at;
  sys::ComponentId owner; ///< None for a message, and for a top-level function.
  /// If set, the first line from `line` on that has any code runs once for each call of this.
  const prog::Procedure* procedure = nullptr;
  std::uint32_t line = 0;
  std::string function;
};

struct GeneratedFile {
  enum class Kind : std::uint8_t {
    Report,  ///< Each run replaces it.
    Source,  ///< It is replaced unless the user has changed it, which is then a finding.
    Starter, ///< It is for the user to change, and is replaced only until then.
  };

  std::filesystem::path path; ///< Inside the target's folder.
  std::string text;
  bool is_shown = false; ///< It is for people to read, so `gen` also prints it.
  Kind kind = Kind::Report;
  std::vector<Origin> origins; ///< One for each line, or none at all.
  std::vector<Landmark> landmarks;
};

} // namespace archec

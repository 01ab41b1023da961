#pragma once

#include "program/program.hpp"

#include <archec/plugin.hpp>

#include <filesystem>

namespace archec {

struct GeneratedFile {
  std::filesystem::path path; ///< Inside the target's folder.
  std::string text;
  bool is_shown = false; ///< It is for people to read, so `gen` also prints it.
};

/// Its name is its target.
class Backend : public Extension {
public:
  static constexpr std::string_view kind = "backend";

  virtual std::vector<GeneratedFile> generate(const prog::Program& program) const = 0;
};

} // namespace archec

#pragma once

#include "base/unusable.hpp"
#include "extension/options.hpp"

#include <cstdlib>
#include <filesystem>
#include <fmt/core.h>

namespace archec::trace::test {

class Folder {
public:
  Folder() {
    std::string pattern = std::filesystem::temp_directory_path() / "archec-trace-XXXXXX";
    path = mkdtemp(pattern.data());
  }
  ~Folder() { std::filesystem::remove_all(path); }

  Setting file(const std::string& name) const { return {.text = path / name}; }

  std::filesystem::path path;
};

/// "code:line" of the Unusable that it throws; empty if it throws none.
template <class Action>
std::string refusal(const Action& action) {
  try {
    action();
  } catch (const Unusable& error) {
    return fmt::format("{}:{}", error.diagnostic().code(), error.diagnostic().where().line());
  }
  return {};
}

} // namespace archec::trace::test

#include "extension/places.hpp"

#include <fmt/core.h>

namespace archec {

std::string file_in_model(std::string_view file, const Workspace& workspace) {
  namespace fs = std::filesystem;
  if (file.empty()) return {};
  const fs::path folder = fs::absolute(workspace.request().path).lexically_normal().parent_path();
  return fs::absolute(file).lexically_normal().lexically_proximate(folder).generic_string();
}

std::string place_in_model(Location where, const Workspace& workspace) {
  const std::string file = file_in_model(where.file(), workspace);
  return where.line() == 0 ? file : fmt::format("{}:{}", file, where.line());
}

} // namespace archec

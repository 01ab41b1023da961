#include "model/model.hpp"

#include <algorithm>

namespace archec::model {

bool Model::may_have_lost(std::string_view name) const {
  if (incomplete || name.empty()) return true;
  const auto skipped = [&](std::string_view part) {
    return std::ranges::any_of(files, [&](const File& file) { return file.skipped_names.contains(std::string(part)); });
  };
  // An id has dots of its own, and may stand after a prefix.
  for (std::string_view rest = name;; rest.remove_prefix(rest.find('.') + 1)) {
    if (skipped(rest) || skipped(rest.substr(0, rest.find_first_of(".[")))) return true;
    if (rest.find('.') == std::string_view::npos) return false;
  }
}

} // namespace archec::model

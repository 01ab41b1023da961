#include "problems.hpp"

namespace archec::replay {
namespace {

constexpr std::size_t most_told = 10;

} // namespace

void Problems::error(const std::string& message, const std::string& mend) {
  if (++errors_ > most_told) return;
  Diagnostic& diagnostic = diagnostics_.error("bad-log", stream_.where(), message).suggest(mend);
  if (errors_ == most_told) diagnostic.note({}, "further errors of this kind are not shown");
}

bool Problems::is_news(std::string_view name) {
  return told_.size() < most_told && !told_.contains(name) && told_.emplace(name).second;
}

} // namespace archec::replay

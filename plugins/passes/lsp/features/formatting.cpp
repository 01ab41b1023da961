#include "features/formatting.hpp"

#include "arche/format/format.hpp"

#include <fmt/core.h>
#include <ranges>

namespace archec::lsp {

std::vector<Edit> formatting_of(const Documents& documents, const Document& document) {
  if (!has_type(document.path, ".arche")) return {};
  const SourceFile source(document.path, document.text);
  Diagnostics mistakes;
  const std::optional<std::string> formatted = arche::formatted(source, mistakes);
  if (!formatted) {
    const Diagnostic& error = *std::ranges::find(mistakes.all(), Severity::Error, &Diagnostic::severity);
    throw Refusal(fmt::format("the text was not formatted: at line {}, {}", error.where().line(), error.message()));
  }
  if (*formatted == source.text()) return {};

  // The lines before the first change and after the last stay, and so do the editor's marks in them.
  const std::string_view old = source.text();
  std::size_t same = static_cast<std::size_t>(std::ranges::mismatch(old, *formatted).in1 - old.begin());
  same = old.substr(0, same).rfind('\n') + 1;
  const std::string_view before = old.substr(same);
  const std::string_view after = std::string_view(*formatted).substr(same);
  const auto alike = std::ranges::mismatch(std::views::reverse(before), std::views::reverse(after)).in1;
  const std::size_t ending = before.find('\n', static_cast<std::size_t>(before.rend() - alike));
  const std::size_t kept = ending == std::string_view::npos ? 0 : before.size() - ending - 1;

  const auto point_before = [&](std::size_t last_bytes) {
    return point_at(document.text, document.text.size() - last_bytes, documents.encoding());
  };
  return {{{point_before(before.size()), point_before(kept)}, std::string(after.substr(0, after.size() - kept))}};
}

} // namespace archec::lsp

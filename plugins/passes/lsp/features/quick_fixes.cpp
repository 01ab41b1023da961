#include "features/quick_fixes.hpp"

#include <fmt/core.h>

namespace archec::lsp {
namespace {

/// Empty unless the mend is that one question.
std::string_view meant_by(std::string_view mend) {
  constexpr std::string_view start = "did you mean `";
  constexpr std::string_view end = "`?";
  if (!mend.starts_with(start) || !mend.ends_with(end) || std::ranges::count(mend, '`') != 2) return {};
  return mend.substr(start.size(), mend.size() - start.size() - end.size());
}

} // namespace

std::vector<QuickFix> quick_fixes_in(Project& project, const Document& document, Span lines) {
  const Encoding encoding = project.documents().encoding();
  Locator locator(project.documents());
  std::vector<QuickFix> fixes;
  for (const Diagnostic& found : project.analysis_of(document).diagnostics()) {
    const std::string_view meant = meant_by(found.mend());
    const std::uint32_t line = found.where().line() - 1;
    if (meant.empty() || line < lines.start.line || line > lines.end.line ||
        locator.identity_of(found.where()) != document.identity)
      continue;
    // A finding may cover more than the word that it speaks of, and then it is not known what to replace.
    const Span span = locator.place_of(found.where()).span;
    const std::size_t start = offset_of(document.text, span.start, encoding);
    const std::string written = document.text.substr(start, offset_of(document.text, span.end, encoding) - start);
    const bool is_in_quotes = written.size() > 2 && written.starts_with('"') && written.ends_with('"');
    const std::string word = is_in_quotes ? written.substr(1, written.size() - 2) : written;
    const bool needs_backticks = !is_in_quotes && meant.find_first_of(" /") != std::string_view::npos;
    if (found.message().ends_with("`" + word + "`") && !needs_backticks)
      fixes.push_back(
          {fmt::format("Write `{}`", meant), {span, fmt::format("{0}{1}{0}", is_in_quotes ? "\"" : "", meant)}});
  }
  return fixes;
}

} // namespace archec::lsp

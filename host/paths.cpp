#include "paths.hpp"

#include "base/identity.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <glob.h>

namespace archec::host {
namespace {

namespace fs = std::filesystem;

/// A pattern that matches this text alone.
std::string literally(const std::string& text) {
  std::string pattern;
  for (const char c : text) {
    if (c == '*' || c == '?' || c == '[' || c == '\\') pattern += '\\';
    pattern += c;
  }
  return pattern;
}

std::vector<std::string> matches(const fs::path& folder, const Setting& pattern, Diagnostics& problems) {
  // Read as `*`, it would leave out the deeper files without a word.
  if (pattern.text.find("**") != std::string::npos) {
    problems.error("bad-value", pattern.where, "`**` is not supported in a pattern")
        .suggest("list a pattern for each depth, such as `logs/*.log` and `logs/*/*.log`");
    return {};
  }
  glob_t found{};
  const fs::path whole = fs::path(literally(folder.string())) / pattern.text;
  const int status = glob(whole.c_str(), GLOB_ERR | GLOB_NOSORT, nullptr, &found);
  std::vector<std::string> paths;
  if (status == 0)
    paths.assign(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  else
    problems
        .error("no-match", pattern.where,
               fmt::format("`{}` {}", pattern.text,
                           status == GLOB_NOMATCH ? "matches no file" : "is in a folder that is missing or unreadable"))
        .suggest(
            fmt::format("paths are relative to the pipeline's folder, {}", folder.empty() ? "." : folder.string()));
  globfree(&found);
  std::ranges::sort(paths);
  return paths;
}

std::vector<Setting> expand(const fs::path& folder, const std::vector<Setting>& patterns, Diagnostics& problems) {
  std::vector<Setting> paths;
  for (const Setting& pattern : patterns) {
    const auto add = [&](const fs::path& path) { paths.emplace_back(pattern).text = path.string(); };
    std::error_code ignored;
    if (pattern.text == "-") // Standard input.
      add(pattern.text);
    else if (pattern.text.find_first_of("*?[") == std::string::npos || fs::exists(folder / pattern.text, ignored))
      add(resolve(folder, pattern.text));
    else
      for (const std::string& match : matches(folder, pattern, problems)) add(resolve({}, match));
  }
  return paths;
}

} // namespace

bool same_place(const fs::path& a, const fs::path& b) {
  return a == b || (!a.empty() && !b.empty() && identity_of(a) == identity_of(b));
}

fs::path resolve(const fs::path& folder, const std::string& path) {
  // `a/../b` is not `b` if `a` is a link, so the shorter form is used only where it leads to the same place.
  const fs::path whole = folder / path;
  const fs::path shorter = whole.lexically_normal();
  return same_place(shorter, whole) ? shorter : whole;
}

std::vector<Setting> read_key_in(const fs::path& folder, const Yaml& map, const Option& option, Diagnostics& problems) {
  std::vector<Setting> values = read_key(map, option, problems);
  if (option.type == Option::Type::Paths) return expand(folder, values, problems);
  if (option.type == Option::Type::Path)
    for (Setting& value : values) value.text = resolve(folder, value.text).string();
  return values;
}

} // namespace archec::host

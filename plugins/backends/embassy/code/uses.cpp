#include "code/uses.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace archec::embassy {
namespace {

using codegen::Texts;

/// The name in a form whose bytes sort as it does.
std::string key_of(std::string_view name) {
  constexpr std::size_t most_digits = 40;
  std::string key;
  for (std::size_t at = 0; at < name.size();) {
    const std::size_t digits = std::min(name.find_first_not_of("0123456789", at), name.size()) - at;
    if (digits > 0)
      key += fmt::format("{:0>{}}", name.substr(at, digits), most_digits);
    else
      key += name[at] == '_' ? '\2' : (name[at] == ':' ? '\1' : name[at]);
    at += std::max<std::size_t>(digits, 1);
  }
  return key;
}

} // namespace

bool sorts_before(std::string_view a, std::string_view b) { return key_of(a) < key_of(b); }

Texts use_lines(const std::set<std::string>& paths, bool own) {
  std::map<std::string, Texts> modules;
  for (const std::string& path : paths)
    if (const std::size_t last = path.rfind("::"); own == (path.starts_with("crate::") || path.starts_with("super::")))
      modules[path.substr(0, last)].push_back(path.substr(last + 2));
  Texts lines;
  for (auto& [module, names] : modules) {
    std::ranges::sort(names, sorts_before);
    lines.push_back(module + "::" + (names.size() == 1 ? names[0] : "{" + codegen::joined(names) + "}"));
  }
  std::ranges::sort(lines, sorts_before);
  std::ranges::stable_partition(lines, [](const std::string& line) { return line.starts_with("super::"); });
  for (std::string& line : lines) line = fmt::format("use {};", line);
  return lines;
}

} // namespace archec::embassy

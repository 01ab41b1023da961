#include "new_files.hpp"

#include "base/output_file.hpp"
#include "base/unusable.hpp"
#include "base/words.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <cstring>
#include <fmt/core.h>
#include <sstream>

namespace archec::init {

namespace fs = std::filesystem;

namespace {

/// In one pass, so that a user's text is never taken for a blank.
std::string filled(std::string_view text, const Blanks& blanks) {
  std::string result;
  for (std::size_t start = text.find('@'); start != std::string_view::npos; start = text.find('@')) {
    const std::size_t end = text.find('@', start + 1);
    result.append(text.substr(0, start)).append(blanks.at(std::string(text.substr(start + 1, end - start - 1))));
    text.remove_prefix(end + 1);
  }
  return result.append(text);
}

/// A link that leads nowhere is the user's too.
bool is_taken(const fs::path& path) {
  std::error_code ignored; // Writing the file gives the reason.
  return fs::exists(fs::symlink_status(path, ignored));
}

} // namespace

void NewFiles::add(const std::string& set, const Blanks& blanks) {
  for (const auto& [path, text] : templates())
    if (*path.begin() == set) texts_[folder_ / path.lexically_relative(set).replace_extension()] = filled(text, blanks);
}

std::string NewFiles::write() {
  const std::string note = leave_gitignore();
  refuse_to_replace();
  std::string lines;
  for (auto file = texts_.begin(); file != texts_.end(); ++file) {
    try {
      write_file(file->first, file->second);
    } catch (const Unusable&) {
      std::error_code ignored; // The first fault is the one to tell.
      std::for_each(texts_.begin(), file, [&](const auto& written) { fs::remove(written.first, ignored); });
      throw;
    }
    lines += fmt::format("wrote {}\n", file->first.string());
  }
  return lines + note;
}

/// A new repository often has one, and that is no reason to stop.
std::string NewFiles::leave_gitignore() {
  const fs::path path = folder_ / ".gitignore";
  if (!is_taken(path)) return {};
  std::istringstream lines(texts_.extract(path).mapped());
  std::vector<std::string> patterns;
  for (std::string line; std::getline(lines, line);) patterns.push_back("`" + line + "`");
  return fmt::format("left {} as it is; it should list {}\n", path.string(), listed(patterns));
}

void NewFiles::refuse_to_replace() const {
  std::vector<std::string> taken;
  for (const auto& [path, text] : texts_)
    if (is_taken(path)) taken.push_back(path.string());
  if (!taken.empty())
    throw Unusable(
        "file-exists", {},
        fmt::format("{} {} there already, so nothing was written", listed(taken), taken.size() == 1 ? "is" : "are"),
        "name a new folder, or move what is in the way");
}

std::string for_shell(const fs::path& path) {
  std::string text = path.string().starts_with('-') ? "./" + path.string() : path.string();
  const auto is_safe = [](unsigned char c) { return std::isalnum(c) != 0 || std::strchr("+-./_", c) != nullptr; };
  if (std::ranges::all_of(text, is_safe)) return text;
  return "'" + boost::replace_all_copy(text, "'", "'\\''") + "'";
}

} // namespace archec::init

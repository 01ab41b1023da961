#include "test_file.hpp"

#include "outcome.hpp"

#include "base/source.hpp"
#include "base/whole_file.hpp"

#include <boost/algorithm/string/trim.hpp>
#include <fmt/core.h>
#include <regex>

namespace archec::testkit {

namespace fs = std::filesystem;

namespace {

Words split(const std::string& text, const std::regex& separator) {
  return {std::sregex_token_iterator(text.begin(), text.end(), separator, -1), {}};
}

const std::regex& mark_start() {
  static const std::regex start(R"(//\s*expect:)");
  return start;
}

const std::regex& option_start() {
  static const std::regex start(R"(^\s*//\s*options:)");
  return start;
}

/// What follows `start`, by the numbers of the lines that have it.
std::map<std::uint64_t, std::string> comments(const fs::path& model, const std::regex& start) {
  std::map<std::uint64_t, std::string> found;
  std::uint64_t number = 0;
  for (const std::string& line : lines_of(read_own_file(model))) {
    ++number;
    if (std::smatch match; std::regex_search(line, match, start)) found[number] = match.suffix();
  }
  return found;
}

/// A mark or an option that is taken for any other comment would let a test pass that tests nothing.
void refuse_near_misses(const TestFile& model) {
  static const std::regex near(R"((//|/\*)[\s/*]*(expect\w*\W+(error|warn|hint)|option\w*\W+[\w-]+\.[\w-]+=))",
                               std::regex::icase);
  const auto marks = comments(model.path(), mark_start());
  const auto options = comments(model.path(), option_start());
  for (const auto& [line, text] : comments(model.path(), near))
    if (!marks.contains(line) && !options.contains(line))
      throw Failure(fmt::format("{}:{}: a mark starts with `// expect:`, and a line of options with `// options:`",
                                model.name(), line));
}

std::map<std::uint64_t, std::string> option_comments(const TestFile& file) {
  if (!file.is_model()) return {};
  return comments(file.path(), option_start());
}

/// A value may have spaces and commas, so it goes on up to the next setting.
void add_settings(const std::string& text, const std::string& place, Words& settings) {
  static const std::string start = R"([a-z0-9-]+\.[a-z0-9-]+=)";
  static const std::regex separator(R"([\s,]+(?=)" + start + ")");
  static const std::regex setting("^" + start);
  for (const std::string& words : split(boost::trim_copy(text), separator)) {
    if (!std::regex_search(words, setting))
      throw Failure(fmt::format("{}: an option is `NAME.OPTION=VALUE`, not `{}`", place, words));
    settings.push_back(words);
  }
}

} // namespace

Words lines_of(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  Words lines;
  while (!text.empty()) {
    text.remove_prefix(lines.emplace_back(text.substr(0, text.find_first_of("\r\n"))).size());
    if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  }
  return lines;
}

std::vector<Mark> TestFile::marks() const {
  static const std::regex comma(",");
  static const std::regex finding(R"(\s*(error|warning|hint)\s+([a-z0-9-]+)\s*)");
  refuse_near_misses(*this);
  std::vector<Mark> marks;
  for (const auto& [line, text] : comments(path_, mark_start()))
    for (const std::string& words : split(text + " ", comma)) {
      std::smatch parts;
      if (!std::regex_match(words, parts, finding))
        throw Failure(fmt::format("{}:{}: a mark is `SEVERITY CODE`, such as `warning unreachable-state`, not `{}`",
                                  name(), line, boost::trim_copy(words)));
      marks.push_back({line, parts[1], parts[2]});
    }
  return marks;
}

Words TestFile::options() const {
  Words settings;
  for (const auto& [line, text] : option_comments(*this))
    add_settings(split(text + " ", mark_start()).front(), fmt::format("{}:{}", name(), line), settings);
  if (const fs::path beside = path_.string() + ".options"; fs::exists(beside))
    for (const std::string& line : lines_of(read_own_file(beside)))
      if (!boost::trim_copy(line).empty()) add_settings(line, beside.filename(), settings);
  return settings;
}

std::vector<std::uint64_t> TestFile::option_lines() const {
  std::vector<std::uint64_t> lines;
  for (const auto& [line, text] : option_comments(*this)) lines.push_back(line);
  return lines;
}

TestFile test_file_of(fs::path path) {
  if (path.extension() == ".expected" || path.extension() == ".options") path.replace_extension();
  return TestFile(std::move(path));
}

std::vector<TestFile> test_files_in(const fs::path& folder) {
  std::set<fs::path> paths;
  if (fs::is_directory(folder))
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      const std::string name = entry.path().filename();
      const bool is_an_editors = name.starts_with('.') || name.ends_with('~');
      if (!entry.is_directory() && !is_an_editors) paths.insert(test_file_of(entry).path());
    }
  return {paths.begin(), paths.end()};
}

} // namespace archec::testkit

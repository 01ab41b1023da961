#include "codegen/page.hpp"

#include <sstream>
#include <utility>

namespace archec::codegen {

void Page::insert(std::size_t before, std::string_view text) {
  Line line{std::string(text.empty() ? 0 : indentation(), ' ').append(text), origin_};
  if (before == size()) line.marks = std::exchange(marks_, {});
  lines_.insert(lines_.begin() + static_cast<std::ptrdiff_t>(before), std::move(line));
}

void Page::blank() {
  if (!lines_.empty() && !lines_.back().text.empty()) lines_.emplace_back();
}

GeneratedFile Page::file(GeneratedFile::Kind kind) const {
  GeneratedFile file{.path = path_, .kind = kind};
  for (const Line& line : lines_) {
    if (line.text.empty() && &line == &lines_.back()) break;
    file.text.append(line.text).push_back('\n');
    file.origins.push_back(line.origin);
    for (Landmark mark : line.marks) {
      mark.line = static_cast<std::uint32_t>(file.origins.size());
      mark.function = line.origin.function;
      file.landmarks.push_back(std::move(mark));
    }
  }
  return file;
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  std::istringstream paragraphs{std::string(text)};
  for (std::string paragraph; std::getline(paragraphs, paragraph);) {
    lines.emplace_back();
    std::istringstream words(paragraph);
    for (std::string word; words >> word;) {
      if (!lines.back().empty() && lines.back().size() + 1 + word.size() > width) lines.emplace_back();
      lines.back() += (lines.back().empty() ? "" : " ") + word;
    }
  }
  return lines;
}

} // namespace archec::codegen

#include "code/words.hpp"

#include "base/scanning.hpp"

namespace archec::embassy {
namespace {

bool is_letter(char c) { return is_letter_or_underscore(c) || is_digit(c); }

std::size_t past_string(std::string_view line, std::size_t at) {
  for (++at; at < line.size() && line[at] != '"';) at += line[at] == '\\' ? 2 : 1;
  return at + 1;
}

} // namespace

std::vector<Word> words_of(std::string_view line) {
  std::vector<Word> words;
  for (std::size_t at = 0; at < line.size() && !line.substr(at).starts_with("//");) {
    const std::size_t start = at;
    while (at < line.size() && is_letter(line[at])) ++at;
    if (at == start)
      at = line[at] == '"' ? past_string(line, at) : at + 1;
    else if (!is_digit(line[start]))
      words.push_back({std::string(line.substr(start, at - start)), start, line.substr(0, start), line.substr(at)});
  }
  return words;
}

} // namespace archec::embassy

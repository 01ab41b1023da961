#include "layout/layout.hpp"

#include "layout/line.hpp"

#include <algorithm>

namespace archec::embassy {
namespace {

using layout::Token;

/// `tokens` are all that have a character in the line.
std::string broken(std::string_view line, std::span<const Token> tokens) {
  const auto is_comment = [](const Token& token) { return token.kind == Token::Kind::Comment; };
  const auto has_several_lines = [](const Token& token) { return !layout::is_one_line(token.text); };
  if (std::ranges::any_of(tokens, has_several_lines)) return std::string(line);
  if (!tokens.empty() && is_comment(tokens.back())) tokens = tokens.first(tokens.size() - 1);
  if (tokens.empty() || std::ranges::any_of(tokens, is_comment)) return std::string(line);
  const layout::Laid code = layout::broken_line(tokens, layout::Room::at(layout::indentation_of(line)));
  if (!code) return std::string(line);
  return std::string(line.begin(), tokens.front().text.begin()) + *code +
         std::string(tokens.back().text.end(), line.end());
}

} // namespace

GeneratedFile laid_out(GeneratedFile file) {
  const std::vector<Token> all = layout::tokens_of(file.text);
  std::string text;
  std::vector<Origin> origins;
  std::vector<std::uint32_t> new_numbers;
  std::uint32_t number = 1;
  auto first = all.begin();
  for (std::string_view rest = file.text; !rest.empty();) {
    const std::string_view line = layout::first_line(rest);
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    first = std::find_if(first, all.end(), [&](const Token& token) { return token.text.end() > line.begin(); });
    const auto past =
        std::find_if(first, all.end(), [&](const Token& token) { return token.text.begin() >= line.end(); });
    const std::string lines = broken(line, {first, past}) + '\n';
    const auto count = static_cast<std::uint32_t>(layout::breaks_in(lines));
    if (new_numbers.size() < file.origins.size())
      origins.insert(origins.end(), count, file.origins[new_numbers.size()]);
    new_numbers.push_back(number);
    number += count;
    text += lines;
  }
  for (Landmark& landmark : file.landmarks)
    if (landmark.line > 0 && landmark.line <= new_numbers.size()) landmark.line = new_numbers[landmark.line - 1];
  file.text = std::move(text);
  file.origins = std::move(origins);
  return file;
}

} // namespace archec::embassy

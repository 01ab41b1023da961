#include "tool.hpp"

#include "base/text.hpp"
#include "flat/export/export.hpp"

#include <charconv>
#include <fmt/core.h>

namespace archec::uppaal {

void add_value(Snapshot& snapshot, std::string_view word) {
  const std::size_t sign = word.find('=');
  std::int64_t value = 0;
  if (sign != std::string_view::npos && read_all(word.substr(sign + 1), value) == std::errc())
    snapshot.values.emplace(word.substr(0, sign), value);
}

Finding no_answer(const std::string& program, const Finished& run) {
  if (run.is_out_of_time) return {Finding::Kind::OutOfTime};
  constexpr std::size_t longest = 200;
  std::vector<std::string> lines = codegen::lines_of(run.output);
  std::erase(lines, "");
  const auto complaint = std::ranges::find_if(lines, [](const std::string& line) {
    return line.find("rror") != std::string::npos || line.find("ERROR") != std::string::npos;
  });
  const std::string said = lines.empty() ? "" : ": " + (complaint != lines.end() ? *complaint : lines.back());
  return {.why = fmt::format("`{}` {}{}", program,
                             run.status == 0 ? "gave no answer that is understood" : codegen::ending_of(run),
                             flat::as_comment(said.substr(0, longest)))};
}

std::uint64_t count_after(const std::string& output, std::string_view lead) {
  std::uint64_t count = 0;
  if (const std::size_t at = output.find(lead); at != std::string::npos)
    std::from_chars(output.data() + at + lead.size(), output.data() + output.size(), count);
  return count;
}

} // namespace archec::uppaal

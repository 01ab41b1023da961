#include "trace/writer.hpp"

#include "base/output_file.hpp"
#include "base/text.hpp"
#include "base/unusable.hpp"
#include "trace/candump_writer.hpp"
#include "trace/json_lines_writer.hpp"

#include <fmt/core.h>

namespace archec::trace {
namespace {

enum class Format : std::uint8_t { JsonLines, Candump };

Format format_of(const Setting& file) {
  const std::string ending = lower_case(std::filesystem::path(file.text).extension().string());
  if (ending == ".log") return Format::Candump;
  if (ending.empty() || ending == ".jsonl" || ending == ".json" || ending == ".ndjson") return Format::JsonLines;
  throw Unusable("bad-option", file.where, fmt::format("a trace cannot be written as a `{}` file", ending),
                 "end its name in `.jsonl` for JSON lines, or in `.log` for a candump log");
}

} // namespace

void check_destination(const Setting& file, const Sources& inputs) {
  format_of(file);
  std::error_code ignored; // Opening the file gives the reason.
  if (!std::filesystem::path(file.text).has_filename() || std::filesystem::is_directory(file.text, ignored))
    throw Unusable("bad-option", file.where, fmt::format("a trace is a file, and `{}` names none", file.text),
                   "give it a name such as `run.jsonl`");
  refuse_to_replace(inputs, file.text, file.where, "the trace");
}

std::unique_ptr<Writer> open(const sys::System& system, const Setting& file, const Heading& heading) {
  return format_of(file) == Format::Candump ? open_candump(system, file) : open_json_lines(system, file, heading);
}

} // namespace archec::trace

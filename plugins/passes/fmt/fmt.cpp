#include "files.hpp"

#include "arche/format/format.hpp"
#include "base/text.hpp"
#include "base/unusable.hpp"
#include "extension/pass.hpp"

#include <fmt/core.h>
#include <ostream>

namespace archec::formatting {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::string_view with_ending(const SourceFile& file, std::uint32_t number) {
  const std::string_view line = file.line(number);
  const char* const next = file.line(number + 1).data();
  return next != nullptr ? std::string_view(line.data(), next) : line;
}

/// What is to become of the line at which the two texts part.
std::string mend_for(std::string_view line, std::string_view formatted_line) {
  if (line.find_first_not_of(" \t") == std::string_view::npos) return "run `archec fmt`, which tidies the blank lines";
  if (line == formatted_line) return "run `archec fmt`, which puts the ending of this line right";
  return fmt::format("run `archec fmt`, which makes it `{}`", formatted_line);
}

/// `text` must differ from that of `source`.
Diagnostic not_formatted(const SourceFile& source, const std::string& text) {
  const SourceFile fresh({}, text);
  std::uint32_t line = 1;
  while (with_ending(source, line) == with_ending(fresh, line)) ++line;
  const std::string_view old = source.line(line);
  const std::string_view before(old.begin(), std::ranges::mismatch(old, fresh.line(line)).in1);
  const Location where(source, line, count_characters(before) + 1, 1);
  Diagnostic found(Severity::Error, "not-formatted", where, "this file is not formatted; this is the first change");
  return found.suggest(mend_for(source.line(line), fresh.line(line)));
}

void print(const Step& step, std::string_view bytes) {
  if (step.terminal == nullptr)
    throw Unusable("usage", {}, "`fmt -` prints the formatted text, and a report has taken standard output",
                   "add `--check`, or write the report to a file");
  if (!(*step.terminal << bytes << std::flush))
    throw Unusable("unwritable-file", {}, "cannot write to standard output: " + std::generic_category().message(errno));
}

void format_file(const Setting& file, Step& step) {
  const bool piped = file.text == standard_input;
  const std::string bytes = read_bytes(file);
  const SourceFile& source = step.sources.add(piped ? "standard input" : file.text, bytes);
  Diagnostics errors;
  const std::optional<std::string> text = arche::formatted(source, errors);
  for (const Diagnostic& error : errors.all()) step.findings.add(error);
  step.findings.add_to_stat("files", 1);
  if (!text) return;

  const bool changes = *text != source.text();
  step.findings.add_to_stat("changed", changes && !step.options.flag("check") ? 1 : 0);
  const std::string fresh = std::string(bytes.starts_with(byte_order_mark) ? byte_order_mark : "") + *text;
  if (step.options.flag("check")) {
    if (changes) step.findings.add(not_formatted(source, *text));
  } else if (piped) {
    print(step, fresh);
  } else if (changes) {
    replace_bytes(file, fresh);
  }
}

std::vector<Setting> names_given(const Step& step) {
  if (!step.options.all("files").empty()) return step.options.all("files");
  const ModelRequest& model = step.workspace.request();
  if (!model.path.empty()) return {{.text = model.path.string(), .where = model.named_at}};
  // Only a pipeline has a folder for its output. Its paths do not start from the current folder.
  if (step.output != ".")
    throw Unusable("missing-option", {}, "in a pipeline that has no model, `fmt` needs `files`",
                   "write `- fmt: { files: [.] }`");
  return {{.text = "main.arche"}};
}

class FmtPass final : public Pass {
public:
  void run(Step& step) const override {
    for (const Setting& file : find_files(names_given(step))) format_file(file, step);
  }
};

} // namespace
} // namespace archec::formatting

ARCHEC_PLUGIN(archec::formatting::FmtPass)

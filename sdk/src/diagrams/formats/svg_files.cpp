#include "base/whole_file.hpp"
#include "diagrams/formats/formats.hpp"

#include "base/output_file.hpp"
#include "base/source.hpp"
#include "codegen/tools/toolchain.hpp"

#include <fmt/core.h>

namespace archec::diagrams {
namespace {

/// Empty if there is none, or only the start of one.
std::string whole_svg_in(const std::filesystem::path& file) {
  const std::string text = std::filesystem::exists(file) ? read_own_file(file) : "";
  return text.find("</svg>") != std::string::npos ? text : "";
}

} // namespace

void add_svg_files(std::vector<GeneratedFile>& files, Findings& findings) {
  constexpr std::chrono::seconds patience(30); // Its time grows steeply with the size of a graph.
  constexpr int not_found = 127;
  for (std::size_t i = 0, count = files.size(); i < count; ++i) {
    std::filesystem::path path = files[i].path;
    if (path.extension() != ".dot") continue;
    const codegen::ScratchFolder scratch; // Its own, so that no earlier picture can pass for this one.
    write_file(scratch.path() / "diagram.dot", files[i].text);
    const Finished run = codegen::run_tool({"dot", "-Tsvg", "-o", "diagram.svg", "diagram.dot"}, scratch.path(), {},
                                           std::chrono::steady_clock::now() + patience);
    if (run.status == not_found)
      return findings.add(Diagnostic(Severity::Hint, "no-svg", {}, "no SVG was drawn, since `dot` is not installed")
                              .suggest("install Graphviz; on Debian and Ubuntu, the package `graphviz`"));
    if (std::string svg = whole_svg_in(scratch.path() / "diagram.svg"); run.status == 0 && !svg.empty()) {
      files.push_back(
          {.path = path.replace_extension(".svg"), .text = std::move(svg), .kind = GeneratedFile::Kind::Source});
      continue;
    }
    std::string ending = run.status == 0 ? "did not finish it" : codegen::ending_of(run);
    if (run.is_out_of_time) ending = fmt::format("took over {}s", patience.count());
    findings.add(
        Diagnostic(Severity::Warning, "no-svg", {}, fmt::format("{} has no SVG, since `dot` {}", path.string(), ending))
            .suggest("run `dot -Tsvg` on it yourself"));
  }
}

} // namespace archec::diagrams

#include "diagrams/formats/formats.hpp"

#include "base/source.hpp"
#include "codegen/tools/toolchain.hpp"

#include <fmt/core.h>
#include <fstream>

namespace archec::diagrams {

void add_svg_files(std::vector<GeneratedFile>& files, Findings& findings) {
  constexpr std::chrono::seconds patience(30); // Its time grows steeply with the size of a graph.
  constexpr int not_found = 127;
  const codegen::ScratchFolder scratch;
  for (std::size_t i = 0, count = files.size(); i < count; ++i) {
    std::filesystem::path path = files[i].path;
    if (path.extension() != ".dot") continue;
    std::ofstream(scratch.path() / "diagram.dot", std::ios::binary) << files[i].text;
    const Finished run = codegen::run_tool({"dot", "-Tsvg", "-o", "diagram.svg", "diagram.dot"}, scratch.path(), {},
                                           std::chrono::steady_clock::now() + patience);
    if (run.status == not_found)
      return findings.add(Diagnostic(Severity::Hint, "no-svg", {}, "no SVG was drawn, since `dot` is not installed")
                              .suggest("install Graphviz; on Debian and Ubuntu, the package `graphviz`"));
    if (run.status == 0) {
      files.push_back({.path = path.replace_extension(".svg"),
                       .text = read_own_file(scratch.path() / "diagram.svg"),
                       .kind = GeneratedFile::Kind::Source});
      continue;
    }
    const std::string ending =
        run.is_out_of_time ? fmt::format("took over {}s", patience.count()) : codegen::ending_of(run);
    findings.add(
        Diagnostic(Severity::Warning, "no-svg", {}, fmt::format("{} has no SVG, since `dot` {}", path.string(), ending))
            .suggest("run `dot -Tsvg` on it yourself"));
  }
}

} // namespace archec::diagrams

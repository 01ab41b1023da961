// Diagrams as files for other tools. A model's text stays text in each.
#pragma once

#include "base/findings.hpp"
#include "codegen/files.hpp"
#include "figures/chart.hpp"
#include "figures/graph.hpp"

namespace archec::diagrams {

std::string dot_of(const figures::Graph& graph);
/// Graphviz has no sequence diagrams, so this one has its places worked out.
std::string dot_of(const figures::Chart& chart);
std::string mermaid_of(const figures::Graph& graph);
std::string mermaid_of(const figures::Chart& chart);

/// Adds STEM.dot and STEM.mmd.
template <class Diagram>
void add_files(const std::string& stem, const Diagram& diagram, std::vector<GeneratedFile>& files) {
  files.push_back({.path = stem + ".dot", .text = dot_of(diagram), .kind = GeneratedFile::Kind::Source});
  files.push_back({.path = stem + ".mmd", .text = mermaid_of(diagram), .kind = GeneratedFile::Kind::Source});
}

/// Has Graphviz draw each DOT file, and adds the SVG. What was not drawn, `findings` say. Throws Unusable.
void add_svg_files(std::vector<GeneratedFile>& files, Findings& findings);

} // namespace archec::diagrams

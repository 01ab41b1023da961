#include "pictures.hpp"

#include "diagrams/diagrams.hpp"
#include "diagrams/formats/formats.hpp"
#include "figures/drawing.hpp"

#include <fmt/core.h>

namespace archec::compose {

Pictures pictures_of(const Outcome& outcome, const Bench& bench, Findings& findings) {
  const std::vector<Round>& rounds = outcome.attempt.rounds;
  Pictures pictures;
  std::size_t parts = 0;
  for (std::size_t i = 0; i + (outcome.is_found ? 0 : 1) < rounds.size(); ++i) {
    if (rounds[i].adds_part) parts = *rounds[i].part + 1;
    const Loaded loaded = bench.load(outcome.attempt.draft.with_first(parts));
    if (loaded.system == nullptr)
      throw std::logic_error("a draft that was tried no longer loads: " + loaded.first_error());
    const auto add = [&](const char* kind, figures::Graph graph) {
      const std::string& id = rounds[i].demand->id;
      graph.caption = fmt::format("{}, after round {} ({})", graph.caption, i + 1, id);
      diagrams::add_files(fmt::format("rounds/{}-{}", i + 1, kind), graph, pictures.files);
      pictures.figures[id].push_back(figures::drawing_of(std::move(graph).without_anchors()));
    };
    add("block", diagrams::block_diagram(diagrams::Design(*loaded.workspace), true));
    add("internal-block", diagrams::internal_block_diagram(*loaded.system));
  }
  diagrams::add_svg_files(pictures.files, findings);
  return pictures;
}

} // namespace archec::compose

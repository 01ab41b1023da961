// How the environment wins a game: its inputs tick by tick, and what each answer breaks.
#pragma once

#include "game.hpp"

namespace archec::verify::conflicts {

class Story {
public:
  /// The game must have been solved and lost, with no requirement optional.
  Story(Game& game, Bounds bounds);

  /// The most that the implementation can last. It is 0 if the start itself breaks a requirement.
  std::size_t last_tick() const { return game_.lasting_.size() - 1; }
  /// The inputs that the requirements read.
  SourceIds inputs() const { return game_.moves_.inputs(); }
  std::vector<std::string> lines() const;

private:
  /// One tick. Positions from which the rest of the story reads alike share one scene.
  struct Scene {
    std::string input;
    std::vector<std::string> breaks;
    std::vector<std::pair<std::string, std::size_t>> sequels; ///< For the moves that break nothing yet.
    bool has_more = false;                                    ///< Some sequels were not looked into.

    auto operator<=>(const Scene&) const = default;
  };
  struct Step {
    Bdd moves;
    Bdd position;
  };

  /// The bits of the memory on which it can ever depend whether a requirement is broken.
  std::vector<Bit> bits_that_matter() const;
  /// What the function says of the implementation's moves, at one position and input.
  Bdd at(Bdd situation, Bdd function);
  /// By which tick from here a requirement must break; the next one is 1.
  std::size_t ticks_left(Bdd position) const;
  std::size_t scene_at(Bdd position);
  std::size_t add_scene(Bdd situation, Bdd possible, std::string input);
  std::vector<std::string> breaks_at(Bdd situation, Bdd possible);
  std::vector<Step> steps_from(Bdd situation, Bdd moves);
  void add_sequels(Scene& scene, Bdd situation, Bdd moves);

  void tell(std::size_t number, std::size_t tick, const std::string& indent, std::vector<std::string>& lines) const;
  void tell_branches(const Scene& scene, std::size_t tick, const std::string& indent,
                     std::vector<std::string>& lines) const;
  std::string heading(std::size_t first, std::size_t last) const;

  Game& game_;
  Bounds bounds_;
  std::vector<Bit> bits_;
  std::map<std::size_t, Bdd> winning_inputs_; ///< By the ticks left.
  std::map<Bdd::Edge, std::size_t> by_position_;
  std::map<Scene, std::size_t> numbers_;
  std::vector<Scene> scenes_;
  std::size_t opening_ = 0;
};

} // namespace archec::verify::conflicts

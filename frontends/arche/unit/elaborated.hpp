// The System of a model in one text. Its imports are not followed.
#pragma once

#include "elaborate/elaborate.hpp"
#include "reading.hpp"

namespace archec::arche {

struct Elaborated : Read {
  explicit Elaborated(const std::string& text) : Read(text) {
    model.units.push_back({.file = &model.files.emplace_back(std::move(file))});
    const std::vector<std::string> names = elaborate::system_names(model);
    system = elaborate::elaborate(model, names.empty() ? "" : names.front(), {}, diagnostics);
  }

  Model model;
  std::unique_ptr<sys::System> system;
};

struct Sound : Elaborated {
  explicit Sound(const std::string& text) : Elaborated(text) { REQUIRE(said() == ""); }
};

} // namespace archec::arche

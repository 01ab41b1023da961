// Reads a model from a text, and shows its parts as text.
#pragma once

#include "arche/read/readers.hpp"
#include "syntax/print.hpp"

#include <doctest/doctest.h>

namespace archec::arche {

struct Read {
  explicit Read(const std::string& text) : source("main.arche", text), file(read_model_file(source, diagnostics)) {}

  /// "2:5 message; mend", a line for each.
  std::string said() const {
    std::string text;
    for (const Diagnostic& found : diagnostics.all())
      text +=
          found.where().text().substr(source.path().size() + 1) + " " + found.message() + "; " + found.mend() + "\n";
    return text;
  }

  SourceFile source;
  Diagnostics diagnostics;
  File file;
};

struct Clean : Read {
  explicit Clean(const std::string& text) : Read(text) { REQUIRE(said() == ""); }
};

inline std::string show(const Expr& expr) { return syntax::print(expr); }
inline std::string show(const Name& name) { return name.text; }

template <class Declaration>
  requires requires(Declaration declaration) { declaration.name; }
std::string show(const Declaration& declaration) {
  return declaration.name.text;
}

template <class Thing>
std::string show(const std::optional<Thing>& thing) {
  return thing ? show(*thing) : "-";
}

template <class Thing>
std::string show(const std::vector<Thing>& things) {
  std::string text;
  for (const Thing& thing : things) text += (text.empty() ? "" : ", ") + show(thing);
  return text;
}

/// Several things, parted by " | ".
template <class... Things>
std::string row(const Things&... things) {
  return ((" | " + show(things)) + ...).substr(3);
}

} // namespace archec::arche

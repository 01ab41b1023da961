// The steps of laying out a text whose syntax is right, by the file that defines them.
#pragma once

#include "arche/format/usage.hpp"

namespace archec::arche::format {

// spacing.cpp
void choose_spaces(Pieces& pieces, const Usage& usage);

// indentation.cpp
void choose_indents(Pieces& pieces);

// lines.cpp
/// `original` is the text that the pieces were cut from.
std::string write_lines(const Pieces& pieces, std::string_view original);

} // namespace archec::arche::format

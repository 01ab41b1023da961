// Places as the files that archec keeps name them.
#pragma once

#include "extension/workspace.hpp"

namespace archec {

/// "parts/brakes.arche": from the folder of the model's main file, so that it is the same wherever archec runs.
std::string file_in_model(std::string_view file, const Workspace& workspace);
/// The same with its line: "parts/brakes.arche:12".
std::string place_in_model(Location where, const Workspace& workspace);

} // namespace archec

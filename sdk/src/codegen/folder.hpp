// The folder that a backend's files go into, beside whatever the user keeps there.
#pragma once

#include "codegen/files.hpp"

#include <archec/diagnostic.hpp>

namespace archec::codegen {

/// Writes those that differ from what is there, and removes the sources that an earlier run wrote and this one has not.
/// A source or a starter that archec did not write as it now stands is the user's, and stays. Gives an error for each
/// source that is therefore out of date, and a warning for one that is only changed. Throws Unusable, at `named_at`.
std::vector<Diagnostic> update_folder(const std::filesystem::path& folder, std::span<const GeneratedFile> files,
                                      Location named_at = {});

/// Whether that is still the file as it was generated. Version control changes line endings, which moves no line.
bool is_unedited(const GeneratedFile& file, std::string text);

} // namespace archec::codegen

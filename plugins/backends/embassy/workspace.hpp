// The Cargo workspace around the generated crates: its manifests, and the runtime's crates.
#pragma once

#include "code/source.hpp"

namespace archec::embassy {

/// The folder `runtime`, by the paths inside it.
const std::map<std::filesystem::path, std::string_view>& runtime_texts();

/// All the files of the target. `generated` are the sources of the crate `model`, and the whole crate of each of the
/// `binaries`.
std::vector<GeneratedFile> workspace_of(std::vector<GeneratedFile> generated, const Texts& binaries);

} // namespace archec::embassy

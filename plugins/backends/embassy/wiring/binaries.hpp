#pragma once

#include "library/library.hpp"

#include "extension/catalogue.hpp"

namespace archec::embassy {

/// A crate for each binary of the deployment.
struct Binaries {
  Binaries(Library& library, Catalogue& plugins);

  Texts folders;
  std::vector<GeneratedFile> files;
};

} // namespace archec::embassy

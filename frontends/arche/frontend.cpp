#include "extension/frontend.hpp"

#include "arche/read/readers.hpp"

namespace archec::arche {
namespace {

class ArcheFrontend : public Frontend {
public:
  model::File read(const SourceFile& source, Diagnostics& diagnostics) const override {
    return read_model_file(source, diagnostics);
  }
};

} // namespace
} // namespace archec::arche

ARCHEC_PLUGIN(archec::arche::ArcheFrontend)

#include "declarations.hpp"

#include "base/encoding.hpp"
#include "extension/frontend.hpp"

namespace archec::dbc {
namespace {

class DbcFrontend final : public Frontend {
public:
  /// Vector's tools save Windows-1252, and most others UTF-8.
  std::string to_text(std::string bytes) const override { return from_utf8_or_windows_1252(std::move(bytes)); }

  model::File read(const SourceFile& source, Diagnostics& diagnostics) const override {
    return to_declarations(parse(source, diagnostics), source, diagnostics);
  }
};

} // namespace
} // namespace archec::dbc

ARCHEC_PLUGIN(archec::dbc::DbcFrontend)

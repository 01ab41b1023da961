#include "project/passes.hpp"

namespace archec::lsp {

Options options_of_check(const Listing& check, const Options& own, const Catalogue& plugins) {
  Options options = plugins.defaults_of(check);
  for (const char* name : {"deny", "rules"})
    for (const Setting& setting : own.all(name)) options.add(name, setting);
  return options;
}

} // namespace archec::lsp

// The plugins of a run, as passes see them. The host finds and loads them.
#pragma once

#include "base/unusable.hpp"
#include "extension/options.hpp"

#include <archec/plugin.hpp>

#include <vector>

namespace archec {

/// What a manifest says of one extension; known without loading it.
struct Listing {
  std::string kind;
  std::string name;
  std::string summary;
  std::vector<std::string> file_types; ///< A frontend's, in lower case with the dot: ".arche".
};

class Catalogue {
public:
  virtual ~Catalogue() = default;

  /// The extensions of one kind that this run may use, by name.
  virtual std::vector<const Listing*> list(std::string_view kind) const = 0;
  /// With those that the pipeline leaves out: their names are no misspellings.
  virtual std::vector<const Listing*> installed(std::string_view kind) const { return list(kind); }

  /// A pass's options as they are when none is given, for another pass that runs it.
  virtual Options defaults_of(const Listing& /*pass*/) const { return {}; }

  /// Loads the plugin on first use. Throws Unusable if it cannot be loaded, or is not of the kind it claims.
  template <class Kind>
  const Kind& load(const Listing& listing) {
    if (const auto* extension = dynamic_cast<const Kind*>(&load_extension(listing))) return *extension;
    throw Unusable("bad-plugin", {}, "the plugin " + listing.name + " declares a " + listing.kind + " but has none",
                   "give ARCHEC_PLUGIN its classes in the order of plugin.yaml");
  }

private:
  virtual const Extension& load_extension(const Listing& listing) = 0;
};

} // namespace archec

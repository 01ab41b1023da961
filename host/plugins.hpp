// Finds the plugins of a run, and loads each when it is first needed.
#pragma once

#include "manifest.hpp"
#include "plugin_file.hpp"

#include <set>

namespace archec::host {

class Plugins : public Catalogue {
public:
  explicit Plugins(Sources& sources) : sources_(sources) {}

  /// Looks beside the program, in `folders`, and in ARCHEC_PLUGIN_PATH.
  void search_usual_places(const std::vector<std::string>& folders, Diagnostics& problems);
  /// Reads the manifest of every `*.so` in the folder, and reports those that cannot be used.
  void search(const std::filesystem::path& folder, Location named_at, Diagnostics& problems);

  /// Allows no others from now on. If a name is unknown, it reports that and allows all.
  void allow_only(const std::vector<Setting>& names, Location where, Diagnostics& problems);
  bool allows(const Manifest& manifest) const { return !allowed_ || allowed_->contains(&manifest); }
  /// Whether it is allowed; if not, reports that `user` needs it.
  bool require(const Manifest& manifest, std::string_view user, Location where, Diagnostics& problems) const;
  /// What `allow_only` has kept from callers of `list` since the last call, as a hint; nothing if that is none.
  std::optional<Diagnostic> take_withheld();

  /// Allowed or not, in order of kind and name. With no `kind`, those of every kind.
  std::vector<const Manifest*> all(std::string_view kind = {}) const;
  /// Those that a bare name or `kind/name` selects. Reports it if there are none.
  std::vector<const Manifest*> named(const Setting& name, Diagnostics& problems) const;
  /// Null if no frontend takes the file's type.
  const Manifest* frontend_for(const std::filesystem::path& file) const;
  /// The file to read when a command names no model; empty if no frontend has one.
  std::string default_model() const;

  std::vector<const Listing*> list(std::string_view kind) const override;
  std::vector<const Listing*> installed(std::string_view kind) const override;
  Options defaults_of(const Listing& pass) const override;

private:
  const Extension& load_extension(const Listing& listing) override;
  void examine(const std::filesystem::path& path, Diagnostics& problems);
  void add(Manifest manifest, Diagnostics& problems);

  Sources& sources_;
  std::set<std::filesystem::path> seen_;
  std::deque<PluginFile> files_;
  std::map<std::string, Manifest> manifests_; ///< By full name.
  std::map<const PluginFile*, std::vector<std::unique_ptr<Extension>>> loaded_;

  std::optional<std::set<const Manifest*>> allowed_;
  Location allowed_at_;
  mutable std::set<std::string> withheld_;
};

} // namespace archec::host

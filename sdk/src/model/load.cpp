#include "model/load.hpp"

#include "base/identity.hpp"
#include "base/text.hpp"
#include "base/whole_file.hpp"
#include "base/words.hpp"
#include "extension/file_types.hpp"
#include "extension/frontend.hpp"
#include "extension/guarded.hpp"

#include <algorithm>
#include <cctype>
#include <fmt/core.h>
#include <map>
#include <utility>

namespace archec::model {
namespace {

namespace fs = std::filesystem;

/// Files that each import the next under two prefixes double the units at every level.
constexpr std::size_t max_units = 10'000;

std::string suggest_neighbour(const fs::path& missing) {
  std::vector<std::string> names;
  std::error_code error;
  if (fs::exists(missing, error)) return {};
  if (missing.native().find('\\') != std::string::npos) return "write `/` between folders, and not `\\`";
  const fs::path folder = missing.has_parent_path() ? missing.parent_path() : ".";
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
    names.push_back(entry->path().filename().string());
  std::ranges::sort(names);
  const auto meant = likely_meant(missing.filename().string(), names);
  // A shared ending makes any two short names look alike.
  const std::array stem{fs::path(meant.value_or("")).stem().string()};
  const bool is_near = stem[0] == missing.stem() || likely_meant(missing.stem().string(), stem);
  return meant && is_near ? fmt::format("did you mean `{}`?", *meant) : "";
}

class Loader {
public:
  Loader(Catalogue& plugins, Sources& sources, Diagnostics& diagnostics)
      : plugins_(plugins), sources_(sources), diagnostics_(diagnostics) {}

  Model load(const fs::path& main, Location named_at) {
    add_unit(read(main, named_at), "", std::nullopt);
    for (std::size_t unit = 0; unit < model_.units.size(); ++unit)
      for (const Import& import : model_.units[unit].file->imports) follow(import, unit);
    return std::move(model_);
  }

private:
  /// Null if there is none.
  const Listing* find_frontend(const fs::path& path) const {
    for (const Listing* listing : plugins_.installed(FileFrontend::kind))
      if (is_for_file(*listing, path)) return listing;
    return nullptr;
  }

  const Listing* find_frontend_in(const fs::path& folder) {
    const Listing* left_out = nullptr;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
      const Listing* found = find_frontend(entry->path());
      if (found != nullptr && is_left_out(*found))
        left_out = found;
      else if (found != nullptr && plugins_.consult<FileFrontend>(*found).opens_folders())
        return found;
    }
    return left_out;
  }

  bool is_left_out(const Listing& frontend) const {
    return std::ranges::count(plugins_.left_out(FileFrontend::kind), &frontend) > 0;
  }

  const Listing& frontend_for(const fs::path& path, Location named_at) {
    std::error_code error;
    const bool is_folder = fs::is_directory(path, error);
    const Listing* found = is_folder ? find_frontend_in(path) : find_frontend(path);
    // That a file is not there matters more than its type; one that is may be too large to read for nothing.
    if ((error && sources_.unsaved(path) == nullptr) || (is_folder && found == nullptr)) bytes_of(path, named_at);
    if (found != nullptr && is_left_out(*found)) throw not_allowed(*found, path.lexically_normal().string(), named_at);
    if (found != nullptr) return *found;

    const std::string type = lower_case(path.extension().string());
    std::vector<std::string> known;
    for (const Listing* listing : plugins_.list(FileFrontend::kind))
      for (const std::string& other : listing->file_types) known.push_back("`" + other + "`");
    std::ranges::sort(known);
    throw Unusable("unknown-file-type", named_at,
                   type.empty()
                       ? fmt::format("cannot tell the format of {}, since its name has no extension", path.string())
                       : fmt::format("no frontend reads `{}` files such as {}", type, path.string()),
                   known.empty() ? "this run has no frontend at all; see `archec plugins`"
                                 : "the known types are " + listed(known));
  }

  static std::string bytes_of(const fs::path& path, Location named_at) {
    try {
      return read_file(path, named_at);
    } catch (const Unusable& unusable) {
      throw Unusable(unusable.diagnostic().code(), named_at, unusable.what(), suggest_neighbour(path));
    }
  }

  const File& read(const fs::path& path, Location named_at) {
    const fs::path identity = identity_of(path);
    if (const auto known = files_.find(identity); known != files_.end()) return *known->second;

    std::map<std::string, File> packed;
    const Listing& frontend = frontend_for(path, named_at);
    const File& file = model_.files.emplace_back(guarded(frontend, [&] {
      return plugins_.load<FileFrontend>(frontend).open({path, named_at, plugins_, sources_, diagnostics_, packed});
    }));
    model_.incomplete = model_.incomplete || file.unreadable;
    files_[identity] = &file;
    std::error_code missing;
    folders_[&file] = (fs::is_symlink(path, missing) ? identity : path).parent_path();
    unpack(packed, file);
    return file;
  }

  void unpack(std::map<std::string, File>& packed, const File& outer) {
    std::map<std::string, const File*> unpacked;
    for (const Import& import : outer.imports) {
      if (auto inner = packed.extract(import.path.text)) {
        const File& file = model_.files.emplace_back(std::move(inner.mapped()));
        folders_[&file] = folders_.at(&outer);
        unpacked[inner.key()] = &file;
      }
      if (const auto file = unpacked.find(import.path.text); file != unpacked.end())
        model_.imported[&import] = file->second;
    }
  }

  /// Null if it cannot be read. That is reported once, though the importing file may be in several units.
  const File* imported(const Import& import, const File& importer) {
    const auto [entry, is_new] = model_.imported.try_emplace(&import, nullptr);
    if (!is_new) return entry->second;
    try {
      entry->second = &read(folders_.at(&importer) / import.path.text, import.path.where);
    } catch (const Unusable& unusable) {
      // A plugin that is broken or left out is no fault of the model.
      if (unusable.diagnostic().where() != import.path.where || unusable.diagnostic().code() == "plugin-not-allowed")
        throw;
      diagnostics_.add(unusable.diagnostic());
      model_.incomplete = true;
    }
    return entry->second;
  }

  void follow(const Import& import, std::size_t importer) {
    const File* file = imported(import, *model_.units[importer].file);
    if (file == nullptr) return;
    const std::string prefix = model_.units[importer].prefix + (import.prefix ? import.prefix->text + "." : "");
    std::optional<std::size_t> unit = find_unit(*file, prefix);
    if (!unit) unit = find_cycle(import, *file, importer);
    if (!unit && model_.units.size() >= max_units) {
      refuse(import);
      return;
    }
    if (!unit) unit = add_unit(*file, prefix, importer);
    if (!import.bus) return;
    std::vector<Name>& buses = model_.units[*unit].buses;
    if (std::ranges::find(buses, import.bus->text, &Name::text) == buses.end()) buses.push_back(*import.bus);
  }

  std::optional<std::size_t> find_unit(const File& file, const std::string& prefix) const {
    const auto found = units_.find({&file, prefix});
    return found == units_.end() ? std::nullopt : std::optional(found->second);
  }

  /// The unit that a circle of imports comes back to. Going round again would add a longer prefix each time.
  /// An `as` is still followed once, since the importing file uses the names under its prefix.
  std::optional<std::size_t> find_cycle(const Import& import, const File& file, std::size_t importer) const {
    std::optional<std::size_t> nearest;
    int visits = 0;
    for (std::optional<std::size_t> unit = importer; unit; unit = importers_[*unit])
      if (model_.units[*unit].file == &file && ++visits == 1) nearest = unit;
    return visits >= (import.prefix ? 2 : 1) ? nearest : std::nullopt;
  }

  void refuse(const Import& import) {
    if (!std::exchange(refused_, true))
      diagnostics_
          .error("too-many-imports", import.path.where,
                 fmt::format("the imports add up to more than {} files", max_units))
          .suggest("a file counts once for each prefix that it gets; import fewer of them with `as`");
    model_.incomplete = true;
  }

  std::size_t add_unit(const File& file, const std::string& prefix, std::optional<std::size_t> importer) {
    units_[{&file, prefix}] = model_.units.size();
    importers_.push_back(importer);
    model_.units.push_back({.file = &file, .prefix = prefix});
    return model_.units.size() - 1;
  }

  Catalogue& plugins_;
  Sources& sources_;
  Diagnostics& diagnostics_;
  Model model_;
  std::map<fs::path, const File*> files_;
  std::map<const File*, fs::path> folders_;
  std::map<std::pair<const File*, std::string>, std::size_t> units_;
  std::vector<std::optional<std::size_t>> importers_; ///< By unit: the one that first imported it.
  bool refused_ = false;
};

} // namespace

Model load(const fs::path& main, Location named_at, Catalogue& plugins, Sources& sources, Diagnostics& diagnostics) {
  return Loader(plugins, sources, diagnostics).load(main, named_at);
}

} // namespace archec::model

#include "pinning/lock.hpp"

#include "loading/linkage.hpp"
#include "pinning/seal.hpp"
#include "pinning/sha256.hpp"

#include "base/journal.hpp"
#include "base/output_file.hpp"
#include "base/whole_file.hpp"

#include <fmt/core.h>

namespace archec::host {
namespace {

constexpr std::string_view or_lock_again = ", or run `archec lock` to accept the change";

/// Seals each plugin that is allowed.
Pins present_pins(Plugins& plugins) {
  Pins pins = own_pins();
  std::map<std::filesystem::path, std::string> hashes{{own_program, pins.at(host_pin).sha256}};
  for (const Manifest* manifest : plugins.all()) {
    if (!plugins.allows(*manifest)) continue;
    PluginFile& file = *manifest->plugin;
    seal(file);
    if (!hashes.contains(file.code)) hashes[file.code] = sha256_of(file.code);
    pins[manifest->full_name()] = {file.version, hashes.at(file.code)};
  }
  return pins;
}

class Comparison {
public:
  Comparison(const Setting& file, Plugins& plugins, Pins pinned, Diagnostics& problems)
      : file_(file), plugins_(plugins), pinned_(std::move(pinned)), problems_(problems) {}

  void run() {
    const std::size_t errors = problems_.errors();
    std::vector<const Manifest*> intact;
    for (const auto& [name, present] : present_pins(plugins_)) {
      const auto pin = pinned_.extract(name);
      if (!pin)
        report_unlisted(name);
      else if (pin.mapped().sha256 != present.sha256 || pin.mapped().version != present.version)
        report_changed(name, pin.mapped(), present);
      else if (const Manifest* manifest = plugins_.find(name))
        intact.push_back(manifest);
    }
    // A rule that is gone would find nothing.
    for (const auto& [name, pin] : pinned_)
      if (plugins_.find(name) == nullptr)
        problems_.error("lock-mismatch", pin.where, fmt::format("the lock pins `{}`, which is missing", name))
            .suggest(fmt::format("install it again{}", or_lock_again));
    // After a mismatch, all that is left to do is to tell of it.
    for (const Manifest* manifest : intact)
      if (problems_.errors() == errors || manifest->kind == "reporter") plugins_.trust(*manifest);
  }

private:
  void report_unlisted(const std::string& name) {
    problems_.error("lock-mismatch", file_.where, fmt::format("{} is not in {}", described(name), file_.text))
        .suggest(plugins_.find(name) != nullptr
                     ? fmt::format("remove it or leave it out of `plugins.only`{}", or_lock_again)
                     : fmt::format("put back the lock as `archec lock` wrote it{}", or_lock_again));
  }

  void report_changed(const std::string& name, const Pin& pin, const Pin& present) {
    problems_
        .error("lock-mismatch", pin.where,
               fmt::format("{} has changed: it is version {} with the SHA-256 {}", described(name), present.version,
                           present.sha256))
        .suggest(fmt::format("put back the one that was pinned{}", or_lock_again));
  }

  std::string described(const std::string& name) const {
    if (const Manifest* manifest = plugins_.find(name))
      return fmt::format("the plugin `{}` ({})", name, manifest->plugin->path.string());
    return name == host_pin ? "the program archec" : fmt::format("the SDK's library ({})", sdk_library().string());
  }

  const Setting& file_;
  Plugins& plugins_;
  Pins pinned_; ///< Those that have not been met yet.
  Diagnostics& problems_;
};

} // namespace

Pins own_pins() {
  Pins pins{{host_pin, {ARCHEC_VERSION, sha256_of(own_program)}}};
  if (!is_static()) pins[sdk_pin] = {ARCHEC_VERSION, sha256_of(sdk_library())};
  return pins;
}

Pins write_lock(const Setting& file, Plugins& plugins) {
  // A lock that a merge has damaged is still replaced.
  if (!journal::stamp_of(file.text).empty())
    if (const std::string old = read_own_file(file.text, file.where);
        !old.empty() && old.find("pins:") == std::string::npos)
      throw Unusable("bad-lock", file.where, fmt::format("{} is no lock file, and so is not replaced", file.text),
                     "name another file in `plugins.lock`, or remove this one");
  Pins pins = present_pins(plugins);
  write_file(file.text, lock_text(pins), file.where);
  return pins;
}

void enforce_lock(const Setting& file, Plugins& plugins, Sources& sources, Diagnostics& problems) {
  plugins.trust_none();
  const std::size_t errors = problems.errors();
  Pins pinned = read_lock(file, sources, problems);
  if (problems.errors() == errors) Comparison(file, plugins, std::move(pinned), problems).run();
}

} // namespace archec::host

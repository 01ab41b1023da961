#include "pinning/seal.hpp"

#include "loading/linkage.hpp"

#include "base/source.hpp"
#include "base/whole_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <fstream>
#include <sys/mman.h>

namespace archec::host {

void seal(PluginFile& plugin) {
  if (plugin.code != plugin.path) return; // It is sealed already, or is part of the running program.
  // It stays open: the loader would take a second file under the same number for the first.
  const int memory =
      memfd_create(plugin.path.filename().string().substr(0, 200).c_str(), MFD_CLOEXEC | MFD_ALLOW_SEALING);
  const std::filesystem::path copy = fmt::format("/proc/self/fd/{}", memory);
  if (memory < 0 || !(std::ofstream(copy, std::ios::binary) << read_own_file(plugin.path) << std::flush) ||
      fcntl(memory, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) != 0)
    refuse_file(plugin.path, "cannot be copied into sealed memory: " + std::generic_category().message(errno),
                "a lock needs /proc, memfd_create, and an open file for each plugin; see `ulimit -n` and `ulimit -f`");

  const PluginFile sealed = read_plugin_file(plugin.path, copy);
  if (sealed.version != plugin.version || sealed.entry != plugin.entry || sealed.declaration != plugin.declaration)
    refuse_file(plugin.path, "changed while archec read it", "run again when nothing is writing to it");
  plugin.code = sealed.code;
  plugin.stamp = sealed.stamp;
}

} // namespace archec::host

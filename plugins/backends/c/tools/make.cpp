#include "make.hpp"

#include "base/journal.hpp"

#include <fmt/core.h>

namespace archec::c::tools {

namespace fs = std::filesystem;

void remove_products(const fs::path& folder, const std::string& program) {
  std::vector products{folder / program};
  if (fs::is_directory(folder / "build"))
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder / "build"))
      if (entry.path().extension() == ".o" || entry.path().filename() == program) products.push_back(entry.path());
  for (const fs::path& product : products)
    if (fs::is_regular_file(product)) fs::remove(product);
}

Finished run_make(const std::vector<std::string>& words, unsigned jobs, const fs::path& folder) {
  std::vector<std::string> all{"make", "--always-make", "--silent", "--no-print-directory",
                               fmt::format("--jobs={}", std::max(jobs, 1U))};
  all.insert(all.end(), words.begin(), words.end());
  if (const std::vector<std::string> compiler = codegen::words_of_variable("CC", {"cc"}); !compiler.empty())
    journal::note_tool(compiler.front());
  return codegen::run_tool(std::move(all), folder);
}

} // namespace archec::c::tools

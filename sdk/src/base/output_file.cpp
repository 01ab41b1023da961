#include "base/output_file.hpp"

#include "base/unusable.hpp"

#include <fmt/core.h>
#include <unistd.h>

namespace archec {

namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path path, Location named_at) : path_(std::move(path)), named_at_(named_at) {
  std::error_code ignored; // Opening the file gives the reason.
  // A pipe or a device must not be replaced by a file.
  if (!fs::is_other(path_, ignored)) draft_ = fmt::format("{}.{}.draft", path_.string(), getpid());
  fs::create_directories(path_.parent_path(), ignored);
  stream_.open(draft_.empty() ? path_ : draft_, std::ios::binary);
  check();
}

OutputFile::~OutputFile() {
  std::error_code ignored;
  fs::remove(draft_, ignored);
}

void OutputFile::keep() {
  stream_.close();
  if (stream_ && !draft_.empty() && std::rename(draft_.c_str(), path_.c_str()) != 0)
    stream_.setstate(std::ios::failbit);
  check();
}

void OutputFile::check() const {
  if (!stream_)
    throw Unusable("unwritable-file", named_at_,
                   fmt::format("cannot write {}: {}", path_.string(), std::generic_category().message(errno)));
}

void write_file(const fs::path& path, std::string_view text, Location named_at) {
  OutputFile file(path, named_at);
  file.stream() << text;
  file.keep();
}

} // namespace archec

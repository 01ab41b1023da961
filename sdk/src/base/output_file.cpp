#include "base/output_file.hpp"

#include "base/source.hpp"
#include "base/unusable.hpp"

#include <fmt/core.h>
#include <unistd.h>

namespace archec {

namespace fs = std::filesystem;

namespace {

/// A pipe or a device must not be replaced by a file. Nor must /dev/stdout, which may lead to an ordinary one.
bool is_written_in_place(const fs::path& path) {
  std::error_code ignored;
  const std::string folder = fs::weakly_canonical(fs::absolute(path, ignored).parent_path(), ignored).string();
  return fs::is_other(path, ignored) ||
         (fs::is_symlink(path, ignored) && (folder == "/dev" || folder.starts_with("/proc/")));
}

} // namespace

OutputFile::OutputFile(fs::path path, Location named_at) : path_(std::move(path)), named_at_(named_at) {
  std::error_code ignored; // Opening the file gives the reason.
  if (!is_written_in_place(path_)) draft_ = fmt::format("{}.{}.draft", path_.string(), getpid());
  fs::create_directories(path_.parent_path(), ignored);
  stream_.open(draft_.empty() ? path_ : draft_, std::ios::binary | (draft_.empty() ? std::ios::app : std::ios::trunc));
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

void refuse_to_replace(const Sources& inputs, const fs::path& path, Location named_at, std::string_view what) {
  std::error_code ignored; // One that does not exist is no input.
  for (const SourceFile& input : inputs.all())
    if (fs::equivalent(input.path(), path, ignored))
      throw Unusable("bad-option", named_at, fmt::format("{} would replace {}, which is an input", what, input.path()),
                     "write it to another file");
}

void write_file(const fs::path& path, std::string_view text, Location named_at) {
  OutputFile file(path, named_at);
  file.stream() << text;
  file.keep();
}

} // namespace archec

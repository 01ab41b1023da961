#include "codegen/folder.hpp"

#include "base/digest.hpp"
#include "base/journal.hpp"
#include "base/output_file.hpp"
#include "base/source.hpp"
#include "base/whole_file.hpp"

#include <fmt/core.h>
#include <sstream>

namespace archec::codegen {
namespace {

namespace fs = std::filesystem;
using Kind = GeneratedFile::Kind;

/// Has a line for each source and starter: the digest of what was written, and its path.
constexpr const char* record_name = ".archec-files";
using Record = std::map<fs::path, std::string>;

class Folder {
public:
  Folder(fs::path path, Location named_at) : path_(std::move(path)), named_at_(named_at) {
    std::istringstream lines(text_of(record_name).value_or(""));
    for (std::string digest, name; lines >> digest >> name;)
      if (const fs::path file = fs::path(name).lexically_normal(); file.is_relative() && *file.begin() != "..")
        before_[file] = digest;
  }

  void add(const GeneratedFile& file) {
    if (file.kind == Kind::Report) return put(file.path, file.text);
    const std::string digest = digest_of(file.text);
    const std::optional<std::string> there = text_of(file.path);
    const std::string written = before_[file.path];
    before_.erase(file.path);
    if (there && digest_of(*there) != digest && digest_of(*there) != written) return keep(file, written);
    if (!there || digest_of(*there) != digest) write_file(path_ / file.path, file.text, named_at_);
    journal::note_output(path_ / file.path);
    now_[file.path] = digest;
  }

  std::vector<Diagnostic> finish() {
    for (const auto& [file, digest] : before_)
      if (const std::optional<std::string> there = text_of(file); there && digest_of(*there) == digest) remove(file);
    std::string record;
    for (const auto& [file, digest] : now_) record += fmt::format("{} {}\n", digest, file.generic_string());
    if (!record.empty()) put(record_name, record);
    return std::move(found_);
  }

private:
  std::optional<std::string> text_of(const fs::path& file) const {
    std::error_code ignored; // Writing the file gives the reason.
    return fs::is_regular_file(path_ / file, ignored) ? std::optional(read_own_file(path_ / file, named_at_))
                                                      : std::nullopt;
  }

  void put(const fs::path& file, const std::string& text) const {
    if (text_of(file) != text) write_file(path_ / file, text, named_at_);
    journal::note_output(path_ / file); // Also if an earlier run has left it right.
  }

  void remove(const fs::path& file) const {
    std::error_code ignored; // A folder that holds anything else stays.
    fs::remove(path_ / file, ignored);
    if (file.has_parent_path()) fs::remove(path_ / file.parent_path(), ignored);
  }

  /// The user has changed what was `written` there, or has put a file of their own there if that is empty.
  void keep(const GeneratedFile& file, const std::string& written) {
    journal::note_input(path_ / file.path); // It is built with the rest.
    if (!written.empty()) now_[file.path] = written;
    const bool is_behind = written != digest_of(file.text);
    const std::string name = (path_ / file.path).lexically_normal().string();
    if (is_behind) {
      fs::path beside = file.path;
      add({.path = beside += ".new", .text = file.text, .kind = Kind::Starter});
    }
    if (file.kind == Kind::Starter && is_behind)
      found_.emplace_back(Severity::Hint, "kept-file", named_at_,
                          fmt::format("{0} is yours, and stays; {0}.new is what it would now start as", name));
    else if (is_behind)
      found_
          .emplace_back(Severity::Error, "edited-file", named_at_,
                        fmt::format("{} is not as archec wrote it, so it stays, and is now out of date", name))
          .suggest(fmt::format("save what you need of it, and rename {}.new to take its place", name));
    else if (file.kind == Kind::Source)
      found_
          .emplace_back(Severity::Warning, "edited-file", named_at_,
                        fmt::format("{} has been edited, and stays; it may no longer do what the model says", name))
          .suggest("delete it to have it written again");
  }

  fs::path path_;
  Location named_at_;
  Record before_;
  Record now_;
  std::vector<Diagnostic> found_;
};

} // namespace

bool is_unedited(const GeneratedFile& file, std::string text) {
  std::string generated = file.text;
  std::erase(generated, '\r');
  std::erase(text, '\r');
  return text == generated;
}

std::vector<Diagnostic> update_folder(const fs::path& folder, std::span<const GeneratedFile> files, Location named_at) {
  Folder updating(folder, named_at);
  for (const GeneratedFile& file : files) updating.add(file);
  return updating.finish();
}

} // namespace archec::codegen

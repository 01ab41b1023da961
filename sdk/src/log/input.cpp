#include "log/input.hpp"

#include "base/words.hpp"

#include <archec/lines.hpp>

#include <array>
#include <cerrno>
#include <fmt/core.h>
#include <fstream>

namespace archec::log {
namespace {

using namespace std::string_view_literals;

class FileInput final : public Input {
public:
  explicit FileInput(Setting path) : path_(std::move(path)), file_(path_.text, std::ios::binary) {
    if (!file_) fail();
  }

  std::string_view read() override {
    if (!file_.is_open()) return {};
    file_.read(buffer_->data(), std::ssize(*buffer_));
    if (file_.bad()) fail();
    const auto size = static_cast<std::size_t>(file_.gcount());
    if (file_.eof()) file_.close(); // A run may have more logs than it may have open files.
    return {buffer_->data(), size};
  }

private:
  using Buffer = std::array<char, std::size_t{256} * 1024>;

  [[noreturn]] void fail() const {
    throw Unusable("unreadable-file", path_.where,
                   fmt::format("cannot read {}: {}", path_.text, std::generic_category().message(errno)));
  }

  Setting path_;
  std::unique_ptr<Buffer> buffer_ = std::make_unique_for_overwrite<Buffer>();
  std::ifstream file_;
};

/// A wrapping that hides a log's format, known by its first bytes.
struct Disguise {
  std::string_view magic;
  std::string_view cause;
  std::string_view mend;
};

constexpr std::string_view to_utf8 = "save it as UTF-8, or convert it with `iconv -f UTF-16 -t UTF-8`";
constexpr std::array disguises = {
    Disguise{"\xFF\xFE", "UTF-16 text", to_utf8},
    Disguise{"\xFE\xFF", "UTF-16 text", to_utf8},
    Disguise{"\x1F\x8B", "compressed with gzip", "unpack it with `gunzip`"},
    Disguise{"\x28\xB5\x2F\xFD", "compressed with zstd", "unpack it with `unzstd`"},
    Disguise{"\xFD\x37zXZ\0"sv, "compressed with xz", "unpack it with `unxz`"},
    Disguise{"\x04\x22\x4D\x18", "compressed with lz4", "unpack it with `unlz4`"},
    Disguise{"BZh", "compressed with bzip2", "unpack it with `bunzip2`"},
    Disguise{"PK\x03\x04", "a compressed zip archive", "unpack it with `unzip`"},
};

[[noreturn]] void refuse(Location log, std::string_view cause, std::string_view mend) {
  throw Unusable("unknown-log-format", log, fmt::format("{} is {}", log.file(), cause), std::string(mend));
}

/// UTF-16 with no byte-order mark: every second byte of ASCII text is zero.
bool is_wide_text(std::string_view head) {
  if (head.size() < 16) return false;
  const std::size_t zeros = head[0] == '\0' ? 0 : 1;
  for (std::size_t i = 0; i < 16; ++i)
    if ((head[i] == '\0') != (i % 2 == zeros)) return false;
  return true;
}

} // namespace

std::unique_ptr<Input> open_file(const Setting& path) { return std::make_unique<FileInput>(path); }

const Decoder& recognise(std::string_view head, Location log, Catalogue& plugins) {
  if (first_lines(head).empty()) throw Unusable("empty-log", log, fmt::format("{} is empty", log.file()));
  // An archive may hold lines of plain text, which a decoder would take for its own.
  for (const Disguise& disguise : disguises)
    if (head.starts_with(disguise.magic)) refuse(log, disguise.cause, disguise.mend);

  std::vector<std::string> known;
  for (const Listing* listing : plugins.list(Decoder::kind)) {
    const auto& decoder = plugins.load<Decoder>(*listing);
    if (decoder.recognises(head)) return decoder;
    known.push_back(listing->name);
  }
  if (is_wide_text(head)) refuse(log, "UTF-16 text", to_utf8);
  if (known.empty()) refuse(log, "a log, and this run has no decoder", "add its format's decoder to the run's plugins");
  refuse(log, fmt::format("not a log in a known format ({})", listed(known, "or")),
         "`archec plugins NAME` shows what each decoder reads");
}

} // namespace archec::log

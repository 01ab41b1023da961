#include "containers.hpp"

#include <chrono>
#include <fmt/core.h>

namespace archec::blf {
namespace {

struct FileHeader {
  static constexpr std::size_t usual_size = 144;
  static constexpr std::size_t fields_size = 56; ///< Up to the end of the start time.

  std::uint64_t size = usual_size;
  std::uint64_t file_size = 0; ///< Filled in when the file is closed.
  Nanoseconds start = 0;
};

/// A Windows SYSTEMTIME, which names no zone, as UTC. Zero if it is no date.
Nanoseconds time_in(Bytes fields) {
  using namespace std::chrono;
  const auto field = [&](std::size_t index) { return number_at<std::uint16_t>(fields, 2 * index); };
  if (field(0) < 1970 || field(0) > 2200 || field(1) > 12 || field(3) > 31) return 0;
  const year_month_day date{year(field(0)), month(field(1)), day(field(3))};
  if (!date.ok()) return 0;
  const auto time = sys_days(date) + hours(field(4)) + minutes(field(5)) + seconds(field(6)) + milliseconds(field(7));
  return nanoseconds(time.time_since_epoch()).count();
}

FileHeader header_of(Window& file) {
  const Bytes fields = file.view(0, FileHeader::fields_size);
  if (fields.size() < FileHeader::fields_size) return {};
  FileHeader header{.file_size = number_at<std::uint64_t>(fields, 16), .start = time_in(fields.subspan(40))};
  // A wrong size must not hide the first containers.
  const auto size = number_at<std::uint32_t>(fields, 4);
  const bool is_usual = header_in(file.view(FileHeader::usual_size, Header::bytes)).has_value();
  if (!is_usual && size >= FileHeader::fields_size && size <= 4096) header.size = size;
  return header;
}

class BlfParser final : public FileParser {
public:
  explicit BlfParser(const LogFile& file) : file_(file) {}

  bool read_some(LogSink& sink) override {
    sink.at_byte(containers_.start());
    while (!objects_.give(sink)) {
      if (closed_) {
        check_end(sink);
        return false;
      }
      closed_ = !containers_.read_on(sink);
      if (closed_) objects_.close();
    }
    return true;
  }

  double progress() const override {
    return std::min(1.0, static_cast<double>(containers_.offset()) / static_cast<double>(file_.size()));
  }
  bool gives_in_order() const override { return false; }

private:
  void check_end(LogSink& sink) const {
    sink.at_byte(file_.size());
    if (file_.size() < header_.size)
      sink.cut_off("it ends inside its header, so all its frames are lost");
    else if (containers_.is_cut_off() || objects_.end_inside_object())
      sink.cut_off(fmt::format("the whole frames in the container at byte {} are kept, and any later ones are lost",
                               containers_.start()));
    else if (header_.file_size > file_.size() + most_padding)
      sink.cut_off(fmt::format("its header counts {} bytes, so the frames in the last {} are lost", header_.file_size,
                               header_.file_size - file_.size()));
    else if (header_.file_size <= header_.size && file_.size() > header_.size)
      sink.cut_off("it was never closed, so any frames that the logger had not yet written are lost");
  }

  Window file_;
  FileHeader header_ = header_of(file_);
  Objects objects_{header_.start};
  Containers containers_{file_, header_.size, objects_};
  bool closed_ = false;
};

class BlfDecoder final : public Decoder {
public:
  /// The header's size follows the signature, and its high byte tells the file from a text such as `LOGGER`.
  bool recognises(std::string_view head) const override {
    return head.starts_with("LOGG") && head.size() >= 8 && head[7] == '\0';
  }
  /// A few bytes may unpack to many frames, so the parser must be able to stop when the sink is full.
  std::unique_ptr<FileParser> open_file(const LogFile& file) const override {
    return std::make_unique<BlfParser>(file);
  }
};

} // namespace
} // namespace archec::blf

ARCHEC_PLUGIN(archec::blf::BlfDecoder)

// A log format for tests, and a stream over texts in it.
#pragma once

#include "log/stream.hpp"

#include <archec/lines.hpp>

#include <charconv>
#include <fmt/core.h>
#include <fstream>
#include <unistd.h>

namespace archec::log::test {

/// After a line `toy`, each line is `TIME ID [CHANNEL]`, in nanoseconds and decimal. A time of `-` is none.
struct ToyLines {
  static std::string_view word(std::string_view& line) {
    const std::string_view found = line.substr(0, line.find(' '));
    line.remove_prefix(std::min(line.size(), found.size() + 1));
    return found;
  }

  template <class Number>
  static Number number(std::string_view text, Number otherwise) {
    std::from_chars(text.data(), text.data() + text.size(), otherwise);
    return otherwise;
  }

  static void read(std::string_view line, LogSink& sink) {
    if (line == "toy") return;
    if (line == "bad") {
      sink.problem("a bad line");
      return;
    }
    const Nanoseconds time = number(word(line), no_time);
    const std::uint32_t id = number(word(line), 0U);
    const std::array data = {static_cast<std::uint8_t>(id), static_cast<std::uint8_t>(id >> 8U)};
    sink.frame(time, sink.channel(line), id, FrameFormat::Standard, data);
  }
};

class ToyDecoder final : public Decoder {
public:
  bool recognises(std::string_view head) const override { return head.starts_with("toy"); }
  std::unique_ptr<LogParser> open() const override { return std::make_unique<LineParser<ToyLines>>(100); }
};

class ToyCatalogue final : public Catalogue {
public:
  std::vector<const Listing*> list(std::string_view /*kind*/) const override { return {&listing_}; }

private:
  const Extension& load_extension(const Listing& /*listing*/) override { return decoder_; }

  Listing listing_{"decoder", "toy"};
  ToyDecoder decoder_;
};

/// Files 0.log, 1.log, ... in a folder that goes when this does.
class Logs {
public:
  Logs(std::initializer_list<std::string> texts) {
    std::filesystem::create_directories(folder);
    for (const std::string& text : texts) {
      paths.push_back({.text = folder / fmt::format("{}.log", paths.size())});
      std::ofstream(paths.back().text, std::ios::binary) << text;
    }
  }
  Logs(const Logs&) = delete;
  ~Logs() { std::filesystem::remove_all(folder); }

  Stream& open(Stream::Reading reading = {}) {
    stream_.emplace(find_recordings(paths, offsets, sources_), formats_).open(std::move(reading));
    return *stream_;
  }

  /// The ids of all events, as "1 2 3".
  std::string ids(Stream::Reading reading = {}) {
    std::string all;
    for (Stream& stream = open(std::move(reading)); const Event* event = stream.next();)
      all += (all.empty() ? "" : " ") + std::to_string(event->id);
    Counts stats;
    if (stream_) stream_->report(diagnostics, stats);
    return all;
  }

  /// The lines of the diagnostics, as "2 5".
  std::string bad_lines() const {
    std::string all;
    for (const Diagnostic& found : diagnostics.all())
      if (found.code() == "bad-log") all += (all.empty() ? "" : " ") + std::to_string(found.where().line());
    return all;
  }

  std::uint64_t lost() const { return stream_ ? stream_->lost() : 0; }

  std::filesystem::path folder = std::filesystem::temp_directory_path() / fmt::format("archec-logs-{}", getpid());
  std::vector<Setting> paths;
  std::vector<Setting> offsets;
  Diagnostics diagnostics;

private:
  ToyCatalogue plugins_;
  Formats formats_{plugins_};
  Sources sources_;
  std::optional<Stream> stream_;
};

} // namespace archec::log::test

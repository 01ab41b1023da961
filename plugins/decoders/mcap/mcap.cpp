#include "merger.hpp"
#include "survey.hpp"

#include <fmt/core.h>

namespace archec::mcap {
namespace {

class McapParser final : public FileParser {
public:
  explicit McapParser(const LogFile& file) : file_(file) {}

  /// The first call declares the topics, and gives no message.
  bool read_some(LogSink& sink) override {
    if (!merger_) {
      found_ = survey(file_, channels_, unpacker_, sink);
      merger_.emplace(std::move(found_.blocks), loader_);
      return true;
    }
    if (merger_->give_some(sink)) return true;
    finish(*merger_, sink);
    return false;
  }

  double progress() const override { return merger_ ? merger_->progress() : 0; }

private:
  void finish(const Merger& merger, LogSink& sink) const {
    // Where a bag has no checksums, this is all that shows a message whose record became one of another kind.
    if (found_.message_count > merger.messages_given() && !loader_.lost_any()) {
      sink.at_byte(file_.size());
      sink.problem(fmt::format("the bag's summary counts {} messages, and only {} were found",
                               found_.message_count.value_or(0), merger.messages_given()));
    }
    if (!found_.cut) return;
    sink.at_byte(found_.cut->offset);
    sink.cut_off(found_.cut->message);
  }

  Window file_;
  Channels channels_;
  Unpacker unpacker_;
  Loader loader_{file_, channels_, unpacker_};
  Survey found_;
  std::optional<Merger> merger_;
};

class McapDecoder final : public Decoder {
public:
  bool recognises(std::string_view head) const override { return head.starts_with(magic); }
  std::unique_ptr<FileParser> open_file(const LogFile& file) const override {
    return std::make_unique<McapParser>(file);
  }
};

} // namespace
} // namespace archec::mcap

ARCHEC_PLUGIN(archec::mcap::McapDecoder)

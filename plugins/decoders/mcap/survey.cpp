#include "survey.hpp"

#include <fmt/core.h>
#include <utility>

namespace archec::mcap {
namespace {

constexpr std::uint64_t longest_run = std::uint64_t{1} << 20U;

class Surveyor {
public:
  Surveyor(Window& file, Channels& channels, Unpacker& unpacker, LogSink& sink)
      : file_(file), channels_(channels), unpacker_(unpacker), sink_(sink),
        summary_(read_summary(file, channels, sink)), end_(summary_.begin.value_or(file.size())) {}

  Survey walk() {
    found_.message_count = summary_.message_count;
    if (summary_.is_damaged) sink_.skip("damaged summary");
    for (std::uint64_t at = magic.size(); at < end_;) at = step(at);
    if (!summary_.is_closed && !found_.cut && !has_footer_)
      found_.cut = {file_.size(), data_ended_ ? "the bag ends inside its summary; no message is lost"
                                              : "the bag was never closed; what its recorder still held is lost"};
    return std::move(found_);
  }

private:
  /// Takes what starts at `at`, and gives where to go on.
  std::uint64_t step(std::uint64_t at) {
    sink_.at_byte(at);
    if (const Block* chunk = indexed_at(at)) {
      previous_ = Op::Chunk;
      return found_.blocks.emplace_back(*chunk).end;
    }
    const Head head = file_.head_at(at);
    const Op previous = std::exchange(previous_, head.op);
    if (head.op == Op::Chunk) return take_chunk(at, head);
    if (!is_record(head, at)) return data_ended_ ? end_ : skip_damage(at, next_record(at + 1, end_));
    const std::uint64_t next = at + Head::size + head.length;
    const std::uint64_t time = MessageHead::of(file_.at(at + Head::size, MessageHead::size)).log_time;
    // If nothing starts where it ends, its length may be wrong and have swallowed other records.
    if (head.op != Op::Footer && next < end_ && !is_record(file_.head_at(next), next))
      if (const std::uint64_t inside = next_record(at + Head::size, next); inside < next)
        return skip_damage(at, inside);

    if (head.op == Op::MessageIndex && previous != Op::Chunk && previous != Op::MessageIndex && !data_ended_)
      sink_.problem("an index follows no chunk; that chunk is damaged, and its messages are lost");
    if (head.op == Op::Message) add_to_run(at, next, time);
    if (head.op == Op::DataEnd) take_data_end(at);
    if (head.op == Op::Footer) return take_footer(next + magic.size());
    if ((head.op == Op::Schema || head.op == Op::Channel) && !data_ended_)
      channels_.define(head.op, file_.at(at + Head::size, std::min(head.length, Channels::largest)), sink_);
    return next;
  }

  const Block* indexed_at(std::uint64_t at) {
    const std::vector<Block>& chunks = summary_.chunks;
    while (indexed_ < chunks.size() && chunks[indexed_].begin < at) ++indexed_;
    return indexed_ < chunks.size() && chunks[indexed_].begin == at ? &chunks[indexed_] : nullptr;
  }

  bool is_record(const Head& head, std::uint64_t at) const {
    if (head.op == Op::Message && head.length < MessageHead::size) return false;
    if (head.op == Op::DataEnd && head.length < 4) return false;
    return head.fits(end_ - at) && (head.op != Op::Footer || head.length == 20);
  }

  void add_to_run(std::uint64_t at, std::uint64_t next, std::uint64_t time) {
    std::vector<Block>& blocks = found_.blocks;
    if (blocks.empty() || blocks.back().kind != Block::Kind::Run || at - blocks.back().begin > longest_run ||
        blocks.back().begin < damage_end_)
      blocks.push_back({.begin = at});
    blocks.back().first_time = std::min(blocks.back().first_time, time);
    blocks.back().end = next;
    has_runs_ = true;
  }

  std::uint64_t take_chunk(std::uint64_t at, const Head& head) {
    const std::optional<ChunkHead> chunk = ChunkHead::at(file_, at);
    if (!chunk || (chunk->is_cut && summary_.is_closed)) return skip_damage(at, next_record(at + 1, end_));
    Block block{.first_time = chunk->first_time, .begin = at, .end = chunk->records_end, .kind = Block::Kind::Chunk};
    if (!summary_.has_channels) look_inside(*chunk, block);
    found_.blocks.push_back(block);
    if (chunk->is_cut)
      found_.cut = {file_.size(), fmt::format("the bag ends inside the chunk at byte {}; the messages that can be "
                                              "recovered from it are kept, and the rest is lost",
                                              at)};
    // A later version of the format may put more after the records, but a wrong length must not swallow anything.
    const std::uint64_t next = head.fits(end_ - at) ? at + Head::size + head.length : chunk->records_end;
    return next_record(chunk->records_end, next) < next ? chunk->records_end : next;
  }

  /// What is wrong with the chunk is told when it is loaded.
  void look_inside(const ChunkHead& chunk, Block& block) {
    Block seen;
    for_each_record(unpacker_.unpack(file_, chunk, room_).records, [&](const Head& head, Bytes body) {
      if (head.op == Op::Message) seen.first_time = std::min(seen.first_time, MessageHead::of(body).log_time);
      channels_.define(head.op, body, sink_);
    });
    if (seen.first_time != Block().first_time) block.first_time = seen.first_time;
  }

  /// Only in a file that has been read whole anyway. Chunks have checksums of their own.
  void take_data_end(std::uint64_t at) {
    data_ended_ = true;
    const auto crc = Fields(file_.at(at + Head::size, 4)).number<std::uint32_t>();
    if (crc != 0 && (has_runs_ || !summary_.has_channels) && damage_end_ == 0 && crc != file_.crc_of(0, at))
      sink_.problem("the messages before this place do not match their checksum, so any of them may be wrong");
  }

  std::uint64_t take_footer(std::uint64_t end) {
    has_footer_ = end <= file_.size();
    sink_.at_byte(end);
    if (end < file_.size())
      sink_.problem(fmt::format("the bag has ended, and the {} bytes after it are not read", file_.size() - end),
                    "bags cannot be joined with `cat`; name each of them, or their folder");
    return end_;
  }

  std::uint64_t skip_damage(std::uint64_t at, std::uint64_t next) {
    found_.message_count.reset();
    damage_end_ = next;
    if (next == file_.size() && !summary_.is_closed)
      found_.cut = {at,
                    fmt::format("the bag is cut off; its last {} bytes are no whole record and are lost", next - at)};
    else
      sink_.problem(fmt::format("the bag is damaged; the {} bytes up to the next whole record are lost", next - at));
    return next;
  }

  /// The first place from `at` on where a record surely starts, or `limit`.
  std::uint64_t next_record(std::uint64_t at, std::uint64_t limit) {
    while (at < limit && !starts_record(at)) ++at;
    return at;
  }

  bool starts_record(std::uint64_t at) {
    if (std::ranges::binary_search(summary_.chunks, at, {}, &Block::begin)) return true;
    const Head head = file_.head_at(at);
    if (head.op == Op::Chunk) {
      const std::optional<ChunkHead> chunk = ChunkHead::at(file_, at);
      return chunk && !chunk->is_cut && chunk->records_end - at - Head::size == head.length;
    }
    if (head.op == Op::DataEnd) return head.length == 4 && is_record(head, at);
    if (head.op != Op::Message || !is_record(head, at)) return false;
    if (channels_.find(MessageHead::of(file_.at(at + Head::size, MessageHead::size)).channel) == nullptr) return false;
    const std::uint64_t next = at + Head::size + head.length;
    const Head following = file_.head_at(next);
    return next == end_ || (following.op <= Op::DataEnd && is_record(following, next));
  }

  Window& file_;
  Channels& channels_;
  Unpacker& unpacker_;
  LogSink& sink_;
  Summary summary_;
  std::uint64_t end_;
  std::size_t indexed_ = 0; ///< How many of the summary's chunks are behind.
  std::uint64_t damage_end_ = 0;
  Op previous_ = Op::Invalid;
  bool has_runs_ = false;
  bool data_ended_ = false;
  bool has_footer_ = false;
  Room room_;
  Survey found_;
};

} // namespace

Survey survey(Window& file, Channels& channels, Unpacker& unpacker, LogSink& sink) {
  return Surveyor(file, channels, unpacker, sink).walk();
}

} // namespace archec::mcap

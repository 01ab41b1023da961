#include "heading.hpp"

#include <array>

namespace archec::jsonl {
namespace {

constexpr std::size_t longest_line = std::size_t{16} * 1024 * 1024;

constexpr std::string_view forms =
    "a line has `id` and `data`, or `message`, or `part` with `state` or `vars`, or a `kind` of `error` or `remote`";

bool is_extended(const Heading& line) {
  const std::uint32_t id = line.id.value_or(0);
  const bool extended = line.extended.value_or(id > 0x7FF);
  if (id > (extended ? 0x1FFFFFFFU : 0x7FFU))
    throw BadLine(fmt::format("the id {} does not fit in {} bits", id, extended ? 29 : 11),
                  "write the id without flag bits, and `\"extended\": true` if it has 29 bits");
  return extended;
}

void give_frame(const Heading& line, std::string_view hex, LogSink& sink) {
  if (!line.id) throw BadLine("this frame has `data` but no `id`");
  std::array<std::uint8_t, 64> bytes{};
  const std::size_t size = hex.size() / 2;
  const bool fd = line.fd.value_or(size > 8);
  if (size > (fd ? 64 : 8))
    throw BadLine(fmt::format("this frame has {} bytes, and a {} frame has at most {}", size,
                              fd ? "CAN FD" : "classic CAN", fd ? 64 : 8));
  bool is_hex = hex.size() % 2 == 0;
  for (std::size_t i = 0; i < size && is_hex; ++i) {
    const char* pair = hex.data() + 2 * i;
    is_hex = std::from_chars(pair, pair + 2, bytes[i], 16).ptr == pair + 2;
  }
  if (!is_hex) throw BadLine(fmt::format("`data` must be pairs of hex digits, not {}", excerpt(hex)));
  sink.frame(line.time.value_or(no_time), line.channel.value_or(Channel{}), *line.id,
             frame_format(is_extended(line), fd), std::span(bytes).first(size));
}

void give_states(json::value states, LogSink& sink) {
  if (token_of(states) != "[") {
    sink.text(states.get_string());
    return;
  }
  for (json::value state : states.get_array()) {
    if (!token_of(state).starts_with('"')) throw BadLine("a state must be a text, not " + excerpt(token_of(state)));
    sink.text(state.get_string());
  }
}

class Lines {
public:
  void read(std::string_view line, LogSink& sink) {
    const std::size_t first = line.find_first_not_of(" \t");
    if (first == std::string_view::npos) return;
    named_events_ = 0;
    try {
      give(read_heading(line.substr(first), sink), sink);
    } catch (const BadLine& bad) {
      give_up(bad.what(), bad.mend(), sink);
    } catch (const simdjson::simdjson_error& error) {
      if (error.error() == simdjson::UTF8_ERROR)
        give_up("this line is not UTF-8", "save the log as UTF-8", sink);
      else
        give_up(excerpt(line) + " is not valid JSON", "each line is one whole object; was the log cut off here?", sink);
    }
  }

private:
  void give_up(std::string_view message, std::string_view mend, LogSink& sink) const {
    for (int i = 0; i < named_events_; ++i) sink.retract();
    sink.problem(message, mend);
  }

  Heading read_heading(std::string_view line, LogSink& sink) {
    if (line.front() != '{' || line[line.find_last_not_of(" \t")] != '}')
      throw BadLine(excerpt(line) + " is not a JSON object", "each line is one whole object, from `{` to `}`");
    padded_.assign(line);
    padded_.append(simdjson::SIMDJSON_PADDING, ' ');
    document_ = json_.iterate(padded_.data(), line.size(), padded_.size());
    Heading heading;
    for (json::field member : document_.get_object()) {
      const std::string_view key = member.unescaped_key();
      Member(key, member.value()).add_to(heading, sink);
    }
    if (document_.current_location().error() != simdjson::OUT_OF_BOUNDS)
      throw BadLine("something follows the object on this line", "put each object on a line of its own");
    return heading;
  }

  void give(const Heading& line, LogSink& sink) {
    const Nanoseconds time = line.time.value_or(no_time);
    const Channel channel = line.channel.value_or(Channel{});
    const bool of_part = line.part && (line.state || line.vars);
    if (of_part && (line.message || line.data))
      throw BadLine("this line tells of both a message and a part", "give each a line of its own");
    if (line.kind == "error") {
      sink.error_frame(time, channel);
    } else if (line.kind == "remote") {
      sink.remote_frame(time, channel, line.id.value_or(0), frame_format(is_extended(line), false));
    } else if (line.data && (line.id || !line.fields || !line.message)) {
      give_frame(line, *line.data, sink);
    } else if (line.message) {
      sink.message(time, *line.message, channel);
      ++named_events_;
      if (line.fields) give_members(value_of("fields").get_object(), sink, 1);
    } else if (of_part) {
      give_part(line, *line.part, sink);
    } else {
      throw BadLine("this line is not a frame, a message, a state or variables", forms);
    }
  }

  void give_part(const Heading& line, std::string_view part, LogSink& sink) {
    part_ = part;
    if (line.state) {
      sink.state(line.time.value_or(no_time), part_);
      ++named_events_;
      give_states(value_of("state"), sink);
    }
    if (line.vars) {
      sink.variables(line.time.value_or(no_time), part_);
      ++named_events_;
      give_members(value_of("vars").get_object(), sink, 1);
    }
  }

  /// Reads the line again, because the values may have come before the name of their event.
  json::value value_of(std::string_view key) {
    document_.rewind();
    for (json::field member : document_.get_object())
      if (std::string_view(member.unescaped_key()) == key && token_of(member.value()) != "null") return member.value();
    throw simdjson::simdjson_error(simdjson::NO_SUCH_FIELD);
  }

  std::string padded_;
  json::parser json_;
  json::document document_;
  std::string part_;
  int named_events_ = 0; ///< Of this line, to take back if their values are bad.
};

bool looks_like_event(std::string_view line) {
  constexpr std::array<std::string_view, 5> keys = {"\"t\"", "\"id\"", "\"message\"", "\"part\"", "\"kind\""};
  return line.starts_with('{') &&
         std::ranges::any_of(keys, [&](std::string_view key) { return line.find(key) != std::string_view::npos; });
}

class JsonlDecoder final : public Decoder {
public:
  bool recognises(std::string_view head) const override {
    return std::ranges::any_of(first_lines(head), looks_like_event);
  }
  std::unique_ptr<LogParser> open() const override { return std::make_unique<LineParser<Lines>>(longest_line); }
};

} // namespace
} // namespace archec::jsonl

ARCHEC_PLUGIN(archec::jsonl::JsonlDecoder)

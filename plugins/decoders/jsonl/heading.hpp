// The keys of a line that say what it is.
#pragma once

#include "values.hpp"

#include <fmt/core.h>

namespace archec::jsonl {

/// Its texts point into the JSON parser, and are good until the line is read again.
struct Heading {
  std::optional<Nanoseconds> time;
  std::optional<Channel> channel;
  std::optional<std::uint32_t> id;
  std::optional<bool> extended;
  std::optional<bool> fd;
  std::optional<std::string_view> data;
  std::optional<std::string_view> kind;
  std::optional<std::string_view> message;
  std::optional<std::string_view> part;
  // These keys' values are read afterwards, once their event has been given.
  std::optional<bool> fields;
  std::optional<bool> state;
  std::optional<bool> vars;
};

/// One key of a line with its value, which is read as the type that the key has.
class Member {
public:
  Member(std::string_view key, json::value value) : key_(key), value_(value), token_(token_of(value_)) {}

  void add_to(Heading& heading, LogSink& sink) {
    if (token_ == "null") return; // As if the key were not there.
    if (key_ == "t") return set(heading.time, time());
    if (key_ == "channel") return set(heading.channel, is_text() ? sink.channel(text()) : sink.channel(number()));
    if (key_ == "id") return set(heading.id, number());
    if (key_ == "extended") return set(heading.extended, truth());
    if (key_ == "fd") return set(heading.fd, truth());
    if (key_ == "data") return set(heading.data, text());
    if (key_ == "kind") return set(heading.kind, text());
    if (key_ == "message") return set(heading.message, text());
    if (key_ == "part") return set(heading.part, text());
    if (key_ == "fields") return set(heading.fields, expect(token_ == "{", "an object"));
    if (key_ == "vars") return set(heading.vars, expect(token_ == "{", "an object"));
    if (key_ == "state") return set(heading.state, expect(is_text() || token_ == "[", "a text or a list of texts"));
    Nowhere nowhere;
    give_value(value_, nowhere, 1);
  }

private:
  template <class T>
  void set(std::optional<T>& slot, T value) const {
    if (slot) throw BadLine(fmt::format("this line has `{}` twice", key_));
    slot = value;
  }

  [[noreturn]] void refuse(std::string_view wanted) const {
    throw BadLine(fmt::format("`{}` must be {}, not {}", key_, wanted, excerpt(token_)));
  }

  bool expect(bool found, std::string_view wanted) const {
    if (!found) refuse(wanted);
    return true;
  }

  bool is_text() const { return token_.starts_with('"'); }

  std::string_view text() {
    expect(is_text(), "a text");
    return value_.get_string();
  }

  bool truth() const {
    expect(token_ == "true" || token_ == "false", "true or false");
    return token_ == "true";
  }

  std::uint32_t number() const {
    if (const auto found = number_from<std::uint32_t>(token_)) return *found;
    refuse("a whole number in decimal, of at most 32 bits");
  }

  Nanoseconds time() const {
    if (const auto found = parse_time(token_)) return *found;
    refuse("a number of seconds below 9.2e9");
  }

  std::string_view key_;
  json::value value_;
  std::string_view token_;
};

} // namespace archec::jsonl

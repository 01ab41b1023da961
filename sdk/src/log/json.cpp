#include "log/json_values.hpp"

#include <fmt/core.h>
#include <utility>

namespace archec {

namespace json = log::json;

struct JsonObject::Parser {
  /// Puts simdjson's faults into our words.
  template <class Action>
  auto attempt(const Action& action) {
    try {
      return action();
    } catch (const simdjson::simdjson_error& error) {
      if (error.error() == simdjson::UTF8_ERROR)
        throw BadJson(fmt::format("this {} is not UTF-8", noun), "save the log as UTF-8");
      throw BadJson(excerpt(text()) + " is not valid JSON", "each line is one whole object; was the log cut off here?");
    }
  }

  std::string_view text() const { return {padded.data(), padded.size() - simdjson::SIMDJSON_PADDING}; }

  void start() {
    json::object object = document.get_object();
    member = object.begin();
    end = object.end();
    has_started = false;
  }

  bool next() {
    if (std::exchange(has_started, true)) ++member;
    if (member == end) {
      if (document.current_location().error() == simdjson::OUT_OF_BOUNDS) return false;
      throw BadJson(fmt::format("something follows the object on this {}", noun),
                    "put each object on a line of its own");
    }
    json::field field = *member;
    key = field.unescaped_key();
    value = field.value();
    token = log::token_of(value);
    return true;
  }

  std::string_view noun;
  std::string padded;
  json::parser parser;
  json::document document;
  json::object_iterator member;
  json::object_iterator end;
  bool has_started = false;
  std::string_view key;
  std::string_view token;
  json::value value;
};

JsonObject::JsonObject(std::string_view noun) : parser_(std::make_unique<Parser>()) { parser_->noun = noun; }
JsonObject::~JsonObject() = default;

void JsonObject::open(std::string_view text) {
  Parser& in = *parser_;
  in.padded.assign(text);
  in.padded.append(simdjson::SIMDJSON_PADDING, ' ');
  in.attempt([&] {
    in.document = in.parser.iterate(in.padded.data(), text.size(), in.padded.size());
    in.start();
  });
}

void JsonObject::rewind() {
  parser_->document.rewind();
  parser_->attempt([&] { parser_->start(); });
}

bool JsonObject::next() {
  return parser_->attempt([&] { return parser_->next(); });
}

std::string_view JsonObject::key() const { return parser_->key; }
std::string_view JsonObject::token() const { return parser_->token; }

std::string_view JsonObject::text() {
  return parser_->attempt([&]() -> std::string_view { return parser_->value.get_string(); });
}

void JsonObject::give(LogSink& sink) {
  parser_->attempt([&] { log::give_value(parser_->value, sink, 2); });
}

void JsonObject::give_members(LogSink& sink) {
  parser_->attempt([&] { log::give_members(parser_->value.get_object(), sink, 1); });
}

void JsonObject::give_texts(LogSink& sink, std::string_view what) {
  if (token() != "[") return sink.text(text());
  parser_->attempt([&] {
    for (json::value item : parser_->value.get_array()) {
      const std::string_view token = log::token_of(item);
      if (!token.starts_with('"')) throw BadJson(fmt::format("{} must be a text, not {}", what, excerpt(token)));
      sink.text(item.get_string());
    }
  });
}

void JsonObject::check() {
  log::Nowhere nowhere;
  parser_->attempt([&] { log::give_value(parser_->value, nowhere, 1); });
}

} // namespace archec

// Events as JSON lines.
#pragma once

#include "base/json_writer.hpp"

#include "log/router.hpp"
#include "log/strays.hpp"

#include <set>

namespace archec::decode {

class Printer {
public:
  /// `system` is null if the run has no model.
  Printer(const sys::System* system, const log::Stream& stream, Diagnostics& diagnostics, JsonWriter& json);

  /// For the stream's last event.
  void print(const log::Event& event);
  const log::Strays& strays() const { return strays_; }

private:
  void begin_line(const log::Event& event);
  void print_frame(const log::Event& frame);
  void print_named(const log::Content& message);
  void print_message(const log::Event& frame, sys::MessageId id);
  void print_record(std::string_view key, std::span<const log::Token> tokens);
  void print_states(std::span<const log::Token> tokens);
  void print_tokens(std::span<const log::Token> tokens);
  void print_bytes(std::string_view bytes);
  void print_data(std::string_view bytes);
  void warn_of_short_frame(const log::Event& frame, sys::MessageId id, const sys::Field& missing);

  const sys::System* system_;
  const log::Stream& stream_;
  Diagnostics& diagnostics_;
  JsonWriter& json_;
  log::Strays strays_;
  std::optional<log::Router> router_;
  std::vector<bool> warned_; ///< By message.
  std::set<const log::TopicState*> undecoded_;
  std::vector<Value> storage_;
  std::string hex_;
};

} // namespace archec::decode

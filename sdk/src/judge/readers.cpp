#include "judge/readers.hpp"

namespace archec::judge {

using Kind = sys::Observable::Kind;

void Timings::add(Reader reader) {
  if (reader.kind == Kind::ReceivedCount)
    received_count_ = reader.id;
  else
    readers_.push_back(reader);
}

void Timings::show_sent(const Supply& to, Nanoseconds now, Nanoseconds log_time) {
  ++sent_;
  for (const auto [id, kind] : readers_) {
    switch (kind) {
    case Kind::Interval: to.set(id, sent_ > 1 ? Value::integer(now - last_) : Value()); break;
    case Kind::SentAt: to.set(id, Value::integer(now)); break;
    case Kind::LogTime: to.set(id, Value::integer(log_time)); break;
    default: to.set(id, Value::integer(sent_));
    }
  }
  last_ = now;
}

} // namespace archec::judge

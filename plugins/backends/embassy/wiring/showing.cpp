// What a thread tells its monitors.
#include "wiring/binary.hpp"

namespace archec::embassy {

std::string Binary::showing(std::size_t thread, const std::string& io, const std::string& how, const prog::Gate* at,
                            sys::MessageId message, const std::string& fields) const {
  if (!library_.monitors || !plan_.is_shown(thread, message)) return "";
  const Seen& seen = library_.monitors->seen();
  return fmt::format("{}.monitors.{}(Passing::{}{}, {}, &Platform);", io, seen.function_for(message), how,
                     at != nullptr ? "(" + seen.name_of(at->part, at->port) + ")" : "", fields);
}

Texts Binary::showing(const Part& part, const std::string& self) const {
  const std::string see = library_.monitors ? library_.monitors->seen().function_for(part.id) : "";
  if (see.empty() || !threads_[part.thread].monitors()) return {};
  return {fmt::format("{0}.io.monitors.{1}(&{0}.{2});", self, see, part.field)};
}

Texts Binary::telling(const Thread& thread, const std::string& method, const std::string& argument,
                      const std::string& self) {
  if (!thread.monitors()) return {};
  return {fmt::format("{}.io.monitors.{}({});", self, method, joined({argument, "&Platform"}))};
}

} // namespace archec::embassy

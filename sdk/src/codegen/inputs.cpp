#include "codegen/inputs.hpp"

#include "judge/period.hpp"

namespace archec::codegen {
namespace {

std::optional<WatchedInput> watch_of(const sys::System& system, const prog::Gate& at, sys::MessageId id) {
  const std::string port = prog::port_name(system, at.part, at.port);
  if (const std::optional<Nanoseconds>& limit = system.port_at({at.part, at.port}).stale_after)
    return WatchedInput{at, {}, *limit, port};
  if (const std::optional<Nanoseconds> limit = judge::longest_gap(system.messages[id]))
    return WatchedInput{at, id, *limit, port + " " + system.messages[id].name};
  return std::nullopt;
}

} // namespace

std::vector<WatchedInput> watched_inputs(const sys::System& system, std::span<const Way> ways) {
  std::vector<WatchedInput> inputs;
  for (const Way& way : ways) {
    if (way.to.sending) continue;
    for (const sys::MessageId message : way.messages)
      if (std::optional<WatchedInput> input = watch_of(system, way.to, message);
          input && std::ranges::count(inputs, input->name, &WatchedInput::name) == 0)
        inputs.push_back(std::move(*input));
  }
  return inputs;
}

std::optional<std::size_t> silence_for(std::span<const WatchedInput> inputs, const Way& way, sys::MessageId message) {
  for (std::size_t i = 0; i < inputs.size(); ++i)
    if (inputs[i].at == way.to && (!inputs[i].message || inputs[i].message == message)) return i;
  return std::nullopt;
}

} // namespace archec::codegen

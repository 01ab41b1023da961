#include "extension/fault.hpp"

#include <fmt/core.h>

namespace archec {
namespace {

constexpr std::int64_t most_copies = 64;

class Duplicate final : public FaultInjector {
  std::string_view form() const override { return "duplicate part.port [COPIES]"; }

  void inject(Injection& injection) const override {
    injection.require_port();
    const std::int64_t copies = injection.sole_argument(sys::Type::Kind::Integer, "a number of copies").value_or(1);
    if (copies < 1 || copies > most_copies)
      injection.refuse(fmt::format("there may be 1 to {} copies", most_copies), injection.fault.arguments[0].where);
    const auto passes = static_cast<std::uint32_t>(copies + 1);
    for (const prog::Gate& gate : injection.gates()) {
      Fragment& fragment = injection.add(gate);
      fragment.hold(16 * passes);
      for (const sys::MessageId message : injection.messages_at(gate))
        fragment.filter(message,
                        [&](const prog::Expr& fields) { return prog::Block(passes, Fragment::pass(message, fields)); });
    }
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::Duplicate)

#include "extension/fault.hpp"

namespace archec {
namespace {

class Delay final : public FaultInjector {
  std::string_view form() const override { return "delay part.port 5ms"; }

  void inject(Injection& injection) const override {
    injection.require_port();
    const std::optional<Nanoseconds> delay = injection.sole_argument(sys::Type::Kind::Duration, "a duration");
    if (!delay) injection.refuse("`delay` needs a duration");
    if (*delay < 0) injection.refuse("a delay must not be negative", injection.fault.arguments[0].where);
    for (const prog::Gate& gate : injection.gates()) {
      Fragment& fragment = injection.add(gate);
      fragment.hold(4096);
      for (const sys::MessageId message : injection.messages_at(gate))
        fragment.filter(message,
                        [&](const prog::Expr& fields) { return prog::Block{Fragment::pass(message, fields, *delay)}; });
    }
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::Delay)

#include "extension/fault.hpp"

namespace archec {
namespace {

class Drop final : public FaultInjector {
  std::string_view form() const override { return "drop part.port"; }

  void inject(Injection& injection) const override {
    injection.require_port();
    injection.require_no_arguments();
    for (const prog::Gate& gate : injection.gates()) {
      Fragment& fragment = injection.add(gate);
      for (const sys::MessageId message : injection.messages_at(gate))
        fragment.filter(message,
                        [&](const prog::Expr& fields) { return prog::Block{Fragment::discard(message, fields)}; });
    }
  }
};

class Up final : public FaultInjector {
  std::string_view form() const override { return "up part.port"; }

  void inject(Injection& injection) const override {
    injection.require_port();
    injection.require_no_arguments();
    injection.end("drop");
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::Drop, archec::Up)

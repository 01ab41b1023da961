#include "extension/fault.hpp"

namespace archec {
namespace {

using prog::Block;
using prog::Expr;

class Reorder final : public FaultInjector {
  std::string_view form() const override { return "reorder part.port"; }

  void inject(Injection& injection) const override {
    injection.require_port();
    injection.require_no_arguments();
    for (const prog::Gate& gate : injection.gates()) swap_pairs(injection, gate);
  }

  static void swap_pairs(Injection& injection, const prog::Gate& gate) {
    const std::vector<sys::MessageId> messages = injection.messages_at(gate);
    Fragment& fragment = injection.add(gate);
    const Expr held = fragment.add_variable("held", injection.types.integer_in(0, std::ssize(messages))); // 0 for none
    std::vector<Expr> kept;
    prog::Statement passing = switch_on(held);
    for (const sys::MessageId message : messages) {
      kept.push_back(fragment.add_variable(injection.system.messages[message].name, injection.types.of(message)));
      add_case(passing, std::ssize(kept), {Fragment::pass(message, kept.back())});
    }
    const prog::Statement release = fragment.add_procedure("release", {passing, assign(held, 0)});

    for (std::size_t i = 0; i < messages.size(); ++i)
      fragment.filter(messages[i], [&](const Expr& fields) {
        return Block{when(equals(held, 0), {assign(kept[i], fields), assign(held, static_cast<std::int64_t>(i) + 1)},
                          {Fragment::pass(messages[i], fields), release})};
      });
    fragment.on_end({release});
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::Reorder)

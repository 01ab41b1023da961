#include "extension/fault.hpp"

namespace archec {
namespace {

using prog::Block;
using prog::Expr;

constexpr Nanoseconds usual_period = 1'000'000;

class Babble final : public FaultInjector {
  std::string_view form() const override { return "babble part.port [1ms]"; }

  void inject(Injection& injection) const override {
    injection.require_port();
    const Nanoseconds period = injection.sole_argument(sys::Type::Kind::Duration, "a period").value_or(usual_period);
    if (period <= 0) injection.refuse("the period must be more than zero", injection.fault.arguments[0].where);
    // A port that also receives babbles only outward.
    const prog::Gate gate = injection.gates().front();
    const std::vector<sys::MessageId> messages = injection.messages_at(gate);
    if (messages.empty()) injection.refuse("no message can pass there");

    Fragment& fragment = injection.add(gate);
    const Expr last = fragment.add_variable("last", injection.types.integer_in(0, std::ssize(messages) - 1));
    prog::Statement repeating = switch_on(last);
    for (const sys::MessageId message : messages) {
      const std::int64_t number = std::ssize(repeating.blocks);
      const Expr kept = fragment.add_variable(injection.system.messages[message].name, injection.types.of(message));
      add_case(repeating, number, {Fragment::pass(message, kept)});
      fragment.filter(message, [&](const Expr& fields) {
        return Block{assign(kept, fields), assign(last, number), Fragment::pass(message, fields)};
      });
    }
    const prog::TimerId timer = fragment.add_timer("repeat");
    fragment.on_begin({start_timer(timer, period)});
    fragment.on_timer(timer, {start_timer(timer, period), repeating});
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::Babble)

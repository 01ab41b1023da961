#include "extension/fault.hpp"

#include <fmt/core.h>

namespace archec {
namespace {

class Stuck final : public FaultInjector {
  std::string_view form() const override { return "stuck part.port field = 0"; }

  void inject(Injection& injection) const override {
    if (!injection.fault.part) injection.refuse("`stuck` needs a port or a part");
    if (injection.fault.arguments.empty()) injection.refuse("`stuck` needs a field and its value");
    for (const sys::FaultArgument& argument : injection.fault.arguments) {
      injection.require_field(argument);
      if (!argument.value.value.known())
        injection.refuse(fmt::format("`{}` needs a value", argument.name), argument.where);
      for (const prog::Gate& gate : injection.gates())
        for (const sys::MessageId message : injection.messages_at(gate))
          if (const sys::FieldId field = injection.field_of(argument, message))
            stick(injection, gate, message, field, argument);
    }
  }

  /// Each field has a fragment of its own, so that a later `stuck` replaces only what it names.
  static void stick(Injection& injection, const prog::Gate& gate, sys::MessageId message, sys::FieldId field,
                    const sys::FaultArgument& argument) {
    const prog::Types& types = injection.types;
    const std::string name = injection.system.messages[message].name + "." + argument.name;
    const prog::TypeId type = types.piece_of(types.of(message), field.index());
    const prog::Expr given = prog::constant(argument.value.value, argument.value.type);
    // Fields of one name may differ from message to message.
    const bool is_alike = types.pieces_in(type) == types.pieces_in(given.type) &&
                          types.scalars_in(type) == types.scalars_in(given.type) &&
                          (types.is_real(type) || !is_real(given));
    const prog::Expr value = is_alike ? fit(types, given, type) : prog::Expr();
    if (!is_alike || contains(value, std::mem_fn(&prog::Expr::may_fail)))
      injection.refuse(fmt::format("`{}` cannot hold this value", name), argument.where);
    injection.add(gate, name).filter(message, [&](const prog::Expr& fields) {
      return prog::Block{assign(member(types, fields, field.index()), value), Fragment::pass(message, fields)};
    });
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::Stuck)

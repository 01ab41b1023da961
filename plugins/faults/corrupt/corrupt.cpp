#include "extension/fault.hpp"

#include <fmt/core.h>

namespace archec {
namespace {

using prog::Expr;
using sys::Op;

/// A whole number of `bits` bits with those of `mask` flipped, in two's complement.
Expr flipped(const prog::Types& types, const Expr& raw, const sys::Type& type, std::uint64_t mask) {
  const std::uint64_t top = std::uint64_t{1} << (type.bits - 1U);
  // A signed number's top bit stands for all those above it. Arithmetic cannot reach a u64's.
  if ((mask & top) != 0 && type.is_signed) mask |= ~(top - 1);
  if (!type.is_signed) mask &= ~std::uint64_t{0} >> 1U;
  return operation(Op::BitXor, cast(types, raw, sys::types::integer), prog::number(static_cast<std::int64_t>(mask)));
}

class Corruption {
public:
  Corruption(const Injection& injection, const sys::FaultArgument* bit)
      : injection_(injection), types_(injection.types), bit_(bit) {}

  void add(const std::string& name, const Expr& target, prog::Block& out) const {
    for (std::size_t i = 0; i < types_.pieces_in(target.type); ++i) add(name, piece(types_, target, i), out);
    if (!types_.is_compound(target.type)) out.push_back(assign(target, corrupted(name, target)));
  }

private:
  Expr corrupted(const std::string& name, const Expr& value) const {
    const wire::Signal* grid = types_.grid_of(value.type);
    const sys::Type raw = grid != nullptr ? prog::raw_type_of(*grid) : types_[value.type];
    if (raw.kind == sys::Type::Kind::Real) {
      if (bit_ != nullptr)
        injection_.refuse(fmt::format("`{}` is a floating-point number, so it takes no `bit`", name), bit_->where);
      return cast(types_, operation(Op::Subtract, prog::real(-1), value), value.type);
    }
    if (bit_ != nullptr && bit_->value.value.as_bits() >= std::min<std::uint64_t>(raw.bits, raw.is_signed ? 64 : 63))
      injection_.refuse(fmt::format("`{}` has no bit {} that can be flipped", name, to_text(bit_->value.value)),
                        bit_->where);
    const std::uint64_t mask =
        bit_ != nullptr ? std::uint64_t{1} << bit_->value.value.as_bits() : ~std::uint64_t{0} >> (64U - raw.bits);
    return from_raw(types_, flipped(types_, to_raw(types_, value), raw, mask), value.type);
  }

  const Injection& injection_;
  const prog::Types& types_;
  const sys::FaultArgument* bit_;
};

class Corrupt final : public FaultInjector {
  std::string_view form() const override { return "corrupt part.port [field, ...] [bit = N]"; }

  void inject(Injection& injection) const override {
    injection.require_port();
    const sys::FaultArgument* bit = nullptr;
    std::vector<const sys::FaultArgument*> named;
    for (const sys::FaultArgument& argument : injection.fault.arguments) {
      if (argument.name == "bit" && argument.value.value.kind() == Value::Kind::Integer) {
        bit = &argument;
        continue;
      }
      injection.require_field(argument);
      if (argument.value.value.known())
        injection.refuse("`corrupt` takes a field with no value; `stuck` sets one", argument.where);
      named.push_back(&argument);
    }
    bool changes_any = false;
    for (const prog::Gate& gate : injection.gates()) {
      Fragment& fragment = injection.add(gate);
      for (const sys::MessageId message : injection.messages_at(gate))
        fragment.filter(message, [&](const Expr& fields) {
          prog::Block block = changes(injection, message, fields, named, bit);
          changes_any = changes_any || !block.empty();
          block.push_back(Fragment::pass(message, fields));
          return block;
        });
    }
    if (!changes_any) injection.refuse("no message there has a field to corrupt");
  }

  static prog::Block changes(const Injection& injection, sys::MessageId message, const Expr& fields,
                             std::span<const sys::FaultArgument* const> named, const sys::FaultArgument* bit) {
    prog::Block block;
    const sys::Table<sys::Field>& all = injection.system.messages[message].fields;
    for (const sys::FieldId id : all.ids()) {
      const auto names_it = [&](const sys::FaultArgument* argument) {
        return injection.field_of(*argument, message) == id;
      };
      if (named.empty() ? all[id].unusable.empty() : std::ranges::any_of(named, names_it))
        Corruption(injection, bit).add(all[id].name, member(injection.types, fields, id.index()), block);
    }
    return block;
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::Corrupt)

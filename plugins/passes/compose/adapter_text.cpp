// An adapter as an Arche component.
#include "adapter.hpp"

#include "arche/write/writers.hpp"
#include "codegen/names.hpp"

#include <fmt/ranges.h>

namespace archec::compose {
namespace {

using arche::spell_name;
using arche::spell_reference;

/// Without its range, since a sender need not keep to that.
std::string spell_type(const sys::System& library, sys::TypeId id) {
  std::string lengths;
  for (; library.types[id].is_list(); id = library.types[id].element)
    lengths += fmt::format("[{}]", library.types[id].length);
  const sys::Type& type = library.types[id];
  switch (type.kind) {
  case sys::Type::Kind::Bool: return "bool" + lengths;
  case sys::Type::Kind::Duration: return "duration" + lengths;
  case sys::Type::Kind::Integer: return fmt::format("{}{}{}", type.is_signed ? 'i' : 'u', type.bits, lengths);
  case sys::Type::Kind::Real: return fmt::format("f{}{}", type.bits, lengths);
  default: return spell_reference({library.types[type.origin ? type.origin : id].name}) + lengths;
  }
}

class Writer {
public:
  Writer(arche::Page& page, const Adapter& adapter, const sys::System& library)
      : page_(page), adapter_(adapter), library_(library) {}

  void write() {
    for (std::size_t link = 0; link < adapter_.links.size(); ++link) write_ports(link);
    for (std::size_t cargo = 0; cargo < adapter_.cargoes.size(); ++cargo) write_variables(cargo);
    page_.blank();
    arche::add_block(page_, {}, "states", [&] {
      for (const std::vector<std::size_t>& held : adapter_.held) write_state(held);
      page_.blank();
      for (const Adapter::Move& move : adapter_.moves) move.delivers ? write_delivery(move) : write_intake(move);
    });
  }

private:
  /// A field, and the variable that keeps it for each message that is held, oldest first.
  struct Kept {
    std::string field;
    std::vector<std::string> slots;
  };

  const sys::Message& message_of(std::size_t cargo) const { return library_.messages[adapter_.cargoes[cargo].message]; }

  void write_ports(std::size_t link) {
    std::vector<model::Name> names;
    for (const sys::MessageId message : adapter_.links[link].messages)
      names.push_back({library_.messages[message].name});
    page_.add(fmt::format("in {} receives {}", adapter_.inlet_of(link), arche::spell_references(names)));
    page_.add(fmt::format("out {} sends {}", adapter_.outlet_of(link), arche::spell_references(names)));
  }

  /// A counter and a checksum are filled in again on the way out.
  void write_variables(std::size_t cargo) {
    std::size_t room = 0;
    for (const std::vector<std::size_t>& held : adapter_.held) room = std::max(room, held[cargo]);
    std::vector<Kept>& fields = kept_.emplace_back();
    for (const sys::Field& field : message_of(cargo).fields) {
      if (field.counter || field.checksum || !field.unusable.empty()) continue;
      Kept& kept = fields.emplace_back(Kept{spell_name({field.name})});
      while (kept.slots.size() < room) {
        kept.slots.push_back(names_.add(codegen::snake_case("held " + message_of(cargo).name + " " + field.name)));
        page_.add(fmt::format("var {}: {}", kept.slots.back(), spell_type(library_, field.type)));
      }
    }
  }

  void write_state(const std::vector<std::size_t>& held) {
    std::string name;
    for (std::size_t cargo = 0; cargo < held.size(); ++cargo)
      for (std::size_t i = 0; i < held[cargo]; ++i) name += "_" + codegen::identifier_for(message_of(cargo).name);
    states_.push_back(names_.add(name.empty() ? "Empty" : "Holding" + name));
    page_.add("state " + states_.back() + (name.empty() ? " { pseudo end }" : ""));
  }

  void write_intake(const Adapter::Move& move) {
    const std::string head = fmt::format("{} -> {} on {}.{}", states_[move.from], states_[move.to],
                                         adapter_.inlet_of(adapter_.cargoes[move.cargo].link),
                                         spell_reference({message_of(move.cargo).name}));
    if (kept_[move.cargo].empty()) return page_.add(head);
    arche::add_block(page_, {}, head + " do", [&] {
      for (const Kept& kept : kept_[move.cargo])
        page_.add(fmt::format("{} = msg.{}", kept.slots[adapter_.held[move.from][move.cargo]], kept.field));
    });
  }

  void write_delivery(const Adapter::Move& move) {
    std::vector<std::string> fields;
    for (const Kept& kept : kept_[move.cargo]) fields.push_back(kept.field + " = " + kept.slots[0]);
    arche::add_block(page_, {}, fmt::format("{} -> {} sometime do", states_[move.from], states_[move.to]), [&] {
      page_.add(fmt::format("send({}, {}({}))", adapter_.outlet_of(adapter_.cargoes[move.cargo].link),
                            spell_reference({message_of(move.cargo).name}), fmt::join(fields, ", ")));
      for (const Kept& kept : kept_[move.cargo])
        for (std::size_t i = 0; i < adapter_.held[move.to][move.cargo]; ++i)
          page_.add(kept.slots[i] + " = " + kept.slots[i + 1]);
    });
  }

  arche::Page& page_;
  const Adapter& adapter_;
  const sys::System& library_;
  codegen::Identifiers names_{[](std::string_view) { return false; }};
  std::vector<std::vector<Kept>> kept_; ///< For each cargo.
  std::vector<std::string> states_;
};

} // namespace

void write_adapter(codegen::Page& page, const std::string& name, const Adapter& adapter, const sys::System& library) {
  arche::add_block(page, {}, "component " + spell_name({name}), [&] { Writer(page, adapter, library).write(); });
}

} // namespace archec::compose

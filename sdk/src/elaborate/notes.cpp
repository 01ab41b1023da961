#include "elaborate/notes.hpp"

#include "base/text.hpp"
#include "elaborate/index.hpp"
#include "elaborate/paths.hpp"

namespace archec::elaborate {
namespace {

std::string text_of(const sys::Type& type, const Value& value) {
  if (!value.known()) return {};
  if (type.kind == sys::Type::Kind::Duration) return format_duration(value.as_integer());
  if (type.kind == sys::Type::Kind::Bool) return value.is_true() ? "True" : "False";
  const auto label = std::ranges::find(type.labels, value, &sys::Label::value);
  return label != type.labels.end() ? label->name : to_text(value) + type.unit;
}

} // namespace

void Notes::add_use(Location written, Location declared, std::string_view prefix, bool starts_path) const {
  index_->add({written, declared, prefix, starts_path});
}

void Notes::add_part_uses(const sys::System& system, const model::Expr& written, sys::PartId part) const {
  for (const model::Expr* step = &written; part; part = system.parts[part].parent, step = step->operands.data()) {
    const sys::Part& named = system.parts[part];
    while (step->op == model::Op::Index) step = step->operands.data();
    // Before a part at the top may stand its system, or the prefix of a DBC file's node.
    if (!named.parent || step->op != model::Op::Member)
      return use(step->where, named.where, std::string_view(named.name).substr(0, named.name.rfind('.') + 1));
    use(last_name(*step).where, named.where);
  }
}

void Notes::add_join(Location one, Location other) const { index_->join(one, other); }

void Notes::add_local(const model::Name& name, const sys::Type& type) const {
  if (name.where.column() == 0) return;
  Declaration& local = index_->declare_once(Declaration::Kind::Local, name);
  if (type.kind != sys::Type::Kind::Invalid) local.type = type.name;
}

void Notes::add_constant(const model::Name& name, const sys::Type& type, const Value& value) const {
  if (name.where.line() == 0 || type.kind == sys::Type::Kind::Invalid) return;
  Declaration& constant = index_->declare_once(Declaration::Kind::Constant, name);
  constant.type = type.name;
  constant.value = text_of(type, value);
}

Location Notes::member_of(Location owner, std::string_view name) const {
  return index_ != nullptr ? index_->member_of(owner, name) : Location();
}

Location Notes::declared_in(const sys::System& system, sys::TypeId type, std::string_view name) const {
  if (const auto field = labelled_.find(type); field != labelled_.end()) return member_of(field->second, name);
  const sys::TypeId origin = system.types[type].origin;
  return origin ? member_of(system.types[origin].where, name) : Location();
}

Location Notes::variable_of(const model::Expr& quantifier) const {
  if (index_ == nullptr || quantifier.where.column() == 0) return {};
  // An expression keeps only its own place, and the variable is the word after `all` or `any`.
  constexpr std::uint32_t keyword = 3;
  std::uint32_t column = 0;
  for (const char c : quantifier.where.source_line()) {
    if (!starts_character(c) || ++column < quantifier.where.column() + keyword || c == ' ' || c == '\t') continue;
    return quantifier.where.within(column - quantifier.where.column(),
                                   count_characters(quantifier.text) + (c == '`' ? 2 : 0));
  }
  return {};
}

bool Notes::is_sought(std::string_view name) const { return index_->seeks(name); }

void Notes::offer(std::string_view written, std::string_view what, std::string name, Location declared) const {
  index_->offer(written, {std::string(what), std::move(name), declared});
}

void Notes::offer_parts(std::string_view written, const sys::System& system, sys::PartId whole) const {
  if (!seeks(written)) return;
  const std::size_t outer = whole ? system.parts[whole].name.size() + 1 : 0;
  for (const sys::Part& part : system.parts)
    if (part.parent == whole) offer(written, "part", part.name.substr(outer), part.where);
}

void Notes::offer_messages(std::string_view written, const sys::System& system, const sys::Port& port,
                           bool sends) const {
  if (!seeks(written)) return;
  for (const sys::MessageId id : port.takes_any() ? system.messages.ids() : sys::IdRange<sys::Message>())
    if (sends ? port.output : port.input)
      offer(written, "message", system.messages[id].name, system.messages[id].where);
  for (const sys::MessageId id : sends ? port.sends : port.receives)
    offer(written, "message", system.messages[id].name, system.messages[id].where);
}

void Notes::offer_for_verb(const std::string& verb) const { index_->offer_for_verb(verb); }

void Notes::close_offers(std::string_view written) const {
  if (seeks(written)) index_->close_offers();
}

} // namespace archec::elaborate

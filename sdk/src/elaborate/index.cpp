#include "elaborate/index.hpp"

#include <algorithm>

namespace archec::elaborate {

std::vector<const Declaration*> Index::declared_at(Location where) const {
  std::vector<const Declaration*> found;
  for (auto [at, end] = by_place_.equal_range(where); at != end; ++at) found.push_back(at->second);
  std::ranges::sort(found, {}, &Declaration::number);
  return found;
}

Declaration& Index::declare(Declaration::Kind kind, const model::Name& name, std::string_view doc, Declaration* owner) {
  Declaration& made = declarations_.emplace_back(Declaration{kind, name.text, name.where, doc, owner});
  made.number = declarations_.size() - 1;
  if (owner != nullptr) owner->members.push_back(&made);
  // Everything in a binary file has the same place, and only its messages' names tell them apart.
  if (name.where.line() > 0 || kind == Declaration::Kind::Message) by_place_.emplace(name.where, &made);
  return made;
}

Declaration& Index::declare_once(Declaration::Kind kind, const model::Name& name) {
  for (auto [at, end] = by_place_.equal_range(name.where); at != end; ++at)
    if (at->second->kind == kind && at->second->name == name.text) return *at->second;
  return declare(kind, name);
}

void Index::declare_prefix(const std::string& outer, const model::Name& name) {
  declare_once(Declaration::Kind::Prefix, name);
  join(prefixes_.try_emplace(outer + name.text + ".", name.where).first->second, name.where);
}

void Index::add(Use use) {
  if (use.written.column() == 0 || use.declared.file().empty()) return;
  const auto prefix = use.prefix.empty() ? prefixes_.end() : prefixes_.find(use.prefix);
  use.prefix = prefix != prefixes_.end() ? std::string_view(prefix->first) : std::string_view();
  uses_.insert(use);
}

void Index::join(Location one, Location other) {
  if (one != other) joins_.emplace_back(one, other);
}

Location Index::member_of(Location owner, std::string_view name) const {
  for (auto [at, end] = by_place_.equal_range(owner); at != end; ++at)
    for (const Declaration* member : at->second->members)
      if (member->name == name) return member->where;
  return {};
}

void Index::offer(std::string_view written, Offer offer) {
  if (offers_are_closed_ || !offered_.emplace(offer.name, written.size()).second) return;
  offer.before = written.substr(0, written.size() - sought_.size());
  offers_.push_back(std::move(offer));
}

} // namespace archec::elaborate

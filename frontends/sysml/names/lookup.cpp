// Finding a name: among a namespace's own members, those it inherits and those it imports, and then further out.
#include "names/names.hpp"

#include "syntax/tokens.hpp"

#include <fmt/core.h>
#include <ranges>

namespace archec::sysml {

void refuse_chain(Location where) {
  refuse(where, fmt::format("this leads through more than {} other elements", longest_chain),
         "shorten the chain of specialisations, imports or parts", "too-large");
}

Deeper::Deeper(int& depth, Location where) : depth_(depth) {
  if (depth == longest_chain) refuse_chain(where);
  ++depth;
}

Names::Names(const std::deque<Document>& documents) {
  for (const Document& document : documents) roots_.push_back(&document.root());
  resolve_imports(documents);
}

/// An import may name what another brings in, so they are tried until no more resolve.
void Names::resolve_imports(const std::deque<Document>& documents) {
  Elements waiting;
  for (const Document& document : documents)
    for (const Element& element : document.elements)
      if (element.is({"import", "alias"})) waiting.push_back(&element);
  const auto resolves = [&](const Element* import) {
    const Element* found = resolve(import->referenced[0], *import->owner, import);
    return found != nullptr && imported_.emplace(import, found).second;
  };
  for (bool more = true; more;) {
    more = std::erase_if(waiting, resolves) > 0;
    heritages_.clear();
    lineages_.clear();
  }
}

const Element* Names::imported(const Element& import) const {
  const auto found = imported_.find(&import);
  return found == imported_.end() ? nullptr : found->second;
}

const Names::Index& Names::index_of(const Element& scope) {
  const auto [entry, is_new] = indices_.try_emplace(&scope);
  if (!is_new) return entry->second;
  for (const Element* child : scope.children) {
    if (child->kind == "import") entry->second.imports.push_back(child);
    if (!child->name.text.empty()) entry->second.named.emplace(child->name.text, child);
    if (!child->short_name.text.empty()) entry->second.named.emplace(child->short_name.text, child);
  }
  return entry->second;
}

const Element* Names::find_own(const Element& scope, const Search& search) {
  const Element* first = nullptr;
  // `exhibit modes` takes its name from the state that it refers to, which may stand beside it.
  const auto rank = [](const Element* it) { return std::pair(!it->referenced.empty(), it->span.text.data()); };
  for (auto [at, end] = index_of(scope).named.equal_range(search.name); at != end; ++at)
    if (at->second != search.except && (first == nullptr || rank(at->second) < rank(first))) first = at->second;
  const Element* meant = first != nullptr ? imported(*first) : nullptr;
  return meant != nullptr ? meant : first;
}

const Element* Names::find_imported(const Element& import, Search& search) {
  const Element* target = imported(import);
  if (target == nullptr) return nullptr;
  const bool has_name = import.referenced[0].text == search.name || target->short_name.text == search.name;
  if (!import.has("*") && has_name && target != search.except) return target;
  if (!import.has("*") && !import.has("**")) return nullptr;
  for (Elements scopes{target}; !scopes.empty();) {
    const Element* scope = scopes.back();
    scopes.pop_back();
    if (const Element* found = find_in(*scope, search, import.has("all"))) return found;
    if (import.has("**"))
      std::ranges::copy_if(scope->children | std::views::reverse, std::back_inserter(scopes),
                           [](const Element* child) { return !child->children.empty(); });
  }
  return nullptr;
}

const Element* Names::find_in(const Element& scope, Search& search, bool from_inside) {
  if (!search.visited.insert(&scope).second && !from_inside) return nullptr;
  const Deeper deeper(depth_, scope.name.where);
  const Element* own = find_own(scope, search);
  if (own != nullptr) return own;
  for (const Element* general : generals(scope))
    if (const Element* found = find_in(*general, search, false)) return found;
  for (const Element* import : index_of(scope).imports)
    if (from_inside ? imported(*import) != &scope : !import->has("private"))
      if (const Element* found = find_imported(*import, search)) return found;
  return nullptr;
}

const Element* Names::look_up(const std::string& name, const Element& scope, const Element* except) {
  Search search{name, except};
  for (const Element* around = &scope; around != nullptr; around = around->owner)
    if (const Element* found = find_in(*around, search, true)) return found;
  for (const Element* root : roots_)
    if (const Element* found = find_own(*root, search)) return found;
  return nullptr;
}

const Element* Names::member(const Element& owner, const std::string& name) {
  Search search{name};
  if (const Element* found = find_in(owner, search, false)) return found;
  // A feature that is bound to another has that one's members.
  const Element* bound = owner.value && owner.owner != nullptr && !owner.has("result") ? &owner : nullptr;
  if (bound == nullptr || owner.value->kind != Term::Kind::Name) return nullptr;
  bound = look_up(owner.value->text, *owner.owner, &owner);
  return bound != nullptr ? find_in(*bound, search, false) : nullptr;
}

const Element* Names::resolve(const Term& path, const Element& scope, const Element* except) {
  if (path.kind == Term::Kind::Name) return look_up(path.text, scope, except);
  if (!path.is_path() && path.kind != Term::Kind::Index) return nullptr;
  const Element* owner = resolve(path.operands[0], scope, except);
  return owner == nullptr || path.kind == Term::Kind::Index ? owner : member(*owner, path.text);
}

} // namespace archec::sysml

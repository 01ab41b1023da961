#include "meaning/meaning.hpp"

#include "base/words.hpp"
#include "meaning/sentence.hpp"

#include <fmt/core.h>

namespace archec::meaning {
namespace {

using Lines = std::vector<std::string>;
using Properties = std::vector<const sys::Property*>;

/// The properties to explain, and a line for those that only repeat one of them with other atoms.
struct Digest {
  Outline outline;
  Lines remarks;
};

std::string atoms_of(const Outline& outline) {
  Lines texts;
  for (const Atom& atom : outline.atoms) texts.push_back("`" + atom.text + "`");
  return listed(texts);
}

/// A quantifier makes a property of each pass, and one picture of them all would be too crowded to read.
Digest digest_of(const sys::System& system, const sys::Check& check) {
  Properties properties;
  for (const sys::Property& property : check.properties) properties.push_back(&property);
  Outline whole = outline_of(system, properties);
  if (constexpr std::size_t few_atoms = 5; whole.atoms.size() <= few_atoms) return {std::move(whole)};

  Properties distinct;
  std::map<std::string, std::vector<Outline>> alike;
  for (const sys::Property* property : properties) {
    Outline own = outline_of(system, {&property, 1});
    std::vector<Outline>& copies = alike[sentence_of(own)];
    if (copies.empty()) distinct.push_back(property);
    copies.push_back(std::move(own));
  }
  Digest digest{outline_of(system, distinct)};
  for (const auto& [sentence, copies] : alike) {
    if (copies.size() == 1) continue;
    digest.remarks.push_back(fmt::format("It is told and drawn for {}, and says the same of:", atoms_of(copies[0])));
    for (const Outline& copy : std::span(copies).subspan(1)) digest.remarks.push_back("   " + atoms_of(copy));
  }
  return digest;
}

} // namespace

Meaning meaning_of(const sys::System& system, const sys::Check& check) {
  Digest digest = digest_of(system, check);
  for (const std::string& unread : {check.not_checkable, check.unchecked_text})
    if (!unread.empty()) digest.remarks.push_back("This is only what its formulas say, since " + unread + ".");
  return {sentence_of(digest.outline), digest.outline.atoms, std::move(digest.remarks),
          illustrations_of(system, digest.outline)};
}

} // namespace archec::meaning

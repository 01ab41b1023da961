#include "model/self_contained.hpp"

#include "base/unusable.hpp"

#include <fmt/core.h>
#include <utility>

namespace archec::model {
namespace {

void define_constants(const Model& model, const File& original, const std::map<std::string, Expr>& defined,
                      File& copy) {
  for (const Unit& unit : model.units) {
    if (unit.file != &original) continue;
    for (Constant& constant : copy.constants) {
      const auto given = defined.find(unit.prefix + constant.name.text);
      if (given == defined.end()) continue;
      if (std::ranges::count(model.units, &original, &Unit::file) > 1)
        throw Unusable(
            "bad-option", constant.name.where,
            fmt::format("`{}` cannot be written with another value, since its file has several prefixes", given->first),
            "leave out `--define` here, and give it when you load the written model");
      constant.value = given->second;
    }
  }
}

/// ROS packages reuse names, so a struct that a type holds keeps its own only if nothing else in the model has it.
class HeldStructs {
public:
  explicit HeldStructs(const Model& model) {
    for (const File& file : model.files) {
      for (const Enum& type : file.enums) owners_[type.name.text].emplace_back();
      for (const Struct& type : file.structs) owners_[type.name.text].emplace_back();
      for (const TypeAlias& alias : file.aliases)
        if (alias.type.structure)
          note(alias.type);
        else
          owners_[alias.name.text].emplace_back();
      for (const Message& message : file.messages)
        for (const Field& field : message.fields) note(field.type);
    }
  }

  void declare_in(File& file) const {
    std::set<std::string> declared;
    for (TypeAlias& alias : file.aliases) declare(alias.type, file, declared);
    std::erase_if(file.aliases, [](const TypeAlias& alias) { return alias.name.text == alias.type.name.text; });
    for (Message& message : file.messages)
      for (Field& field : message.fields) declare(field.type, file, declared);
  }

private:
  void note(const TypeRef& type) {
    if (!type.structure) return;
    std::vector<Fingerprint>& owners = owners_[type.name.text];
    if (std::ranges::count(owners, type.structure->fingerprint) > 0) return;
    owners.push_back(type.structure->fingerprint);
    for (const Field& member : type.structure->members) note(member.type);
  }

  void declare(TypeRef& type, File& file, std::set<std::string>& declared) const {
    if (!type.structure) return;
    Struct copy = *std::exchange(type.structure, nullptr);
    if (const std::vector<Fingerprint>& owners = owners_.at(type.name.text); owners.size() > 1)
      type.name.text += fmt::format(" {}", std::ranges::find(owners, copy.fingerprint) - owners.begin() + 1);
    if (!declared.insert(type.name.text).second) return;
    copy.name.text = type.name.text;
    for (Field& member : copy.members) declare(member.type, file, declared);
    file.structs.push_back(std::move(copy));
  }

  std::map<std::string, std::vector<Fingerprint>> owners_; ///< Of each name.
};

} // namespace

std::vector<File> self_contained(const Model& model, const std::map<std::string, Expr>& defined) {
  const HeldStructs held(model);
  std::vector<File> copies;
  for (const File& file : model.files) {
    File& copy = copies.emplace_back(file);
    define_constants(model, file, defined, copy);
    held.declare_in(copy);
  }
  return copies;
}

} // namespace archec::model

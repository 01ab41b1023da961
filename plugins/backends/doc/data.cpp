#include "chapters.hpp"

#include "syntax/print.hpp"

namespace archec::doc {
namespace {

/// Whether that is where its name leads.
bool has_article(const sys::System& system, sys::TypeId id) {
  const sys::Type& type = system.types[id];
  return type.origin == id && type.kind == sys::Type::Kind::Struct && system.types.find(type.name) == id;
}

Markup constants_of(const Design& design) {
  std::vector<Cells> rows;
  for (const model::Unit& unit : design.model.units) {
    for (const model::Constant& constant : unit.file->constants)
      rows.push_back({code(unit.prefix + constant.name.text), code(syntax::print(constant.value)), constant.doc});
    for (const model::Define& define : unit.file->defines)
      rows.push_back({code(unit.prefix + define.name.text), code(syntax::print(define.value)), define.doc});
  }
  return table({"Name", "As declared", "Description"}, rows);
}

Markup named_types_of(const Design& design) {
  const sys::System& system = *design.systems[0];
  std::vector<Cells> rows;
  for (const model::Unit& unit : design.model.units) {
    const auto add = [&](const auto& declarations) {
      for (const auto& declared : declarations)
        if (const sys::TypeId id = system.types.find(unit.prefix + declared.name.text))
          rows.push_back({code(system.types[id].name), values_of(system, id), declared.doc});
    };
    add(unit.file->enums);
    add(unit.file->aliases);
  }
  return table({"Type", "Values", "Description"}, rows);
}

} // namespace

Markup type_of(const sys::System& system, sys::TypeId id) {
  sys::TypeId inner = id;
  while (system.types[inner].is_list()) inner = system.types[inner].element;
  const sys::TypeId origin = system.types[inner].origin;
  return link(origin && has_article(system, origin) ? slug_of("type", system.types[origin].name) : "",
              system.types[id].name);
}

Markup values_of(const sys::System& system, sys::TypeId id) {
  const sys::Type& type = system.types[id];
  if (type.is_list()) return values_of(system, type.element);
  const std::string range =
      type.range && type.is_number() ? to_text(type.range->low) + ".." + to_text(type.range->high) : "";
  Cells values{joined({range, type.unit}, " ")};
  for (const sys::Label& label : type.labels) values.emplace_back(to_text(label.value) + " = " + label.name);
  return lines(values);
}

Articles data_of(const Design& design) {
  const sys::System& system = *design.systems[0];
  Articles articles{{"constants", "Constants and definitions", "", {}, constants_of(design)},
                    {"types", "Enums and ranges", "", {}, named_types_of(design)}};
  std::erase_if(articles, [](const Article& article) { return article.body.empty(); });
  for (const sys::TypeId id : system.types.ids()) {
    if (!has_article(system, id)) continue;
    const sys::Type& type = system.types[id];
    std::vector<Cells> rows;
    rows.reserve(type.members.size());
    for (const sys::Member& member : type.members)
      rows.push_back({code(member.name), type_of(system, member.type), values_of(system, member.type)});
    articles.push_back(
        {slug_of("type", type.name), type.name, "struct", type.where, table({"Member", "Type", "Values"}, rows)});
  }
  return articles;
}

} // namespace archec::doc

// Parts and links.
#include "arche/read/readers.hpp"

namespace archec::arche {
namespace {

void read_parts(Cursor& in, std::vector<Part>& all) {
  std::vector<Part> parts;
  in.list([&] { parts.push_back({.name = in.new_name("the part's name"), .doc = in.doc(), .count = read_count(in)}); });
  in.expect(":");
  const Name component = in.dotted_name("a component");
  if (in.at("[")) in.expected("the end of the statement", "put the count after the part's name: `part wheel[4]: Ecu`");
  const std::vector<Expr> arguments = in.at("(") ? parse_arguments(in) : std::vector<Expr>();
  std::vector<Name> satisfies;
  while (in.optional_keyword({"satisfies"})) read_requirement_ids(in, satisfies);
  for (Part& part : parts) {
    part.component = component;
    part.arguments = arguments;
    part.satisfies = satisfies;
    keep(all, std::move(part));
  }
}

Link read_link(Cursor& in, const Keyword& keyword) {
  Link link{.from = parse_path(in, "a port")};
  link.both_ways = in.accept_joint("<->");
  if (!link.both_ways) in.expect_joint("->");
  link.to = parse_path(in, "a port");
  link.where = keyword.where.through(link.from.where).through(link.to.where);
  read_settings(in, {"latency", "queue", "lossy"}, [&](const Keyword& setting) {
    if (setting == "latency")
      in.set_once(setting, link.latency, parse_range_or_value(in));
    else if (setting == "queue")
      in.set_once(setting, link.queue, parse_value(in));
    else
      link.lossy = true;
  });
  return link;
}

void read_links(Cursor& in, const Keyword& keyword, std::vector<Repeated<Link>>& links) {
  if (keyword == "link") {
    links.push_back({.item = read_link(in, keyword)});
    return;
  }
  Repeated<Link> repeated{.loop = read_loop(in)};
  in.governed_block([&] {
    if (in.at("part")) in.expected("`link`", "`for` repeats links only; write `part name[N]: Component` outside it");
    if (const Keyword inner = in.keyword({"link", "for"})) read_links(in, inner, repeated.body);
  });
  if (!repeated.loop.variable.text.empty()) links.push_back(std::move(repeated));
}

} // namespace

void read_assembly(Cursor& in, const Keyword& keyword, Component& owner) {
  if (keyword == "part")
    read_parts(in, owner.parts);
  else
    read_links(in, keyword, owner.links);
}

Component read_system(Cursor& in) {
  Component system{.name = in.new_name("the system's name"), .doc = in.doc()};
  in.block([&] {
    if (const Keyword keyword = in.keyword({"part", "link", "for"})) read_assembly(in, keyword, system);
  });
  return system;
}

} // namespace archec::arche

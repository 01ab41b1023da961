#include "elaborate/links.hpp"

#include "elaborate/constants.hpp"
#include "elaborate/paths.hpp"
#include "syntax/print.hpp"

namespace archec::elaborate {
namespace {

sys::PartId inner_part(const Scope& scope, const model::Expr& written, sys::PartId whole) {
  const sys::System& system = scope.cx.system;
  const std::optional<model::Name> path = path_of(scope, written, "part");
  if (!path) return {};
  const std::string outer = whole ? system.parts[whole].name + "." : "";
  if (const auto known = scope.cx.part_names.parts.find(outer + path->text); known != scope.cx.part_names.parts.end()) {
    scope.cx.notes.use_part(system, written, known->second);
    return known->second;
  }
  if (written.op == model::Op::Name) scope.cx.notes.offer_parts(written.text, system, whole);
  // What lies inside a part that cannot be used is not known.
  const auto first = scope.cx.part_names.parts.find(outer + path->text.substr(0, path->text.find('.')));
  if (first != scope.cx.part_names.parts.end() && !first->second) return {};
  scope.cx.unresolved("part", *path, [&] {
    std::vector<std::string> names;
    for (const sys::Part& part : system.parts)
      if (part.name.starts_with(outer)) names.push_back(part.name.substr(outer.size()));
    return names;
  });
  return {};
}

sys::LinkEnd end_of(const Scope& scope, const model::Expr& written, sys::PartId whole) {
  const bool own = written.op == model::Op::Name && whole;
  if (written.op == model::Op::Name) scope.cx.notes.offer_parts(written.text, scope.cx.system, whole);
  if (!own && written.op != model::Op::Member) {
    if (written.op == model::Op::Index) path_of(scope, written, "part"); // An editor may be completing the index.
    if (written.op != model::Op::Invalid)
      scope.cx.error("bad-link", written.where, "a link's end is a port", "write `part.port`");
    return {};
  }
  const sys::PartId part = own ? whole : inner_part(scope, written.operands[0], whole);
  if (!part) return {};
  return {part, require(scope.cx, scope.cx.system.component_of(part).ports, "port", last_name(written)), own};
}

void check_end(Context& cx, const sys::LinkEnd& end, const model::Expr& written, bool gives, bool both_ways) {
  const sys::Port& port = cx.system.port_at(end);
  if (both_ways && !(port.input && port.output))
    cx.error("bad-link", written.where,
             fmt::format("`<->` needs `inout` ports, and `{}` is not one", syntax::print(written)), "use `->`");
  else if (!(gives != end.own ? port.output : port.input))
    cx.error("bad-link", written.where,
             fmt::format("a link cannot {} at `{}`, which is an {}", gives ? "start" : "end", syntax::print(written),
                         port.input ? "input" : "output"),
             "a link runs from the port that sends to the port that receives");
}

void set_latency(const Scope& scope, const model::Expr& written, sys::Link& link) {
  const bool is_range = written.op == model::Op::Range;
  const auto least = constant_duration(scope, is_range ? written.operands[0] : written);
  const auto greatest = is_range ? constant_duration(scope, written.operands[1]) : least;
  if (!least || !greatest) return;
  if (*least > *greatest)
    scope.cx.error("out-of-range", written.where, "this range is empty", "write the lower bound first");
  link.least_latency = *least;
  link.greatest_latency = *greatest;
}

void add_link(const Scope& scope, const model::Link& written, sys::PartId whole) {
  sys::Link link{.where = written.where,
                 .from = end_of(scope, written.from, whole),
                 .to = end_of(scope, written.to, whole),
                 .both_ways = written.both_ways,
                 .lossy = written.lossy};
  if (written.latency) set_latency(scope, *written.latency, link);
  if (written.queue)
    link.queue = static_cast<std::uint32_t>(
        constant_integer(scope, *written.queue, "a queue's length", 1, limits::array_length).value_or(1));
  if (!link.from.port || !link.to.port) return;
  const std::size_t errors = scope.cx.diagnostics.errors();
  check_end(scope.cx, link.from, written.from, true, link.both_ways);
  if (scope.cx.diagnostics.errors() == errors) check_end(scope.cx, link.to, written.to, false, link.both_ways);
  if (!scope.idle) scope.cx.system.links.add(link);
}

} // namespace

void add_links(const Scope& scope, const model::Component& declaration, sys::PartId whole) {
  for_each_item(scope, declaration.links,
                [&](const Scope& pass, const model::Link& link) { add_link(pass, link, whole); });
}

} // namespace archec::elaborate

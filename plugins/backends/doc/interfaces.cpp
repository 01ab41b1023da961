#include "chapters.hpp"

#include "arche/write/writers.hpp"

namespace archec::doc {
namespace {

/// By kind and name: the ports that have it. A name is looked for beside the port first, as elaboration does.
std::map<std::string, Cells> users_of_interfaces(const Design& design, const std::set<std::string>& anchors) {
  std::map<std::string, Cells> users;
  for (const model::Unit& unit : design.model.units)
    for (const model::Component& component : unit.file->components)
      for (const model::Port& port : component.ports) {
        const auto add = [&](const char* kind, const model::Name& name, const char* role) {
          const std::string beside = slug_of(kind, unit.prefix + name.text);
          users[anchors.contains(beside) ? beside : slug_of(kind, name.text)].push_back(
              link_to("component", unit.prefix + component.name.text) + ("." + port.name.text + role));
        };
        for (const model::Name& name : port.provides) add("interface", name, " provides it");
        for (const model::Name& name : port.needs) add("interface", name, " requires it");
        if (port.type) add("port-type", *port.type, "");
      }
  return users;
}

Article interface_of(const sys::System& system, const std::string& prefix, const model::Interface& declared,
                     bool is_port_type) {
  const auto messages = [&](const std::vector<model::Name>& names) {
    std::vector<sys::MessageId> ids;
    for (const model::Name& name : names)
      if (const sys::MessageId beside = system.messages.find(prefix + name.text);
          beside || system.messages.find(name.text))
        ids.push_back(beside ? beside : system.messages.find(name.text));
    return links_to(system, ids);
  };
  std::string contract;
  for (const model::Clause& clause : declared.contract) contract += arche::text_of(clause);
  const std::string name = prefix + declared.name.text;
  return {slug_of(is_port_type ? "port-type" : "interface", name), name, is_port_type ? "port type" : "interface",
          declared.name.where,
          prose(declared.doc) +
              facts({{"Medium", declared.medium ? declared.medium->text : ""},
                     {is_port_type ? "Receives" : "Requests", messages(declared.receives)},
                     {is_port_type ? "Sends" : "Replies", messages(declared.sends)}}) +
              part("Contract", element("pre", contract))};
}

} // namespace

Articles interfaces_of(const Design& design) {
  Articles articles;
  for (const model::Unit& unit : design.model.units) {
    for (const model::Interface& declared : unit.file->interfaces)
      articles.push_back(interface_of(*design.systems[0], unit.prefix, declared, false));
    for (const model::Interface& declared : unit.file->port_types)
      articles.push_back(interface_of(*design.systems[0], unit.prefix, declared, true));
  }
  std::set<std::string> anchors;
  for (const Article& article : articles) anchors.insert(article.anchor);
  std::map<std::string, Cells> users = users_of_interfaces(design, anchors);
  for (Article& article : articles) article.body += part("Ports", element("p", lines(users[article.anchor])));
  return articles;
}

} // namespace archec::doc

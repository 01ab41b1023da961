#include <archec/rule.hpp>

#include <fmt/core.h>
#include <set>

namespace archec {
namespace {

class LinkMismatch final : public Rule {
  void check(const System& system, Lint& lint) const override {
    std::set<std::pair<std::string, std::pair<Port, Port>>> seen; // A `for` writes out many links at one place.
    for (const Link& link : system.links()) {
      const Port from = link.from_port();
      const Port to = link.to_port();
      const bool media_differ = !from.medium().empty() && !to.medium().empty() && from.medium() != to.medium();
      if (!media_differ && link.carries_a_message()) continue;
      if (!seen.insert({link.where().text(), {from, to}}).second) continue;
      const std::string sender = link.from_part().name() + "." + from.name();
      const std::string receiver = link.to_part().name() + "." + to.name();
      lint.warning(link.where(), media_differ
                                     ? fmt::format("`{}` is on `{}`, but `{}` is on `{}`", sender, from.medium(),
                                                   receiver, to.medium())
                                     : fmt::format("`{}` takes none of the messages of `{}`", receiver, sender))
          .note(from.where(), "the link starts at this port")
          .note(to.where(), "and ends at this one")
          .suggest(media_differ ? "give both ports the same medium" : "list a message at both ports, or link others");
    }
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::LinkMismatch)

#include "interfaces/refinement/refinement.hpp"

#include "base/words.hpp"
#include "interfaces/holding.hpp"
#include "interfaces/refinement/simulation.hpp"
#include "interfaces/refinement/structure.hpp"
#include "interfaces/telling.hpp"

#include <fmt/core.h>

namespace archec::interfaces {
namespace {

class Refinement {
public:
  Refinement(const std::string& pass, const Cast& inside, const Behaviour& protocol)
      : pass_(pass), cast_(inside), assembly_(inside.assembly), protocol_(protocol),
        has_parts_(assembly_.players.size() > 1) {}

  Result judge() const {
    if (!assembly_.blanks.empty()) return result(Verdict::NotCheckable, tell_blanks(assembly_));
    // Of a machine alone, a run says more.
    const std::vector<std::string> broken =
        has_parts_ ? broken_conditions(assembly_, protocol_) : std::vector<std::string>();
    if (!broken.empty()) return result(Verdict::Fail, broken[0]).set_details({broken.begin() + 1, broken.end()});
    std::vector<std::uint32_t> players;
    for (const std::vector<std::uint32_t>& group : groups_in(cast_))
      players.insert(players.end(), group.begin(), group.end());
    const std::optional<Composition> composition = compose(cast_, players);
    if (!composition) {
      const Result why = compatibility_result(pass_, "", cast_, Compatibility(cast_));
      return result(Verdict::Fail, "its parts must be compatible: " + why.message())
          .set_details({why.details().begin(), why.details().end()});
    }
    Outside inside(assembly_, composition->graph);
    Outside promised(protocol_);
    const Simulation found = simulate(inside, promised);
    return found.difference ? failure(*found.difference, *composition) : success(found.seen);
  }

private:
  Result result(Verdict verdict, std::string message) const {
    return {pass_, "refines " + assembly_.name_of(assembly_.whole), verdict, std::move(message)};
  }

  std::string text_of(const Passing& passing) const {
    return fmt::format("`{}` at `{}`", assembly_.system.messages[passing.message].name,
                       assembly_.name_of({assembly_.whole, passing.port}));
  }

  Result success(const std::set<Passing>& seen) const {
    std::vector<std::string> unsent;
    for (const auto& [kind, port, message] : protocol_.alphabet)
      if (kind == Act::Kind::Send && !seen.contains({false, port, message}))
        unsent.push_back(text_of({false, port, message}));
    return result(Verdict::Pass, "it takes all that its protocol takes, and sends only what that allows" +
                                     (unsent.empty() ? "" : ", though never " + some_of(unsent)) +
                                     remark_on_guards(assembly_));
  }

  std::string why_refused(const Difference& difference, const Composition& composition) const {
    const auto input = std::ranges::find_if(assembly_.actions, [&](const Action& action) {
      return action.is_input() && action.source == sys::LinkEnd{assembly_.whole, difference.passing.port} &&
             action.message == difference.passing.message;
    });
    if (input == assembly_.actions.end()) return "nothing in it ever does";
    if (difference.inside_state >= composition.graph.states()) return "it is still passing a message on";
    const auto number = static_cast<std::uint32_t>(input - assembly_.actions.begin());
    const Places places = composition.places_in(difference.inside_state, cast_);
    if (const std::uint32_t refuser = cast_.refuser(places, number); refuser != none)
      return tell_place(assembly_, refuser, places[refuser]);
    const std::optional<Clash> clash = clash_after(cast_, composition, difference.inside_state, number);
    return clash ? "then " + tell_clash(assembly_, *clash) : "then a part could send what another cannot take";
  }

  Result failure(const Difference& difference, const Composition& composition) const {
    std::vector<std::string> lines = tell_run(assembly_, "a run that tells them apart:", difference.run);
    const char* when = lines.empty() ? "at the start" : "after the run below";
    if (difference.protocol_chose) lines.emplace_back("where the protocol takes another branch, another run does");
    const std::string& place = protocol_.states[difference.protocol_state].text;
    return result(Verdict::Fail, difference.passing.is_input
                                     ? fmt::format("{}, its protocol takes {}, and it cannot: {}", when,
                                                   text_of(difference.passing), why_refused(difference, composition))
                                     : fmt::format("it can send {} where its protocol cannot: that is {}",
                                                   text_of(difference.passing), place))
        .set_details(std::move(lines));
  }

  const std::string& pass_;
  const Cast& cast_;
  const Assembly& assembly_;
  const Behaviour& protocol_;
  bool has_parts_;
};

} // namespace

Result refinement_result(const std::string& pass, const Cast& inside, const Behaviour& protocol) {
  return Refinement(pass, inside, protocol).judge();
}

} // namespace archec::interfaces

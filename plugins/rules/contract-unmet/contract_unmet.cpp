#include <archec/rule.hpp>

#include <fmt/core.h>

namespace archec {
namespace {

class ContractUnmet final : public Rule {
  void check(const System& system, Lint& lint) const override {
    for (const Obligation& obligation : system.obligations()) {
      if (obligation.standing() != Obligation::Standing::Unmet) continue;
      const Clause assumption = obligation.assumption();
      std::string promised;
      for (const Clause& guarantee : obligation.guarantees())
        promised += fmt::format("{}`{}`", promised.empty() ? "" : " and ", guarantee.text());
      Diagnostic& found =
          lint.warning(assumption.where(), fmt::format("`{}` does not follow from {}: {}", assumption.text(), promised,
                                                       obligation.reason()));
      found.suggest("promise more at the sender, or ask for less here");
      for (const Clause& guarantee : obligation.guarantees()) found.note(guarantee.where(), "this is what is promised");
      found.note(obligation.link(), fmt::format("`{}` sends to `{}`", obligation.sender(), obligation.receiver()));
    }
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::ContractUnmet)

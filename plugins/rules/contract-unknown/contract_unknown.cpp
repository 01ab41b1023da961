#include <archec/rule.hpp>

#include <fmt/core.h>

namespace archec {
namespace {

class ContractUnknown final : public Rule {
  void check(const System& system, Lint& lint) const override {
    for (const Obligation& obligation : system.obligations()) {
      const Clause assumption = obligation.assumption();
      // A composite's guarantee is taken on trust like any other, unless the parts inside fall short of it.
      if (obligation.standing() != Obligation::Standing::Unknown || !assumption.is_assumption()) continue;
      std::string promised;
      for (const Clause& guarantee : obligation.guarantees())
        promised += fmt::format("{} `{}`", promised.empty() ? " against" : " and", guarantee.text());
      Diagnostic& found = lint.hint(assumption.where(), fmt::format("`{}` cannot be checked{}: {}", assumption.text(),
                                                                    promised, obligation.reason()));
      if (promised.empty()) found.suggest("give the sender a `guarantee` that compares the field with constants");
      for (const Clause& guarantee : obligation.guarantees()) found.note(guarantee.where(), "this is what is promised");
      found.note(obligation.link(), fmt::format("`{}` sends to `{}`", obligation.sender(), obligation.receiver()));
    }
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::ContractUnknown)

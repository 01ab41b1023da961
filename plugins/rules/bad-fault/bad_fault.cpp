#include <archec/rule.hpp>

namespace {

using namespace archec;

class BadFault final : public Rule {
  void check(const System& system, Lint& lint) const override {
    for (const Fault& fault : system.faults())
      if (const std::optional<Diagnostic> problem = fault.problem())
        lint.error(problem->where(), problem->message()).set_severity(problem->severity()).suggest(problem->mend());
  }
};

} // namespace

ARCHEC_PLUGIN(BadFault)

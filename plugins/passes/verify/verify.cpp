#include "choice.hpp"
#include "conflicts/conflicts.hpp"
#include "meaning/meaning.hpp"

namespace archec::verify {
namespace {

class Verify final : public Pass {
public:
  void run(Step& step) const override {
    const sys::System* system = step.workspace.system(step.findings);
    if (system == nullptr)
      step.findings.add(Result(pass_name, "model", Verdict::Skip, "was not checked, because it has errors"));
    else if (step.options.flag("conflicts"))
      find_conflicts(*system, chosen_requirements(*system, step.options), step);
    else if (step.options.flag("meaning"))
      explain(*system, chosen_requirements(*system, step.options), step);
  }
};

} // namespace
} // namespace archec::verify

ARCHEC_PLUGIN(archec::verify::Verify)

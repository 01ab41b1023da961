#include "verify/chart.hpp"

#include "base/words.hpp"
#include "diagrams/recorder.hpp"
#include "figures/drawing.hpp"

namespace archec::verify {
namespace {

class Onlooker final : public diagrams::Recorder, public Audience {
public:
  Onlooker(const Stage& stage, const Counterexample& example) : Recorder(stage.program), example_(example) {}

  void begins(MoveId move, const engine::Engine& /*engine*/) override { set_bearing(example_.bears[move]); }
  void chooses(const Answer& /*answer*/) override {}

private:
  const Counterexample& example_;
};

} // namespace

std::shared_ptr<const figures::Drawing> chart_of(const Stage& stage, const Counterexample& example,
                                                 const Charge& charge, std::span<const std::string> faults) {
  Onlooker onlooker(stage, example);
  Enactment(stage, example, &onlooker, &onlooker).perform();
  const std::string caption = "A run that breaks it" + (faults.empty() ? "" : ", under " + listed(faults));
  return figures::drawing_of(onlooker.chart(caption, charge.at, charge.message));
}

} // namespace archec::verify

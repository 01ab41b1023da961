// What one search can settle. A check asks one or several.
#pragma once

#include "search/report.hpp"
#include "simulation/simulation.hpp"
#include "slice/slice.hpp"

#include <archec/findings.hpp>

namespace archec::verify {

enum class Rigour : std::uint8_t {
  /// A slice that is as small as can be. What holds of it holds of the system, but what breaks it may be no real run.
  Rough,
  /// One that has every step, and no run that the system lacks.
  Exact,
};

/// A counterexample, once the simulator has run it.
struct Rerun {
  const Stage& stage;
  simulation::Simulation& run;
  std::span<const Result> results; ///< As the monitors judge it: the system's checks, then the built-in ones.
  const Path& path;
  const std::string& finding; ///< Of the graph's examination, if there was one.
};

/// What went wrong in a run.
struct Charge {
  std::string message;
  std::optional<Nanoseconds> at;
};

/// A monitor's failure, less the count of violations that it ends with.
inline Charge charge_in(const Result& failed) {
  return {failed.message().substr(0, failed.message().rfind(" (")), failed.first()};
}

class Question {
public:
  /// The same for any rigour.
  struct Needs {
    bool counts = false;       ///< A stage whose procedures count their runs.
    bool all_values = false;   ///< It asks what cannot happen, too, so a sample of the inputs shows nothing.
    bool time_to_pass = false; ///< If time stands still for good, nothing can break it, and yet it is not met.
    bool quiet_steps = false;  ///< It can tell how many steps there are that show it nothing new.
    bool one_run = true;       ///< Whatever breaks it is a finite run.
  };

  virtual ~Question() = default;

  /// Why it holds, where that is plain without a search; otherwise empty.
  virtual std::string why_plain(const Flows& /*flows*/) const { return {}; }
  virtual Demands demands(const Flows& flows, Rigour rigour) const = 0;
  /// Throws Unprovable.
  virtual std::unique_ptr<Watch> watch(const Stage& stage, Rigour rigour, Nanoseconds tick, Bits& bits) const = 0;
  /// Beside the model's.
  virtual std::set<Nanoseconds> durations() const { return {}; }

  /// Whether a rough search's counterexample is a real one, provided that `charge` agrees.
  virtual bool trusts(const Slice& /*rough*/, const Report& /*report*/) const { return true; }
  /// Nothing if the simulator's run does not bear the search out.
  virtual std::optional<Charge> charge(const Rerun& rerun) const = 0;
  /// Why a search that found nothing has not proved it; empty if it has.
  virtual std::string doubt(Signs /*signs*/) const { return {}; }

  Needs needs;
};

using Questions = std::vector<std::unique_ptr<Question>>;

/// For a question with no memory of its own, whose lookouts are all alike.
template <class Post, class Subject>
class PlainWatch : public Watch {
public:
  PlainWatch(const Stage& stage, const Subject& subject, Manner how) : stage_(stage), subject_(subject) {
    manner = how;
  }

  std::unique_ptr<Lookout> post(engine::Engine& engine) override {
    return std::make_unique<Post>(stage_, subject_, engine);
  }

protected:
  const Stage& stage_;
  const Subject& subject_;
};

} // namespace archec::verify

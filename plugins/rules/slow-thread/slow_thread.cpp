#include <archec/rule.hpp>

#include <fmt/core.h>

namespace archec {
namespace {

class SlowThread final : public Rule {
  void check(const System& system, Lint& lint) const override {
    for (const Thread& thread : system.threads()) {
      if (!thread.period()) continue;
      std::optional<std::pair<Part, Deadline>> tightest;
      for (const Part& part : thread.parts())
        for (const Deadline& deadline : part.deadlines())
          if (deadline.length() < (tightest ? tightest->second.length() : *thread.period()))
            tightest = {part, deadline};
      if (!tightest) continue;
      const auto& [part, deadline] = *tightest;
      const std::string length = format_duration(deadline.length());
      lint.warning(thread.where(),
                   fmt::format("the thread `{}` runs every {}, but `{}` must act within {} for {}", thread.name(),
                               format_duration(*thread.period()), part.name(), length, deadline.text()))
          .note(deadline.where(), "this sets the deadline")
          .suggest(fmt::format("make the period {} or less, or run `{}` in a faster thread", length, part.name()));
    }
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::SlowThread)

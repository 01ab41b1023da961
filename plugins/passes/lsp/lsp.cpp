#include "project/passes.hpp"
#include "protocol/server.hpp"

namespace archec::lsp {
namespace {

class LanguageServer final : public Pass {
public:
  void validate(const Options& options, Catalogue& plugins) const override {
    if (const Listing* check = find_pass(plugins, "check"))
      plugins.load<Pass>(*check).validate(options_of_check(*check, options, plugins), plugins);
  }

  /// An editor may open any model, so any frontend or rule may be needed, and any fault that a rule asks about.
  void load_needs(Step& step) const override {
    for (const char* kind : {"frontend", "rule", "fault"})
      for (const Listing* plugin : step.plugins.list(kind)) step.plugins.rely_on(*plugin);
    for (const char* name : {"check", "verify"})
      if (const Listing* pass = find_pass(step.plugins, name)) step.plugins.rely_on(*pass);
  }

  void run(Step& step) const override {
    if (step.terminal == nullptr)
      throw Unusable("bad-option", {}, "`lsp` speaks to the editor on standard output, so no report can go there",
                     "leave out `--json`");
    if (!serve(step)) step.findings.add({Severity::Error, "no-shutdown", {}, "the editor left without a `shutdown`"});
  }
};

} // namespace
} // namespace archec::lsp

ARCHEC_PLUGIN(archec::lsp::LanguageServer)

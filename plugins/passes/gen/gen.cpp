#include "base/output_file.hpp"
#include "base/words.hpp"
#include "extension/backend.hpp"
#include "extension/guarded.hpp"
#include "extension/pass.hpp"

#include <archec/reporter.hpp>

#include <fmt/core.h>

namespace archec::gen {
namespace {

const Listing& backend_for(const Options& options, const Catalogue& plugins) {
  const Setting& target = *options.last("target");
  std::vector<std::string> names;
  for (const Listing* backend : plugins.list(Backend::kind)) {
    if (backend->name == target.text) return *backend;
    names.push_back(backend->name);
  }
  throw Unusable("missing-plugin", target.where, fmt::format("there is no backend `{}`", target.text),
                 did_you_mean(target.text, names));
}

class Gen final : public Pass {
public:
  void validate(const Options& options, Catalogue& plugins) const override { backend_for(options, plugins); }

  void run(Step& step) const override {
    const Listing& backend = backend_for(step.options, step.plugins);
    const prog::Program* program = step.workspace.program(step.findings);
    if (program == nullptr) {
      step.findings.add(Result("gen", backend.name, Verdict::Skip, "was not generated, because the model has errors"));
      return;
    }
    const Setting* output = step.options.last("output");
    const std::filesystem::path folder =
        (output != nullptr ? std::filesystem::path(output->text) : step.output / "generated") / backend.name;
    for (const GeneratedFile& file :
         guarded(backend, [&] { return step.plugins.load<Backend>(backend).generate(*program); })) {
      write_file(folder / file.path, file.text, output != nullptr ? output->where : Location());
      if (file.is_shown && step.terminal != nullptr) *step.terminal << printable(file.text) << '\n';
      step.findings.add_to_stat("files", 1);
    }
  }
};

} // namespace
} // namespace archec::gen

ARCHEC_PLUGIN(archec::gen::Gen)

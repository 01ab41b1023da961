// The model as SysML v2 text. `names` finds what each name means and what SysML will call it, `write` has the mapping,
// and `text` the spelling and the layout.
#include "extension/backend.hpp"
#include "model/self_contained.hpp"
#include "write/writers.hpp"

namespace archec::sysml {
namespace {

/// A main file is known by its folder. The ending keeps the name apart from the standard library's, such as `Parts`.
std::string title_of(const std::filesystem::path& main) {
  const std::filesystem::path named = main.stem() == "main" ? absolute(main).lexically_normal().parent_path() : main;
  return pascal_case(named.stem().string()) + "Model";
}

class SysmlBackend final : public ModelBackend {
public:
  std::vector<GeneratedFile> translate(Step& step) const override {
    const model::Model& model = step.workspace.model();
    const std::filesystem::path main(model.files.front().where.file());
    Directory directory(model, model::self_contained(model, step.workspace.defined()), title_of(main));
    const Components components(directory);
    const Traces traces(directory, components);
    Export all{directory, components, traces};
    const Lines packages = write_packages(all);

    GeneratedFile file{.path = codegen::identifier_for(main.stem().string()) + ".sysml",
                       .kind = GeneratedFile::Kind::Source};
    for (const Line& line : paragraphs({packages, write_library(all)})) file.text += line.text + "\n";
    return {file};
  }
};

} // namespace
} // namespace archec::sysml

ARCHEC_PLUGIN(archec::sysml::SysmlBackend)

#include "library/library.hpp"

namespace archec::embassy {

Library::Library(prog::Program& program, const codegen::Lowered& all, bool is_defensive)
    : lowered(all), deployment(program, codegen::Deployment::Implied::OneBinary), project(program, is_defensive),
      functions(project), components(project, functions), codecs(project) {
  for (const sys::PartId part : program.system.parts.ids())
    if (is_defensive) inputs_.emplace_back(project, codecs, part, deployment.ways());
  if (lowered.checks) monitors.emplace(project, functions, components, lowered);
}

const Inputs* Library::inputs_of(sys::PartId part) const {
  return inputs_.empty() || inputs_[part.index()].type().empty() ? nullptr : &inputs_[part.index()];
}

void Library::add(GeneratedFile file, const std::string& declaration) {
  const std::filesystem::path& path = file.path;
  if (!declaration.empty())
    declarations_[path.stem() == "mod" ? path.parent_path().filename() : path.stem()] = declaration;
  files_.push_back(std::move(file));
}

void Library::add_components() {
  Texts modules;
  for (const auto& [id, component] : components.all()) {
    add(component->file());
    modules.push_back(component->module());
  }
  std::ranges::sort(modules); // rustfmt sorts these by their bytes.
  Source out(project.items, "model/src/components.rs", "A module for each component.");
  for (const std::string& module : modules) out.add_to_head("pub mod " + module + ";");
  add(out.finish(), "pub mod components;");
}

GeneratedFile Library::root() const {
  Source out(project.items, "model/src/lib.rs",
             "The model's components and messages. They need no allocator, no executor and no bus, and never panic.");
  for (const char* line : {"#![cfg_attr(not(test), no_std)]",
                           "#![deny(clippy::arithmetic_side_effects, clippy::indexing_slicing, clippy::string_slice)]",
                           "#![deny(clippy::panic, clippy::unreachable, clippy::unwrap_used, clippy::expect_used)]",
                           R"(#![allow(clippy::approx_constant, reason = "a number stands as the model writes it")])",
                           R"(#![allow(clippy::neg_cmp_op_on_partial_ord, reason = "a NaN is in no order")])",
                           R"(#![allow(clippy::large_enum_variant, reason = "there is no heap for a box")])", ""})
    out.add_to_head(line);
  for (const auto& [module, declaration] : declarations_)
    for (const std::string& line : codegen::wrapped(declaration, std::string::npos)) out.add_to_head(line);
  return out.finish();
}

std::vector<GeneratedFile> Library::finish() {
  add_components();
  if (const std::optional<GeneratedFile>& file = functions.file()) add(*file, "pub mod functions;");
  if (project.is_defensive) add(inputs_file(project, inputs_), "pub mod inputs;");
  if (monitors) add(monitors->file(), "pub mod monitors;");
  add(codecs.file(functions, lowered.checksums), "pub mod messages;");
  add(project.types.file(), "pub mod types;");
  add(root());
  return std::move(files_);
}

} // namespace archec::embassy

#include "workspace.hpp"

#include "layout/layout.hpp"

#include "base/digest.hpp"
#include "codegen/folder.hpp"

namespace archec::embassy {
namespace {

constexpr const char* model_manifest = R"([package]
name = "model"
description = "The components and messages that archec has generated"
# Where workspaces share a target folder, cargo takes crates of one name and version for the same, and would build one
# model in place of another. So the version ends in a digest of all that was generated.
version = "0.1.0+{digest}"
edition.workspace = true
rust-version.workspace = true
publish.workspace = true

[lib]
doctest = false

[dependencies]
arche.workspace = true
embedded-can.workspace = true

[dev-dependencies]
arche-testing.workspace = true

[lints]
workspace = true
)";

GeneratedFile source_at(std::filesystem::path path, std::string text) {
  return {.path = std::move(path), .text = std::move(text), .kind = GeneratedFile::Kind::Source};
}

std::string digest_of(std::span<const GeneratedFile> files) {
  std::string all;
  for (const GeneratedFile& file : files) all += file.path.string() + '\n' + file.text;
  return archec::digest_of(all);
}

/// Gives the first line that starts with `start` that ending.
void end_line(std::string& text, std::string_view start, const std::string& ending) {
  const std::size_t from = text.find("\n" + std::string(start)) + 1 + start.size();
  text.replace(from, text.find('\n', from) - from, ending);
}

/// The runtime's own, which pins the versions, with these members.
GeneratedFile root_manifest(const Texts& members, const std::string& runtime_digest) {
  std::string text(runtime_texts().at("Cargo.toml"));
  Texts quoted;
  std::ranges::transform(members, std::back_inserter(quoted), string_literal);
  end_line(text, "members = ", "[" + joined(quoted) + "]");
  end_line(text, "version = ", string_literal("0.1.0+" + runtime_digest));
  end_line(text, "[workspace.dependencies]", "\nmodel = { path = \"model\" }");
  return source_at("Cargo.toml", std::move(text));
}

} // namespace

std::vector<GeneratedFile> workspace_of(std::vector<GeneratedFile> generated, const Texts& binaries) {
  std::vector<GeneratedFile> all;
  Texts members;
  for (const auto& [path, text] : runtime_texts()) {
    if (path == "Cargo.toml") continue;
    all.push_back(source_at(path, std::string(text)));
    if (path.filename() == "Cargo.toml") members.push_back(path.parent_path());
  }

  members.emplace_back("model");
  members.insert(members.end(), binaries.begin(), binaries.end());
  all.push_back(root_manifest(members, digest_of(all)));
  all.push_back(source_at(".gitignore", "/target/\n"));
  for (GeneratedFile& file : generated)
    all.push_back(file.path.extension() == ".rs" ? laid_out(std::move(file)) : file);
  all.push_back(
      source_at("model/Cargo.toml", fmt::format(fmt::runtime(model_manifest), fmt::arg("digest", digest_of(all)))));
  return all;
}

} // namespace archec::embassy

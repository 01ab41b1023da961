#include "compile.hpp"

#include "compiler_output.hpp"
#include "make.hpp"

#include "base/parallel.hpp"
#include "code/makefile.hpp"

#include <fmt/core.h>

namespace archec::c::tools {
namespace {

namespace fs = std::filesystem;

using Words = std::vector<std::string>;

Words preprocessor_flags_in(const Words& words) {
  static constexpr std::array<std::pair<std::string_view, const char*>, 6> spellings{
      {{"-D", "-D"}, {"-U", "-U"}, {"-I", "-I"}, {"-iquote", "-I"}, {"-isystem", "-I"}, {"-include", "--include="}}};
  Words flags;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto* const known =
        std::ranges::find_if(spellings, [&](const auto& each) { return words[i].starts_with(each.first); });
    if (known == spellings.end()) continue;
    const bool is_apart = words[i] == known->first && i + 1 < words.size();
    flags.push_back(known->second + (is_apart ? words[++i] : words[i].substr(known->first.size())));
  }
  return flags;
}

Source source_in(const fs::path& folder, const fs::path& name, const Words& compiler_flags) {
  return {folder, name, fs::weakly_canonical(folder / name), preprocessor_flags_in(compiler_flags)};
}

/// Only make knows what the environment and a `local.mk` come to.
Binary binary_in(const fs::path& folder) {
  const auto ask = [&](Words words) {
    words.insert(words.begin(), {"make", "-s", "--no-print-directory"});
    return codegen::run_tool(std::move(words), folder);
  };
  Binary binary{.name = folder.filename()};
  const Finished flags = ask({R"(--eval=.flags: ; @printf '%s\n' $(CC) $(CPPFLAGS) $(CFLAGS))", ".flags"});
  const Finished listing = ask({"sources"});
  for (const std::string& line : codegen::lines_of(listing.output))
    if (line.ends_with(".c")) binary.sources.push_back(source_in(folder, line, codegen::lines_of(flags.output)));
  if (flags.status != 0) binary.unlisted = {binary.name + ": `make` does not tell its flags", flags.output};
  if (listing.status != 0 || binary.sources.empty())
    binary.unlisted = {binary.name + ": `make sources` does not list its sources", listing.output};
  return binary;
}

/// The compiler and its flags, for a module that no Makefile compiles.
Words lone_command() {
  Words words = codegen::words_of_variable("CC");
  if (words.empty()) words = {"cc"};
  for (const Words& more : {Words{"-std=c99", "-Wall", "-Wextra", "-pedantic"}, codegen::words_of_variable("CPPFLAGS"),
                            codegen::words_of_variable("CFLAGS", {"-O2"})})
    words.insert(words.end(), more.begin(), more.end());
  return words;
}

bool is_in_any(std::span<const Binary> binaries, const Source& module) {
  return std::ranges::any_of(binaries, [&](const Binary& binary) {
    return std::ranges::count(binary.sources, module.file, &Source::file) > 0;
  });
}

class Compilation {
public:
  Compilation(const Generation& request, Report& report) : step_(request.step), report_(report) {}

  bool has_failed() const { return has_failed_; }

  void make(const fs::path& folder, const std::string& program) {
    const std::string name = folder.filename();
    if (codegen::installed_program("make").empty()) return lack("make", "install GNU make", name);
    remove_products(folder, program);
    const Finished run = run_make({"--keep-going", "--output-sync=target"}, step_.jobs, folder);
    conclude(name, "make", run, folder, folder / program);
  }

  void compile_alone(std::span<const Source> modules) {
    if (modules.empty()) return;
    const codegen::ScratchFolder objects;
    const auto object_of = [&](std::size_t i) { return objects.path() / fmt::format("{}.o", i); };
    std::vector<Finished> runs(modules.size());
    for_each_in_parallel(modules.size(), step_.jobs, [&](std::size_t i) {
      std::vector<std::string> words = compiler_;
      words.insert(words.end(), {"-c", modules[i].name, "-o", object_of(i)});
      runs[i] = codegen::run_tool(words, modules[i].folder);
    });
    for (std::size_t i = 0; i < modules.size(); ++i)
      conclude(modules[i].name, compiler_[0], runs[i], modules[i].folder, object_of(i));
  }

private:
  void conclude(const std::string& name, const std::string& tool, const Finished& run, const fs::path& folder,
                const fs::path& product) {
    const std::set<Finding> findings = build_messages(run.output, folder);
    const bool has_errors = errors_in(findings) > 0;
    const bool is_built = run.status == 0 && !has_errors && fs::exists(product);
    if (!is_built && !has_errors) {
      if (!run_command({{compiler_[0], "--version"}, folder})) return lack(compiler_[0], "install it, or set CC", name);
      step_.findings.add(codegen::build_failure(name, tool, run));
    }
    report_.add(findings);
    Result result = codegen::build_result(name, is_built, findings);
    // What could not be read as findings must not be lost.
    if (is_built ? findings.empty() : !has_errors) result.set_details(codegen::last_lines(run.output));
    step_.findings.add(std::move(result));
    has_failed_ = has_failed_ || !is_built;
  }

  void lack(const std::string& tool, const std::string& mend, const std::string& name) {
    const std::string reason = fmt::format("`{}` is not installed", tool);
    if (missing_.insert(tool).second)
      step_.findings.add(Diagnostic(Severity::Error, "missing-tool", {}, reason).suggest(mend));
    step_.findings.add(Result("gen", "build " + name, Verdict::Error, "was not built, because " + reason));
    has_failed_ = true;
  }

  Step& step_;
  Report& report_;
  Words compiler_ = lone_command();
  std::set<std::string> missing_;
  bool has_failed_ = false;
};

} // namespace

std::optional<std::vector<Binary>> compile(const Generation& request, std::span<const GeneratedFile> files,
                                           Report& report) {
  const fs::path top = fs::canonical(request.folder);
  Compilation compilation(request, report);
  std::vector<Binary> binaries;
  Binary modules{.name = "the modules"};
  for (const GeneratedFile& file : files) {
    if (file.path.filename() == "Makefile") {
      const fs::path folder = fs::canonical(top / file.path.parent_path());
      compilation.make(folder, program_of(file));
      binaries.push_back(binary_in(folder));
    } else if (file.path.extension() == ".c" && !file.path.has_parent_path()) {
      modules.sources.push_back(source_in(top, file.path, lone_command()));
    }
  }
  std::vector<Source> alone = modules.sources;
  std::erase_if(alone, [&](const Source& module) { return is_in_any(binaries, module); });
  compilation.compile_alone(alone);
  if (!alone.empty()) binaries.push_back(std::move(modules));
  return compilation.has_failed() ? std::nullopt : std::optional(std::move(binaries));
}

} // namespace archec::c::tools

// Inputs that stand for what another program prints. The plugins call these functions in place of the SDK's, since
// the dynamic linker looks in the program first. So no tool is started.
#include "codegen/tools/toolchain.hpp"
#include "extension/guarded.hpp"
#include "subject.hpp"

#include "c/tools/clang_tidy.hpp"
#include "c/tools/compiler_output.hpp"
#include "c/tools/misra.hpp"
#include "embassy/tools/cargo_output.hpp"

namespace archec {
namespace {

namespace fs = std::filesystem;
using Deadline = std::optional<std::chrono::steady_clock::time_point>;

struct StandIn {
  bool has_verifyta = false;
  std::string answer;
} stand_in;

/// Some tools leave their answer in a file.
Finished answer(const std::vector<std::string>& words, const fs::path& folder) {
  const std::string& tool = words.front();
  if (tool == "spin" || tool == "cc") return {};
  if (tool == "utot") fuzz::save(folder / "model.tck", stand_in.answer);
  if (tool == "cppcheck") {
    fuzz::save(words.back() + ".dump", stand_in.answer);
    return {.output = stand_in.answer.substr(0, stand_in.answer.find('<'))};
  }
  if (tool == "make") {
    fs::create_directories(folder / "build/coverage");
    fuzz::save(folder / "arche_tests", ""); // A build that leaves no program has failed.
    fuzz::save(folder / "build/results.jsonl", stand_in.answer);
    fuzz::save(folder / "build/coverage/lamp.c.gcov", stand_in.answer);
  }
  return {.output = stand_in.answer};
}

} // namespace

// NOLINTBEGIN(performance-unnecessary-value-param): toolchain.hpp declares them.
Finished codegen::run_tool(std::vector<std::string> words, const fs::path& folder,
                           std::vector<std::string> /*environment*/, Deadline /*deadline*/) {
  return answer(words, folder);
}

Finished codegen::run_built(std::vector<std::string> words, const fs::path& folder,
                            std::vector<std::string> /*environment*/, Deadline /*deadline*/) {
  return answer(words, folder);
}
// NOLINTEND(performance-unnecessary-value-param)

fs::path codegen::installed_program(const std::string& name) {
  return name != "verifyta" || stand_in.has_verifyta ? name : "";
}

namespace fuzz {
namespace {

codegen::Analysis analysis_by(std::string_view tool) {
  using namespace c::tools;
  const fs::path here = fs::current_path();
  const Source source{here, "lamp.c", here / "lamp.c"};
  save(source.file, "");
  if (tool == "cc") return {.findings = build_messages(stand_in.answer, here)};
  if (tool == "clang-tidy") return run_clang_tidy("clang-tidy", source, {}, {});
  if (tool == "cppcheck") return run_cppcheck("cppcheck", source, {}, here / "scratch").analysis;
  if (tool == "misra") return Misra("python", "misra.py", {}).check({.source = source, .path = "none"}).analysis;
  if (tool == "cargo")
    return {.findings = embassy::tools::read_cargo_output({0, stand_in.answer}, here).all_findings()};
  return {};
}

} // namespace

Subject tool(const Request& request) {
  stand_in.has_verifyta = request.file.stem() == "verifyta";
  return [run = command(request)](std::string_view input, Sources& sources, Findings& findings) {
    stand_in.answer = input;
    run(input, sources, findings);
  };
}

Subject analyser(const Request& /*request*/) {
  return [](std::string_view input, Sources& /*sources*/, Findings& findings) {
    const std::string tool(input.substr(0, input.find('\n')));
    stand_in.answer = input.substr(tool.size());
    const codegen::Analysis analysis = guarded({"backend", tool}, [&] { return analysis_by(tool); });
    const bool is_understood = !analysis.findings.empty() && analysis.breakdowns.empty();
    findings.add(Result("gen", tool, is_understood ? Verdict::Fail : Verdict::Inconclusive, {}));
  };
}

} // namespace fuzz
} // namespace archec

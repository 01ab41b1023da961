#include "model/load.hpp"

#include "extension/frontend.hpp"

#include <cstdlib>
#include <doctest/doctest.h>
#include <fstream>
#include <sstream>

namespace archec::testing {
namespace {

namespace fs = std::filesystem;

/// Each line is an import: a path, a prefix and a bus, with `-` for none. Files are saved with `|` for a line end.
class ImportsFrontend : public Frontend {
public:
  std::string to_text(std::string bytes) const override {
    std::ranges::replace(bytes, '|', '\n');
    return bytes;
  }
  model::File read(const SourceFile& source, Diagnostics&) const override {
    model::File file{.where = Location(source)};
    for (std::uint32_t line = 1; !source.line(line).empty(); ++line) {
      std::istringstream words{std::string(source.line(line))};
      const auto next = [&]() -> std::optional<model::Name> {
        std::string word;
        if (!(words >> word) || word == "-") return std::nullopt;
        return model::Name{word, Location(source, line, 1)};
      };
      model::Import& import = file.imports.emplace_back(next().value_or(model::Name{}));
      import.prefix = next();
      import.bus = next();
    }
    return file;
  }
};

class Project : public Catalogue {
public:
  Project() {
    std::string pattern = fs::temp_directory_path() / "archec-load-XXXXXX";
    folder_ = mkdtemp(pattern.data());
  }
  ~Project() override { fs::remove_all(folder_); }

  void write(const std::string& name, const std::string& text) const {
    fs::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name) << text;
  }

  /// The units, as "prefix.file@bus".
  std::string load(const std::string& main = "main.m") {
    model = model::load(folder_ / main, {}, *this, sources, diagnostics);
    std::string units;
    for (const model::Unit& unit : model.units) {
      units += (units.empty() ? "" : " ") + unit.prefix + fs::path(unit.file->where.file()).stem().string();
      for (const model::Name& bus : unit.buses) units += "@" + bus.text;
    }
    return units;
  }

  std::vector<const Listing*> list(std::string_view) const override { return {&other_, &own_}; }

  Sources sources;
  Diagnostics diagnostics;
  model::Model model;

private:
  const Extension& load_extension(const Listing& listing) override {
    if (&listing != &own_) throw Unusable("bad-plugin", {}, "broken");
    return frontend_;
  }

  fs::path folder_;
  Listing own_{.kind = "frontend", .name = "m", .file_types = {".m"}};
  Listing other_{.kind = "frontend", .name = "other", .file_types = {".other"}};
  ImportsFrontend frontend_;
};

TEST_CASE_FIXTURE(Project, "imports are relative to their file, and each file is read once") {
  write("main.m", "sub/a.M|sub/../b.m - can0|./b.m - can1|b.m - can0");
  write("sub/a.M", "../b.m|../main.m");
  write("b.m", "b.m");
  CHECK(load() == "main a b@can0@can1");
  CHECK(model.files.size() == 3);
  CHECK(diagnostics.all().empty());
  CHECK_FALSE(model.incomplete);
}

TEST_CASE_FIXTURE(Project, "prefixes nest, and a file's own imports inherit them") {
  write("main.m", "a.m|a.m x can");
  write("a.m", "b.m|c.m y");
  write("b.m", "");
  write("c.m", "");
  CHECK(load() == "main a x.a@can b y.c x.b x.y.c");
  CHECK(model.files.size() == 4);
}

TEST_CASE_FIXTURE(Project, "a circle through a prefix ends") {
  write("main.m", "a.m x");
  SUBCASE("coming back with no prefix") {
    write("a.m", "main.m");
    CHECK(load() == "main x.a");
  }
  SUBCASE("coming back with one") {
    write("a.m", "main.m y");
    CHECK(load() == "main x.a x.y.main x.y.x.a");
  }
}

TEST_CASE_FIXTURE(Project, "prefixes that multiply are refused") {
  for (int level = 0; level < 40; ++level) {
    const std::string next = std::to_string(level + 1) + ".m";
    write(std::to_string(level) + ".m", (next + " x|").append(next).append(" y"));
  }
  load("0.m");
  REQUIRE(diagnostics.all().size() == 1);
  CHECK(diagnostics.all()[0].code() == "too-many-imports");
}

TEST_CASE_FIXTURE(Project, "an import that cannot be read is one error at its line") {
  write("main.m", "a.m|a.m x");
  write("a.m", "vehicle.m|vehicel.m|notes.txt|sub");
  write("vehicle.m", "");
  write("notes.txt", "");
  write("sub/b.m", "");
  CHECK(load() == "main a x.a vehicle x.vehicle");
  CHECK(model.incomplete);
  const auto& errors = diagnostics.all();
  REQUIRE(errors.size() == 3);
  CHECK(errors[0].where().line() == 2);
  CHECK(errors[0].mend() == "did you mean `vehicle.m`?");
  CHECK(errors[1].code() == "unknown-file-type");
  CHECK(errors[1].mend() == "the known types are `.m` and `.other`");
  CHECK(errors[2].code() == "unreadable-file");
}

TEST_CASE_FIXTURE(Project, "a main file that cannot be read, or a broken frontend, ends the run") {
  write("notes.txt", "");
  write("uses.m", "b.other");
  write("b.other", "");
  CHECK_THROWS_AS(load("missing.m"), Unusable);
  CHECK_THROWS_AS(load("notes.txt"), Unusable);
  CHECK_THROWS_WITH_AS(load("uses.m"), "broken", Unusable);
}

} // namespace
} // namespace archec::testing

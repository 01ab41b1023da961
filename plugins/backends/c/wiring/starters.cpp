// The files that make a program of a binary's wiring: `main.c` and `drivers.c`, which are the user's, and the Makefile.
#include "wiring/binary.hpp"

#include "code/makefile.hpp"

namespace archec::c {
namespace {

constexpr const char* rules = R"(#
# It builds {name} from every .c file in this folder. For another machine, set CC, CFLAGS and PLATFORM.

-include local.mk

CFLAGS ?= -O2
LDLIBS ?= -pthread
{platform}
{generated}

SOURCES = $(sort $(wildcard *.c)) $(GENERATED) $(PLATFORM)
OBJECTS = $(patsubst %.c,build/%.o,$(patsubst ../%,shared/%,$(SOURCES)))
COMPILE = $(CC) -std=c99 -Wall -Wextra -pedantic $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

{name}: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $(OBJECTS) $(LDLIBS) -o $@

build/shared/%.o: ../%.c Makefile
	@mkdir -p $(@D)
	$(COMPILE)

build/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE)

sources:
	@printf '%s\n' $(SOURCES)

clean:
	rm -rf build {name}

.DEFAULT_GOAL := {name}
.PHONY: sources clean
-include $(OBJECTS:.o=.d)
)";

} // namespace

std::string Binary::about_polling(const Thread& thread) {
  return fmt::format("The thread `{}` calls this once a period, just before it takes its parts' commands.",
                     thread.written.name);
}

GeneratedFile Binary::write_main() const {
  Source out(folder_ / "main.c", fmt::format("Starts {}. Set your drivers up here first.", written_.name), true);
  const Source::From from(out, written_.where);
  out.include(folder_ / "wiring.h");
  out.begin({"int", "main", {"int argc", "char *argv[]"}});
  out.line("return arche_platform_run({}(), argc, argv);", description_);
  out.end();
  return out.finish();
}

GeneratedFile Binary::write_drivers() {
  Source out(
      folder_ / "drivers.c",
      fmt::format("The drivers of {}, and whatever else its modules leave to you. Any function that archec has put "
                  "here is a placeholder, which does the least that the model allows.",
                  written_.name),
      true);
  out.include(folder_ / "wiring.h");
  for (const Thread& thread : threads_) {
    const Source::From from(out, thread.written.where);
    out.comment(about_polling(thread));
    out.begin(thread.poll);
    out.end();
    for (const Wish& wish : thread.wishes) {
      out.comment(wish.urge.about);
      out.begin(wish.wanted);
      out.line("return {};", wish.urge.is_counted_on());
      out.end();
    }
  }
  for (Module* module : modules()) {
    for (const Port& port : module->ports()) {
      if (!port.sending || port.driver.empty()) continue;
      const Source::From from(out, system_.components[module->component().element].ports[port.id].where);
      out.begin(module->signature_of(port, true));
      out.end();
    }
    for (const Module::Hook& hook : module->hooks()) {
      prog::Procedure stand_in = hook.procedure ? module->component().procedures[hook.procedure] : prog::Procedure();
      stand_in.body = codegen::with_lowest_choices(project_.program.types, std::move(stand_in.body));
      const codegen::Tidied code = shaped(project_.program.types, stand_in, *module);
      const Source::From from(out, stand_in.where);
      out.comment(hook.about);
      out.begin(hook.signature);
      Body(out, project_, *module, code, names_of(hook.signature.parameters)).write();
      if (!hook.procedure) out.line("return 0u;");
      out.end();
    }
  }
  return out.finish();
}

GeneratedFile Binary::makefile() {
  const Paths platform = runtime_sources_in("platform");
  Paths roots = platform;
  roots.insert({folder_ / "wiring.c", "arche_types.c"});
  for (const Module* module : modules()) roots.insert(module->stem() + ".c");
  Paths generated = firmware_.output.sources_for(roots);
  std::erase_if(generated, [](const std::filesystem::path& path) { return path.has_parent_path(); });
  return makefile_in(folder_, fmt::format(fmt::runtime(rules), fmt::arg("name", folder_.string()),
                                          fmt::arg("platform", make_variable("PLATFORM ?=", platform, folder_)),
                                          fmt::arg("generated", make_variable("GENERATED =", generated, folder_))));
}

} // namespace archec::c

// The files that make a program of a binary's `app.rs`. They are the user's to change.
#include "wiring/binary.hpp"

namespace archec::embassy {
namespace {

constexpr const char* manifest = R"(# archec started this file, and leaves it alone once you have changed it.
[package]
name = "{package}"
version.workspace = true
edition.workspace = true
rust-version.workspace = true
publish.workspace = true

[lib]
doctest = false

[[bin]]
name = "{program}"
path = "src/main.rs"
test = false
doc = false

[features]
default = ["host"]
host = ["arche-embassy/host"]
# With a HAL that has a time driver, take "arche-embassy/cortex-m" in the place of "arche-embassy/systick".
cortex-m = ["arche-embassy/systick", "dep:cortex-m", "dep:cortex-m-rt", "dep:panic-halt"]

[dependencies]
arche.workspace = true
arche-embassy.workspace = true
cortex-m = {{ workspace = true, optional = true }}
cortex-m-rt = {{ workspace = true, optional = true }}
embassy-executor.workspace = true
embassy-time.workspace = true
embedded-can.workspace = true
model.workspace = true
panic-halt = {{ workspace = true, optional = true }}

[dev-dependencies]
arche-embassy = {{ workspace = true, features = ["mock"] }}

[lints]
workspace = true
)";

constexpr const char* memory =
    R"(/* archec started this file, and leaves it alone once you have changed it. Put in your chip's addresses and sizes. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 512K
  RAM : ORIGIN = 0x20000000, LENGTH = 256K
}
)";

} // namespace

std::vector<GeneratedFile> Binary::write_package() const {
  const auto starter = [&](const char* name, std::string text) {
    return GeneratedFile{
        .path = std::filesystem::path(folder_) / name, .text = std::move(text), .kind = GeneratedFile::Kind::Starter};
  };
  Source out = source("build.rs", "On a Cortex-M, it has the program laid out as `memory.x` says.", true);
  out.begin({"main"});
  out.add(R"(println!("cargo::rerun-if-changed=memory.x");)");
  out.open(R"(if std::env::var_os("CARGO_FEATURE_CORTEX_M").is_some())");
  out.add(R"(println!("cargo::rustc-link-search={}", std::env::var("CARGO_MANIFEST_DIR").unwrap_or_default());)");
  out.add(R"(println!("cargo::rustc-link-arg-bins=-Tlink.x");)");
  out.close();
  out.end();
  return {starter("Cargo.toml",
                  fmt::format(fmt::runtime(manifest), fmt::arg("package", package_), fmt::arg("program", folder_))),
          starter("memory.x", memory), out.finish()};
}

GeneratedFile Binary::write_root() const {
  Source out = source("src/lib.rs", fmt::format("The binary `{}`.", plan_.written().name), true);
  for (const char* line : {R"(#![cfg_attr(not(feature = "host"), no_std)])", "", "pub mod app;", "pub mod drivers;",
                           "#[cfg(test)]", "mod executor;"})
    out.add_to_head(line);
  return out.finish();
}

GeneratedFile Binary::write_main() const {
  Source out =
      source("src/main.rs", fmt::format("Starts `{}`. Set your drivers up here first.", plan_.written().name), true);
  const Source::From from(out, plan_.written().where);
  Texts arguments{"spawner"};
  for (const Thread& thread : threads_) arguments.push_back("drivers::" + thread.placeholder);
  out.add_to_head(R"(#![cfg_attr(feature = "cortex-m", no_std, no_main)])");
  out.use(package_ + "::app");
  if (!threads_.empty()) out.use(package_ + "::drivers");
  out.add("#[embassy_executor::main]");
  out.begin({"main", {"spawner: Spawner"}, "", "async"});
  out.add("set_up(spawner);");
  out.line(R"(app::start({}).expect("it is started only here");)", joined(arguments));
  out.end();

  out.add(R"(#[cfg(feature = "host")])");
  out.begin({"set_up", {"spawner: Spawner"}});
  out.add("arche_embassy::host::start(spawner, &app::BINARY);");
  out.end();

  out.doc("Spawn a task here for each bus, which transmits what its `outgoing` gives and calls its `receive`.");
  out.add(R"(#[cfg(feature = "cortex-m")])");
  out.begin({"set_up", {"spawner: Spawner"}});
  out.add("use panic_halt as _;");
  out.add("const CORE_HERTZ: u32 = 16_000_000;");
  write_if(out, {"let Some(core) = cortex_m::Peripherals::take()"},
           [&] { out.add("arche_embassy::systick::start(core.SYST, CORE_HERTZ);"); });
  out.end();
  return out.finish();
}

GeneratedFile Binary::write_drivers() const {
  Source out = source(
      "src/drivers.rs",
      fmt::format("The drivers of `{}`, and whatever else its parts leave to you. Any method that archec has put "
                  "here is a placeholder, which does the least that the model allows.",
                  plan_.written().name),
      true);
  for (const Thread& thread : threads_) {
    const Source::From from(out, thread.plan.written.where);
    out.doc(fmt::format("The peripherals of the thread `{}`.", thread.plan.written.name));
    out.line("pub struct {};", thread.placeholder);
    out.blank();
    write_placeholders(out, thread);
  }
  return out.finish();
}

void Binary::write_placeholders(Source& out, const Thread& thread, const Excerpt* test) const {
  const bool is_test = test != nullptr;
  out.use("crate::app::" + thread.trait);
  out.use("crate::app::" + thread.view);
  out.open("impl {} for {}", thread.trait, thread.placeholder);
  out.begin(poll_signature(thread));
  if (is_test) write_looking(out, thread, *test);
  out.end();
  for (const Driver& driver : thread.drivers) {
    const Source::From from(out, driver.where);
    if (!is_test) out.doc(driver.about);
    out.begin(driver.signature);
    if (driver.urge != nullptr) out.add(truth_text(!is_test && driver.urge->is_counted_on()));
    if (driver.hook != nullptr) write_stand_in(out, driver);
    if (driver.output != nullptr && is_test)
      out.line("mock::note_output({}, message);",
               string_literal(prog::port_name(system_, driver.part, driver.output->id)));
    out.end();
  }
  out.close_item();
}

void Binary::write_stand_in(Source& out, const Driver& driver) const {
  if (!driver.hook->procedure) return out.add("0");
  prog::Procedure stand_in = part_of(driver.part).component.lowered().procedures[driver.hook->procedure];
  stand_in.body = codegen::with_lowest_choices(types_.model(), std::move(stand_in.body));
  ScopeOfNothing scope;
  const codegen::Tidied code = shaped(types_, stand_in, scope);
  Body(out, project_, scope, code, names_of(driver.signature.parameters)).write();
}

} // namespace archec::embassy

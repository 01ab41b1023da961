// A whole file: its encoding, and the declarations at its top level.
#include "arche/read/readers.hpp"

#include "arche/write/writers.hpp"
#include "base/scanning.hpp"

#include <fmt/core.h>

namespace archec::arche {
namespace {

const Words declarations = {
    "import",    "const",     "enum",      "type",    "struct",     "message",      "extend",    "fn",     "extern",
    "interface", "port-type", "component", "system",  "deployment", "requirement",  "property",  "metric", "chain",
    "while",     "trace",     "define",    "monitor", "bound",      "failure-mode", "test-plan", "case"};

Location place_of(const SourceFile& source, std::size_t offset) {
  LineAndColumn at;
  at.pass(source.text(), offset);
  return Location(source, at.line, at.column, 1);
}

bool check_encoding(const SourceFile& source, Diagnostics& diagnostics) {
  const std::string_view text = source.text();
  const auto refuse = [&](Location where, std::string message, std::string mend) {
    diagnostics.error("encoding", where, std::move(message)).suggest(std::move(mend));
    return false;
  };
  const std::size_t zero = text.find('\0');
  const bool alternates = zero < 2 && text.size() > zero + 2 && text[zero + 2] == '\0' && text[zero + 1] != '\0';
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || alternates)
    return refuse(Location(source, 1), "this file is UTF-16, and Arche is written in UTF-8", "save it as UTF-8");
  if (zero != std::string_view::npos)
    return refuse(place_of(source, zero), "this file has a NUL byte, so it is not text",
                  "check that it is the right file, and that it was saved whole");
  if (const std::size_t bad = syntax::find_invalid_utf8(text); bad != std::string_view::npos)
    return refuse(
        place_of(source, bad),
        fmt::format("this file is not UTF-8: it has the byte 0x{:02X}", static_cast<unsigned char>(text[bad])),
        "save it as UTF-8; it may be Latin-1 or Windows-1252 now");
  return true;
}

void read_import(Cursor& in, File& file) {
  Import import{.path = in.string("a file's path")};
  if (import.path.text.empty()) {
    in.fail(import.path.where, "expected a file's path, found an empty string", "write the path between the quotes");
    file.unreadable = true;
    return;
  }
  while (const Keyword keyword = in.optional_keyword({"on", "as"})) {
    Name name = keyword == "on" ? in.dotted_name("a bus") : in.new_name("a prefix");
    if (!in.failed()) in.set_once(keyword, keyword == "on" ? import.bus : import.prefix, std::move(name));
  }
  file.imports.push_back(std::move(import));
}

/// `foreign [shared]`, which says how the rest of the file is to be taken.
void read_origin(Cursor& in, File& file) {
  file.foreign = true;
  file.shares_declarations = static_cast<bool>(in.optional_keyword({"shared"}));
}

} // namespace

void read_declaration(Cursor& in, File& file) {
  const Keyword keyword = in.keyword(declarations, "a declaration");
  if (keyword == "import")
    read_import(in, file);
  else if (keyword == "const")
    keep(file.constants, read_constant(in));
  else if (keyword == "enum")
    keep(file.enums, read_enum(in));
  else if (keyword == "type")
    keep(file.aliases, read_alias(in));
  else if (keyword == "struct")
    keep(file.structs, read_struct(in));
  else if (keyword == "message")
    keep(file.messages, read_message(in));
  else if (keyword == "extend")
    keep(file.extensions, read_extension(in));
  else if (keyword == "fn" || keyword == "extern")
    keep(file.functions, read_function(in, keyword));
  else if (keyword == "interface")
    keep(file.interfaces, read_interface(in));
  else if (keyword == "port-type")
    keep(file.port_types, read_port_type(in));
  else if (keyword == "component")
    keep(file.components, read_component(in));
  else if (keyword == "system")
    keep(file.systems, read_system(in));
  else if (keyword == "deployment")
    read_deployment(in, file);
  else if (keyword == "trace")
    read_trace(in, file);
  else if (keyword == "define")
    keep(file.defines, read_define(in));
  else if (keyword == "monitor")
    read_monitor(in, file);
  else if (keyword == "bound")
    read_bound(in, file);
  else if (keyword == "failure-mode")
    keep(file.failure_modes, read_failure_mode(in));
  else if (keyword == "test-plan")
    keep(file.plans, read_plan(in));
  else if (keyword == "case")
    keep(file.cases, read_case(in));
  else if (keyword)
    read_demand(in, keyword, file);
}

void share_declarations(File& file) {
  file.shares_declarations = true;
  const auto mark = [](auto& declarations) {
    for (auto& each : declarations) each.fingerprint = std::hash<std::string>()(text_of(each));
  };
  mark(file.constants);
  mark(file.aliases);
  mark(file.structs);
  mark(file.messages);
}

File read_model_file(const SourceFile& source, Diagnostics& diagnostics) {
  File file{.where = Location(source), .unreadable = !check_encoding(source, diagnostics)};
  if (file.unreadable) return file;
  Cursor in(source, diagnostics);
  bool is_first = true;
  in.statements([&] {
    if (in.at("foreign") && !is_first) in.expected("a declaration", "put `foreign` at the start of the file");
    is_first = false;
    in.accept("foreign") ? read_origin(in, file) : read_declaration(in, file);
  });
  if (file.shares_declarations) share_declarations(file);
  file.skipped_names = in.skipped_names();
  file.allowances = read_allowances(source, diagnostics);
  return file;
}

} // namespace archec::arche

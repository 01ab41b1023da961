// From the model's names to Rust's, and where each item lives.
#pragma once

#include "codegen/names.hpp"

#include <map>
#include <set>

namespace archec::embassy {

/// In snake case; a keyword gets a `_` after it.
std::string identifier(std::string_view name);
/// "BRAKE_CMD" gives "BrakeCmd".
std::string camel_case(std::string_view name);
/// "BrakeEcu" gives "BRAKE_ECU".
std::string constant_case(std::string_view name);

bool is_keyword(std::string_view name);
/// Whether it is a keyword, or generated code may import it or take it from the prelude.
bool is_reserved(std::string_view name);

/// The name in camel case, with a number after it if that is not free. `is_reserved` must be the scope's test.
std::string add_type_name(codegen::Identifiers& scope, std::string_view name,
                          codegen::Identifiers::Test test = is_reserved);

/// The items that any file may use by their bare names.
class Items {
public:
  /// It knows the runtime's.
  Items();

  /// Gives a free name in camel case for an item of `module`, such as "model::messages".
  std::string add_type(std::string_view name, const std::string& module);
  /// The same for a type that only its own module, whose names are `scope`, knows by its bare name. Several modules may
  /// have one of a name, but no later item takes that.
  std::string add_inner_type(std::string_view name, codegen::Identifiers& scope);
  /// As `add_type`, in snake case, for a module inside `parent`.
  std::string add_module(std::string_view name, const std::string& parent);
  /// Null if there is no such item.
  const std::string* module_of(const std::string& name) const;
  /// To start a scope whose names hide none of them.
  const codegen::Identifiers* all() const { return &taken_; }

private:
  codegen::Identifiers taken_{is_reserved};
  std::map<std::string, std::string> modules_;
  std::set<std::string, std::less<>> inner_types_;
};

} // namespace archec::embassy

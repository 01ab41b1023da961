// The Model: declarations as written, with names unresolved. All frontends meet here.
#pragma once

#include "model/component.hpp"
#include "model/deployment.hpp"
#include "model/requirement.hpp"
#include "model/test.hpp"

#include <deque>
#include <map>
#include <set>

namespace archec::model {

struct Import {
  Name path;
  std::optional<Name> bus;
  std::optional<Name> prefix;
};

/// `// archec: allow CODE`
struct Allowance {
  Name code;
  std::uint32_t line = 0; ///< The comment's own, or the next with code if it stands alone.
};

struct File {
  Location where;
  /// Another tool wrote it, and the user may be unable to mend it. Its faults are errors only where they are used.
  bool foreign = false;
  /// Its declarations have fingerprints, so those that another file repeats are one.
  bool shares_declarations = false;
  /// It, or the path of one of its imports, could not be read at all; so the model is incomplete.
  bool unreadable = false;
  /// Names in text that was passed over after a syntax error, and so may have been meant as declarations.
  std::set<std::string> skipped_names;
  /// The bus of its routes, unless it is imported `on` another.
  std::optional<Bus> own_bus;

  std::vector<Import> imports;
  std::vector<Allowance> allowances;

  std::vector<Constant> constants;
  std::vector<Enum> enums;
  std::vector<TypeAlias> aliases;
  std::vector<Struct> structs;
  std::vector<Message> messages;
  std::vector<Message> extensions;
  std::vector<Function> functions;

  std::vector<Interface> interfaces;
  std::vector<Interface> port_types;
  std::vector<Component> components;
  std::vector<Component> systems;

  std::vector<Bus> buses;
  std::vector<Route> routes;
  std::vector<Binary> binaries;
  std::vector<Node> nodes;

  std::vector<Requirement> requirements;
  std::vector<Satisfaction> satisfactions;
  std::vector<Verification> verifications;
  std::vector<Chain> chains;
  std::vector<Define> defines;
  std::vector<MonitorCondition> monitor_conditions;
  std::vector<Bound> bounds;

  std::vector<FailureMode> failure_modes;
  std::vector<TestPlan> plans;
  std::vector<Case> cases;
};

/// A file's declarations under one prefix. A file imported `as` two names is two units.
struct Unit {
  const File* file = nullptr;
  std::string prefix;      ///< Empty, or with its dot: "body."
  std::vector<Name> buses; ///< Those that it was imported `on`.
};

struct Model {
  std::deque<File> files;
  std::vector<Unit> units;                       ///< The main file comes first.
  std::map<const Import*, const File*> imported; ///< Null for one that could not be read.
  /// An import could not be read, so an unknown name may well be declared there.
  bool incomplete = false;

  /// Whether an error that was reported may be why `name`, or one of its dotted parts, is not declared.
  bool may_have_lost(std::string_view name) const;
};

} // namespace archec::model

// A fault injector turns one use of its verb into fragments of a Program. They sit at a port or a part, and do nothing
// until the fault is injected.
#pragma once

#include "program/rig.hpp"
#include "program/statements.hpp"

#include <archec/plugin.hpp>

namespace archec {

class Fragment {
public:
  /// Injecting it ends any other that has the same `key` at the same place.
  Fragment(prog::Types& types, prog::Fault fault, std::string key);
  Fragment(const Fragment&) = delete;
  Fragment& operator=(const Fragment&) = delete;

  /// It is zero whenever the fault begins.
  prog::Expr add_variable(std::string name, prog::TypeId type) {
    return unit_.add_variable({.name = std::move(name), .type = type});
  }
  /// It is stopped when the fault ends.
  prog::TimerId add_timer(const std::string& name) { return unit_.add_timer(name, {}); }
  void on_timer(prog::TimerId timer, prog::Block block);

  /// Gives the statement that calls it.
  prog::Statement add_procedure(std::string name, prog::Block block) {
    return prog::call({unit_.add({.name = std::move(name), .body = std::move(block)})});
  }

  /// While the fault is in force, each such message runs what `write` gives for its fields, which it may change.
  /// Only what that passes goes on.
  void filter(sys::MessageId message, const std::function<prog::Block(const prog::Expr& fields)>& write);
  void on_begin(prog::Block block) { begin_ = std::move(block); }
  void on_end(prog::Block block) { end_ = std::move(block); }
  /// Makes room for this many messages to wait behind it.
  void hold(std::uint32_t messages) { fault_.holds = messages; }

  static prog::Statement pass(sys::MessageId message, prog::Expr fields, Nanoseconds delay = 0);
  static prog::Statement discard(sys::MessageId message, prog::Expr fields);

  const std::string& key() const { return key_; }
  prog::Fault finish();

private:
  prog::Fault fault_;
  std::string key_;
  prog::UnitBuilder unit_;
  prog::Expr in_force_;
  prog::Block begin_;
  prog::Block end_;
};

/// One use of a verb, and what its injector makes of it.
class Injection {
public:
  /// What `refuse` throws.
  struct Refused {
    Location where;
    std::string reason;
  };

  Injection(const sys::System& system, prog::Types& types, const sys::Fault& fault, std::string name)
      : system(system), types(types), fault(fault), name_(std::move(name)) {}

  /// Reports a `bad-fault`, at the verb unless an argument is named.
  [[noreturn]] void refuse(std::string reason, Location where = {}) const;
  void require_port() const;
  void require_part() const;
  void require_no_arguments() const;
  /// The value of the only argument, which has no name and is of that kind; nothing if there is no argument.
  std::optional<std::int64_t> sole_argument(sys::Type::Kind kind, std::string_view what) const;

  /// Each direction of the target's port, or of all the ports of a part.
  std::vector<prog::Gate> gates() const;
  std::vector<sys::MessageId> messages_at(const prog::Gate& gate) const;
  /// The message's field that the argument names, if it has one and the argument is not for another message.
  sys::FieldId field_of(const sys::FaultArgument& argument, sys::MessageId message) const;
  /// Refuses an argument that names no field of a message at the target.
  void require_field(const sys::FaultArgument& argument) const;

  Fragment& add(const prog::Gate& gate, const std::string& key = {});
  Fragment& add_at_part() { return add({fault.part}); }
  /// Injecting it ends the faults of that verb at its target, and inside it.
  void end(std::string verb) { ends.push_back(std::move(verb)); }

  const sys::System& system;
  prog::Types& types;
  const sys::Fault& fault;

  std::deque<Fragment> fragments;
  std::vector<std::string> ends;
  prog::Block at_once; ///< Done each time that it is injected, before it ends others.

private:
  std::string name_;
};

/// Its name is its verb.
class FaultInjector : public Extension {
public:
  static constexpr std::string_view kind = "fault";

  /// How it is written, for messages: "delay part.port 5ms".
  virtual std::string_view form() const = 0;
  virtual void inject(Injection& injection) const = 0;
};

} // namespace archec

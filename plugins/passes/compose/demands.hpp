// The requirements, as far as they can be read before there is a system.
#pragma once

#include "model/model.hpp"
#include "system/system.hpp"

namespace archec::compose {

struct Demand {
  std::string id;
  const model::Requirement* written = nullptr;
  std::vector<sys::MessageId> messages; ///< In the order in which it names them.
  std::vector<std::string> roles;       ///< The parts that it names. Whatever meets it gets the name.
  std::set<std::string> definitions;    ///< Those that it uses.
  bool reads_a_state = false;           ///< Of "the system".

  bool is_atomic() const { return written->children.empty(); }
  /// Otherwise it is prose, or says nothing that a component could bear on.
  bool is_formal() const { return !messages.empty() || !roles.empty() || reads_a_state; }
};

/// In the order of `library.requirements`.
std::vector<Demand> demands_of(const model::Model& model, const sys::System& library);

/// The atomic and formal ones. Each comes after those that it is derived from, and if it can, after one that shares a
/// message with it. One that names two parts that no other brings is left out.
std::vector<const Demand*> in_order(std::span<const Demand> demands, const sys::System& library);

} // namespace archec::compose

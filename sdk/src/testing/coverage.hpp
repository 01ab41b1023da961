// What the cases reached. A component's elements count once, whichever of its parts reached them.
#pragma once

#include "base/findings.hpp"
#include "engine/engine.hpp"
#include "extension/workspace.hpp"

namespace archec::test {

/// How often each piece of the Program was reached, in one run or in all.
struct Hits {
  std::map<const prog::Procedure*, std::uint64_t> calls;
  std::map<std::pair<std::uint32_t, sys::MessageId>, std::uint64_t> messages; ///< On each channel.
  std::map<std::string, std::uint64_t> cases; ///< That ran, by the requirement that they verify.

  void add(const Hits& more);
};

Hits hits_of(const engine::Engine& engine);

struct Item {
  std::string name;
  Location where;
  std::uint64_t hits = 0;
  std::string element; ///< What it is in any system, whatever the parts are called.
};

/// The elements of one kind.
struct Measure {
  std::string of;
  std::vector<Item> items;

  Coverage summary() const;
};

/// A component that has one part goes by that part's name.
std::string owner_of(const sys::System& system, const std::string& component);
inline std::string item_name(const std::string& owner, const sys::State& state) { return owner + "." + state.path; }
inline std::string item_name(const std::string& owner, const prog::Transition& transition) {
  return owner + ": " + transition.name;
}

/// Of states, transitions, messages, functions and requirements.
std::vector<Measure> measure(const prog::Program& program, const Hits& hits);

// In coverage_files.cpp
std::string coverage_file(std::span<const Measure> measures, Workspace& workspace);
std::string lcov_file(std::span<const Measure> measures, const Workspace& workspace);

} // namespace archec::test

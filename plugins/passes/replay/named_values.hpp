// Values that a log gives by name, read as the model's types.
#pragma once

#include "judge/members_shown.hpp"
#include "log/tokens.hpp"
#include "system/system.hpp"

namespace archec::replay {

/// Holds one value with its lists and texts. It keeps its storage from one value to the next.
class ValueStore {
public:
  /// Reads the value that `tokens` starts with, and takes it off them. If it is not of the type, it is unknown and
  /// `problem` says why. `shown` is told which members its structs have.
  Value read(const sys::System& system, sys::TypeId type, std::span<const log::Token>& tokens, std::string& problem,
             judge::MembersShown* shown = nullptr);

private:
  struct Reading {
    const sys::System& system;
    std::span<const log::Token>& tokens;
    std::string& problem;
    judge::MembersShown* shown;
  };

  Value value(Reading& from, sys::TypeId id);
  Value scalar(const sys::Type& type, const log::Token& token);
  Value list(Reading& from, const sys::Type& type, const log::Token& first);
  Value record(Reading& from, const sys::Type& type);
  std::vector<Value>& new_list();

  std::deque<std::vector<Value>> lists_;
  std::size_t lists_used_ = 0;
  std::deque<std::string> texts_;
  std::size_t texts_used_ = 0;
};

} // namespace archec::replay

// Payloads in CDR, the encoding of ROS 2.
#pragma once

#include "log/arena.hpp"
#include "log/event.hpp"
#include "ros/schema.hpp"

namespace archec::ros {

/// What is wanted of a field: nothing, its value, or its key and its value.
enum class Use : std::uint8_t { None, Value, Named };

/// How to read the payloads of one type, worked out once.
class CdrPlan {
public:
  /// It has the field's kind at hand, since most fields are one number and need no more.
  struct Step {
    const Field* field = nullptr;
    Kind number = Kind::Record; ///< Or this, if it is not one number.
    Use use = Use::None;
  };

  CdrPlan() = default;
  /// `uses` has an entry for each field of `type`, which must outlive the plan.
  CdrPlan(const Type& type, std::span<const Use> uses);

  /// Adds tokens, whose keys point into the type and whose texts into `arena`. Throws Unreadable, perhaps after some.
  void read(std::span<const std::uint8_t> payload, std::vector<log::Token>& tokens, log::Arena& arena) const;

private:
  std::vector<Step> steps_;
  /// For CDR before XCDR2, where a record is no more than its fields: an unwanted one has steps for those.
  std::vector<Step> flat_steps_;
};

} // namespace archec::ros

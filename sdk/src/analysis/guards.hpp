#pragma once

#include "analysis/condition.hpp"
#include "analysis/domain.hpp"
#include "eval/evaluator.hpp"

#include <unordered_map>

namespace archec::sys {

/// Reads the guards of one component as Conditions, in which equal expressions are the same subject.
class GuardReader {
public:
  enum class Reading : std::uint8_t {
    /// To show that a guard never holds: a parameter may have any value, and each call of a function another result.
    Cautious,
    /// To compare two guards: parameters have their values, and an enum variable has one of its labels.
    AsMeant,
  };

  GuardReader(const System& system, const Component& component, const StateTree& tree, Reading reading)
      : system_(system), component_(component), tree_(tree), reading_(reading), evaluator_(system) {}

  /// That the transition's source is active, and its guard has this truth. No guard is true, and so is `else`.
  Condition read(const Transition& transition, bool truth);

private:
  Condition condition(const Expr& expr, bool truth);
  Condition comparison(const Expr& expr, bool truth);
  Condition against_number(const Expr& subject, Comparison::Relation relation, Number number, bool truth);
  Condition against_each_other(const Expr& left, Comparison::Relation relation, const Expr& right, bool truth);
  std::optional<Condition> as_a_whole(const Expr& expr, bool truth);
  Condition constrain(const std::string& subject, const Domain& domain, const ValueSet& values, bool truth);

  std::optional<Number> constant(const Expr& expr);
  bool is_unsteady(const Expr& expr) const;
  Domain domain_of(const Expr& expr);
  std::string spelling(const Expr& expr);
  std::string spelling(const Value& value);

  const System& system_;
  const Component& component_;
  const StateTree& tree_;
  Reading reading_;
  eval::Evaluator evaluator_;
  std::unordered_map<std::string, std::uint32_t> subjects_;
  std::unordered_map<std::string, std::size_t> lists_;        ///< The number of each, by its items.
  std::unordered_map<const Value*, std::size_t> known_lists_; ///< The same by where they are kept.
  std::map<TypeId, Range> label_ranges_;
  MessageId message_; ///< Whose fields the guard being read sees.
};

} // namespace archec::sys

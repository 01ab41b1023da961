#include "text/spelling.hpp"

#include "base/scanning.hpp"
#include "codegen/names.hpp"

#include <fmt/core.h>

namespace archec::sysml {
namespace {

bool is_keyword(std::string_view name) {
  static const codegen::Words keywords = codegen::words_in(
      "about abstract accept action actor after alias all allocate allocation analysis and as assert assign assume at "
      "attribute bind binding by calc case comment concern connect connection constant constraint crosses decide def "
      "default defined dependency derived do doc else end entry enum event exhibit exit expose false filter first flow "
      "for fork frame from hastype if implies import in include individual inout interface istype item join language "
      "library locale loop merge message meta metadata new nonunique not null objective occurrence of or ordered out "
      "package parallel part perform port private protected public redefines ref references render rendering rep "
      "require requirement return satisfy send snapshot specializes stakeholder standard state subject subsets "
      "succession terminate then timeslice to transition true until use variant variation verification verify via view "
      "viewpoint when while xor");
  return keywords.contains(name);
}

bool is_word(std::string_view name) {
  const auto fits = [](char c) { return is_digit(c) || is_letter_or_underscore(c); };
  return !name.empty() && !is_digit(name[0]) && std::ranges::all_of(name, fits);
}

std::string between(char quote, std::string_view text) {
  constexpr std::string_view controls = "\b\t\n\f\r";
  constexpr std::string_view letters = "btnfr";
  std::string spelt(1, quote);
  for (const char c : text) {
    const std::size_t control = controls.find(c);
    if (control != std::string_view::npos || c == quote || c == '\\') spelt += '\\';
    spelt += control != std::string_view::npos ? letters[control] : c;
  }
  return spelt + quote;
}

} // namespace

std::string spell_name(std::string_view name) {
  return is_word(name) && !is_keyword(name) ? std::string(name) : between('\'', name);
}

std::string spell_string(std::string_view text) { return between('"', text); }

std::optional<std::string> spell_number(const Value& number) {
  if (number.is_real()) {
    const std::string digits = fmt::format("{}", number.as_real());
    if (!is_digit(digits[0])) return std::nullopt;
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
  }
  if (number.as_integer() < 0 || number.as_integer() > std::numeric_limits<std::int32_t>::max()) return std::nullopt;
  return std::to_string(number.as_integer());
}

std::string pascal_case(std::string_view name) {
  std::string joined;
  bool starts_word = true;
  for (const char c : codegen::snake_case(name)) {
    if (c != '_') joined += starts_word ? static_cast<char>(std::toupper(c)) : c;
    starts_word = c == '_';
  }
  return joined;
}

std::string camel_case(std::string_view name) {
  std::string joined = pascal_case(name);
  joined[0] = static_cast<char>(std::tolower(joined[0]));
  return joined;
}

bool is_inherited(std::string_view name) {
  static const codegen::Words names = codegen::words_in(
      "Archec aState accNum acceptSubactions acceptable accepted acceptedMessage acceptedTransfer accepter actors "
      "allSubstatePerformances allSubtransitionPerformances annotatedElement assignments assumptions boundingShapes "
      "checkedConstraints concerns constraints controls decisionTransitions decisions deferrable differencesOf "
      "dispatchScope doAction done effect enactedPerformances enclosedPerformances endShot entryAction "
      "envelopingShapes exclusiveStates exhibitedStates exitAction forLoops forks guard ifSubactions "
      "immediatePredecessors immediateSuccessors incomingTransferSort incomingTransfers incomingTransfersToSelf "
      "incomingTransitionTrigger innerSpaceDimension innerSpaceOccurrences interfacingPorts intersectionsOf "
      "involvedObjects involvingPerformances isClosed isDispatch isRunToCompletion isSolid isTriggerDuring joins "
      "justOutsideOfOccurrences localClock loopBack loops matingOccurrences merges middle middleTimeSlice nonDoMiddle "
      "outerSpaceDimension outgoingHBLink outgoingTransfers outgoingTransfersFromSelf outsideOfOccurrences "
      "ownedActions ownedPerformances ownedPorts ownedStates participant payload performedActions performers portionOf "
      "portionOfLife portions predecessors receiver requirementVerifications result runToCompletionScope "
      "sameLifeOccurrences self sendSubactions sender sentMessage shape snapshotOf snapshots spaceBoundary "
      "spaceBoundaryOf spaceEnclosedOccurrences spaceInterior spaceInteriorOf spaceShotOf spaceShots spaceSliceOf "
      "spaceSlices spaceTimeCoincidentOccurrences spaceTimeEnclosedOccurrences spaceTimeEnclosedPoints stakeholders "
      "start startShot stateSequencing stateTransitions structuredSpaceBoundary subVerificationCases subactions "
      "subcalculations subcases subitems subj subobjects suboccurrences subparts subperformances subports "
      "subrequirements substates successors superoccurrence surroundedByOccurrences terminateSubactions that this "
      "thisPerformance timeCoincidentOccurrences timeEnclosedOccurrences timeSliceOf timeSlices transitions trigger "
      "unionsOf untilDecision untilTest verdict voids whileDecision whileLoops withoutOccurrences");
  return names.contains(name);
}

} // namespace archec::sysml

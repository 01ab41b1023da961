// The kinds of question, a file each.
#pragma once

#include "questions/question.hpp"

namespace archec::verify {

/// `check` is the position among the system's of the one that has the property.
std::unique_ptr<Question> linear_question(const sys::System& system, std::size_t check, const sys::Property& property);
std::unique_ptr<Question> branching_question(const sys::System& system, const sys::Property& property);
std::unique_ptr<Question> range_question(const prog::Program& program, sys::MessageId message, sys::FieldId field);
/// Whether a state can be reached after which time can never pass.
std::unique_ptr<Question> timelock_question();

Questions deadlock_questions(const Stage& stage);
Questions stuck_questions(const Stage& stage);
Questions livelock_questions(const Stage& stage);
Questions error_questions(const Stage& stage);
Questions overflow_questions(const Stage& stage);

/// The bounds of its operators, and the times that it compares with.
std::set<Nanoseconds> durations_in(const sys::System& system, const sys::Property& property);
Demands demands_of(const Flows& flows, const sys::Property& property, bool with_every_step);
/// What leaves any formula open; empty if nothing does.
std::string doubt_about_formula(const sys::Property& property, Signs signs);

} // namespace archec::verify

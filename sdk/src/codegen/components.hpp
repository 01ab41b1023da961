// What each of a component's procedures is to the code around it.
#pragma once

#include "codegen/procedures.hpp"

namespace archec::codegen {

/// Its start, its reactions, its timers' expiries and its attempts at spontaneous transitions.
std::set<prog::ProcedureId> steps_of(const prog::Component& component);
/// Needs its steps and all of the model's functions. Gives the outer ones: those that nothing in the model calls.
std::set<prog::ProcedureId> need_all(Procedures& procedures, const prog::Component& component);

/// What a procedure does with its component, itself or by those that it calls. To send, to choose, to ask for room and
/// to call the user all count as reading. What enters, exits or fires always counts as writing.
enum class Access : std::uint8_t { None, Reads, Writes };
/// For each of its procedures; None for one that is not needed.
std::vector<Access> survey_access(Procedures& procedures, const prog::Component& component);

/// What its type for a sending port must hold: all that the port lists, or else all that is sent there. Nothing if the
/// component sends nothing there.
std::vector<sys::MessageId> sendable_at(const prog::Program& program, const prog::Component& component,
                                        sys::PortId port);
/// ", with limit = 900 and index = 1"; empty if it has none.
std::string parameters_text(const prog::Program& program, const prog::Component& component);

/// For an input with `stale-after`.
prog::TimerId stale_timer_of(const prog::Component& component, const sys::Port& port);

} // namespace archec::codegen

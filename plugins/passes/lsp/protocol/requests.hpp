// The features' questions and answers, as the protocol writes them.
#pragma once

#include "features/problems.hpp"
#include "project/project.hpp"
#include "protocol/messages.hpp"

namespace archec::lsp {

/// What the editor has said that it can show.
struct Abilities {
  bool markdown = false;
  bool nested_outline = false;
  bool versioned_edits = false;
};

/// Nothing if there is no such method. Throws Refusal, or Json::exception if the parameters are not the method's.
std::optional<Json> answer(const Call& request, Project& project, const Abilities& abilities);
/// The capabilities that stand for those methods.
Json offered_requests();

Span span_in(const Json& range);
void to_json(Json& json, const Problem& problem);

} // namespace archec::lsp

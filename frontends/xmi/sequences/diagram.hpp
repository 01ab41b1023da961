// A sequence diagram, seen from each of its lifelines.
#pragma once

#include "translation.hpp"

namespace archec::xmi {

using Lines = std::vector<model::Interaction>;

/// An interaction that is being read: the diagram itself, or one that it uses.
class Scene {
public:
  explicit Scene(const Element& interaction);
  Scene(const Element& use, const Scene& outer);

  /// The far end of a message, followed through gates.
  struct Counterpart {
    const Element* lifeline = nullptr; ///< Of the outermost diagram. Null for the world outside it.
    const Element* message = nullptr;  ///< As the sender's side has it.
  };

  const Element& interaction() const { return interaction_; }
  bool lies_in(const Element& interaction) const;
  /// The lifeline of the outermost diagram that this one stands for; or null.
  const Element* outermost(const Element* lifeline) const;
  /// The message that starts or ends there; or null.
  const Element* message_at(const Element* end) const;
  Counterpart beyond(Translation& t, const Element& message, bool sends) const;

private:
  const Element& interaction_;
  const Element* use_ = nullptr;
  const Scene* outer_ = nullptr;
  std::map<const Element*, const Element*> messages_; ///< By end.
};

std::string name_of_lifeline(const Element& lifeline);
Name message_for(Translation& t, const Element& message);

/// What one lifeline exchanges with another, or with the world outside.
struct Channel {
  const Element* peer = nullptr;
  bool sends = false;
  model::Port port;
};

struct Lifeline {
  const Element* element = nullptr;
  Name part;
  std::vector<Channel> channels;
  Names ports;
};

// fragments.cpp
/// What `lifeline` does in the diagram. It gets the ports that this needs.
Lines protocol_of(Translation& t, const Scene& scene, Lifeline& lifeline, const std::vector<Lifeline>& all);

} // namespace archec::xmi

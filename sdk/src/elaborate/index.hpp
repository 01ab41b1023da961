// For an editor: what a model declares, and which declaration each name that elaboration has resolved means.
#pragma once

#include "model/model.hpp"

#include <unordered_map>
#include <unordered_set>

namespace archec::sys {
struct System;
}

namespace archec::elaborate {

struct Declaration {
  // clang-format off
  enum class Kind : std::uint8_t {
    Constant, Enum, Alias, Struct, Label, Member, Message, Field, Function, Definition,
    Interface, PortType, Component, System, Parameter, Variable, Local, Port, Event, Task, State, Region, Part,
    Action,    ///< A protocol's `internal`.
    Extension, ///< An `extend message`, or a field in it. Its name is a use of the message's or the field's.
    Prefix,    ///< After an import's `as`.
    Bus, Binary, Thread,
    Requirement, Chain, FailureMode, Plan, Case,
  };
  // clang-format on

  Kind kind = Kind::Constant;
  std::string name;
  Location where;
  std::string_view doc;
  const Declaration* owner = nullptr;
  std::vector<const Declaration*> members;
  std::string type;  ///< Of a constant or a local, which a System does not keep.
  std::string value; ///< Of a constant.
  std::size_t number = 0;
};

struct PlaceHash {
  std::size_t operator()(const Location& place) const { return place.line() * 1021 + place.column(); }
};

/// A name that was resolved. The place may hold a whole path, which then ends with the name, or else starts with it.
struct Use {
  Location written;
  Location declared;
  std::string_view prefix; ///< Of the declaration's file, and so of what may stand before the name.
  bool starts_path = false;

  bool operator==(const Use&) const = default;
  struct Hash {
    std::size_t operator()(const Use& use) const { return PlaceHash()(use.written); }
  };
};

/// A name that could stand where one is sought.
struct Offer {
  std::string what; ///< As messages call it: "state".
  std::string name;
  Location declared;  ///< No place, if it is not known.
  std::string before; ///< What was written before the sought name, as a part of it: "Active." or "REQ-".
};

/// It points into the Workspace that has filled it.
class Index {
public:
  /// Elaboration lists what could stand in place of a name that ends with `sought`, unless that is empty.
  explicit Index(std::string sought = {}) : sought_(std::move(sought)) {}

  /// Owners come before their members.
  const std::deque<Declaration>& declarations() const { return declarations_; }
  /// Several, where a frontend makes more than one thing of a name, or knows no exact places.
  std::vector<const Declaration*> declared_at(Location where) const;
  const std::unordered_set<Use, Use::Hash>& uses() const { return uses_; }
  /// Pairs that are one thing because they have one name: a member and what replaces it, or merged states.
  const std::vector<std::pair<Location, Location>>& joins() const { return joins_; }
  /// The `as` that ends each prefix, such as "body.".
  const std::map<std::string, Location, std::less<>>& prefixes() const { return prefixes_; }
  /// The places of names that need no declaration, such as media.
  const std::vector<Location>& free_words() const { return free_words_; }
  /// After errors these may lack anything, and hold ids that are none.
  const std::vector<const sys::System*>& systems() const { return systems_; }

  const std::vector<Offer>& offers() const { return offers_; }
  /// Of the fault among whose arguments the sought name stands; empty if it stands elsewhere.
  const std::string& sought_verb() const { return sought_verb_; }

  // For elaboration.

  /// All but the locals. In declarations.cpp.
  void declare_all(const model::Model& model);
  Declaration& declare(Declaration::Kind kind, const model::Name& name, std::string_view doc = {},
                       Declaration* owner = nullptr);
  /// The one that is there already, if one is.
  Declaration& declare_once(Declaration::Kind kind, const model::Name& name);
  void declare_prefix(const std::string& outer, const model::Name& name);
  void add_free_word(Location where) { free_words_.push_back(where); }
  void add(Use use);
  void add(const sys::System& system) { systems_.push_back(&system); }
  void join(Location one, Location other);
  /// No place, if the declaration at `owner` has no such member.
  Location member_of(Location owner, std::string_view name) const;

  bool seeks(std::string_view name) const { return !sought_.empty() && name.ends_with(sought_); }
  void offer(std::string_view written, Offer offer);
  void offer_for_verb(const std::string& verb) { sought_verb_ = verb; }
  /// Those offered so far are all that fit, so the wider choice that follows is left out.
  void close_offers() { offers_are_closed_ = !offers_.empty(); }

private:
  std::deque<Declaration> declarations_;
  std::unordered_multimap<Location, Declaration*, PlaceHash> by_place_;
  std::unordered_set<Use, Use::Hash> uses_;
  std::vector<std::pair<Location, Location>> joins_;
  std::map<std::string, Location, std::less<>> prefixes_;
  std::vector<Location> free_words_;
  std::vector<const sys::System*> systems_;

  std::string sought_;
  std::string sought_verb_;
  std::vector<Offer> offers_;
  /// Loops and variants come to the sought name many times.
  std::set<std::pair<std::string, std::size_t>> offered_;
  bool offers_are_closed_ = false;
};

} // namespace archec::elaborate

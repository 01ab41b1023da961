// How elaboration tells an editor's Index what it finds. With no Index, each of these is one test of a pointer.
#pragma once

#include "model/expr.hpp"
#include "system/system.hpp"

#include <map>
#include <utility>

namespace archec::elaborate {

class Index;

class Notes {
public:
  explicit Notes(Index* index = nullptr) : index_(index) {}
  explicit operator bool() const { return index_ != nullptr; }

  /// The name that ends at `written` means what is declared there, in a file with that prefix.
  void use(Location written, Location declared, std::string_view prefix = {}) const {
    if (index_ != nullptr) add_use(written, declared, prefix, false);
  }
  /// The same for the name that starts there.
  void use_first(Location written, Location declared) const {
    if (index_ != nullptr) add_use(written, declared, {}, true);
  }
  template <class Entry>
  void use_symbol(Location written, const Entry& entry) const {
    if (index_ != nullptr) add_use(written, entry.where, entry.unit->prefix, false);
  }
  /// Each step of a part's path.
  void use_part(const sys::System& system, const model::Expr& written, sys::PartId part) const {
    if (index_ != nullptr) add_part_uses(system, written, part);
  }
  /// A label or a member of the type.
  void use_in_type(const sys::System& system, sys::TypeId type, const model::Name& name) const {
    if (index_ != nullptr) use(name.where, declared_in(system, type, name.text));
  }
  void join(Location one, Location other) const {
    if (index_ != nullptr) add_join(one, other);
  }
  void local(const model::Name& name, const sys::Type& type) const {
    if (index_ != nullptr) add_local(name, type);
  }
  void constant(const model::Name& name, const sys::Type& type, const Value& value) const {
    if (index_ != nullptr) add_constant(name, type, value);
  }
  /// The type's labels are those of the field at that place.
  void labels(sys::TypeId type, Location field) {
    if (index_ != nullptr) labelled_[type] = field;
  }

  // These give no place without an Index.
  Location member_of(Location owner, std::string_view name) const;
  Location declared_in(const sys::System& system, sys::TypeId type, std::string_view name) const;
  Location variable_of(const model::Expr& quantifier) const;

  /// Whether an editor asks what could stand in place of this name. Only then may anything be offered.
  bool seeks(std::string_view name) const { return index_ != nullptr && is_sought(name); }
  void offer(std::string_view written, std::string_view what, std::string name, Location declared = {}) const;
  /// Elements with a name and a place.
  void offer_all(std::string_view written, std::string_view what, const auto& elements) const {
    if (!seeks(written)) return;
    for (const auto& element : elements) offer(written, what, element.name, element.where);
  }
  /// The parts directly inside `whole`, or with none at the top of the system.
  void offer_parts(std::string_view written, const sys::System& system, sys::PartId whole = {}) const;
  /// The messages that the port lists for that direction.
  void offer_messages(std::string_view written, const sys::System& system, const sys::Port& port, bool sends) const;
  /// Says that the offers are for an argument of a fault with this verb.
  void offer_for_verb(const std::string& verb) const;
  /// Leaves out the wider choice that an unknown name leads to, if anything has been offered for it.
  void close_offers(std::string_view written) const;

  /// While it lives, nothing is noted: for a name that is only tried, or was never written.
  class Pause {
  public:
    explicit Pause(Notes& notes) : notes_(notes), index_(std::exchange(notes.index_, nullptr)) {}
    Pause(const Pause&) = delete;
    Pause& operator=(const Pause&) = delete;
    ~Pause() { notes_.index_ = index_; }

  private:
    Notes& notes_;
    Index* index_;
  };

private:
  void add_use(Location written, Location declared, std::string_view prefix, bool starts_path) const;
  void add_part_uses(const sys::System& system, const model::Expr& written, sys::PartId part) const;
  void add_join(Location one, Location other) const;
  void add_local(const model::Name& name, const sys::Type& type) const;
  void add_constant(const model::Name& name, const sys::Type& type, const Value& value) const;
  bool is_sought(std::string_view name) const;

  Index* index_;
  std::map<sys::TypeId, Location> labelled_;
};

} // namespace archec::elaborate

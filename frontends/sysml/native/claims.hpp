// What a requirement's constraints say, about the parts of a system or about the ports of one component.
#pragma once

#include "native/systems.hpp"

namespace archec::sysml {

/// A part that a contract can be given to.
struct Party {
  const Frame* frame = nullptr;
  Blueprint* blueprint = nullptr;
};

/// Its functions throw Unfit unless they can say all of it, since a part of a requirement could pass where it fails.
class Claims {
public:
  Claims(Translation& t, Data& data, Blueprints& blueprints, const Systems& systems)
      : t_(t), data_(data), blueprints_(blueprints), systems_(systems) {}

  struct Properties {
    std::vector<Expr> formulas;
    const Instance* system = nullptr; ///< Null if they read none.
    bool is_temporal = false;         ///< One is in Arche, and may read any system.
  };
  struct Contract {
    std::vector<model::Clause> clauses;
    Party party;
  };
  /// Thrown by `properties` at what only a contract can speak of.
  struct NeedsContract {};

  /// For a requirement, or an asserted constraint.
  Properties properties(const Frame& requirement);
  Contract contract(const Frame& requirement);

  /// Its constraints and the requirements that it contains or requires; false if it is only words.
  bool has_constraints(const Element& requirement);
  /// A member of a requirement that is one too, applied to the same subject unless it has its own.
  std::vector<const Frame*> nested(const Frame& member);
  /// If nothing binds its subject, it is about every part that the subject can be.
  std::vector<const Frame*> applications(const Frame& requirement);
  bool is_requirement(const Element& member);

private:
  struct Claim {
    std::vector<Expr> assumed;
    std::vector<Expr> required;
    bool is_temporal = false;
  };

  Claim claim_of(const Frame& requirement, Values& values);
  void add_constraint(const Frame& constraint, Values& values, std::vector<Expr>& conditions, Claim& claim);
  static std::vector<Expr> implications(Claim claim);
  std::optional<Expr> read_in_system(const Frame& feature, Location where, Properties& properties);
  std::optional<Expr> read_at_port(const Frame& feature, Location where, Party& party);
  void check_known(const Frame& variable, const Blueprint& owner, const std::string& doubt, Location where);

  Translation& t_;
  Data& data_;
  Blueprints& blueprints_;
  const Systems& systems_;
  const Instance* array_ = nullptr; ///< The one array of parts that a property reads, and the part of it that is meant.
  std::size_t position_ = 0;
  bool reads_a_port_ = false;
  int depth_ = 0;
};

// contracts.cpp
/// An `assume` clause limits a port's inputs in every proof, where SysML's belongs to one requirement. So contracts are
/// given out only when all that is checked is known.
class Contracts {
public:
  Contracts(Translation& t, Blueprints& blueprints, const Systems& systems)
      : t_(t), blueprints_(blueprints), systems_(systems) {}

  void add(Claims::Contract contract, const Name& id) { all_.emplace_back(std::move(contract), id); }
  /// Something is checked in this system that assumes nothing of ports. Null stands for any system.
  void add_check(const Instance* system) { checked_.insert(system); }
  /// Adds the clauses to each component that they are about, with the id as their label.
  void deliver();

private:
  bool can_reach(const Party& from, const Party& to) const;
  bool is_shared(const model::Clause& assumption, const Party& party) const;
  void give(const Claims::Contract& contract, const Name& id);

  Translation& t_;
  Blueprints& blueprints_;
  const Systems& systems_;
  std::vector<std::pair<Claims::Contract, Name>> all_;
  std::set<const Instance*> checked_;
};

} // namespace archec::sysml

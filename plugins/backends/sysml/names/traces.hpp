// Arche states a trace at either end, or between them. This finds the place of each in SysML.
#pragma once

#include "names/members.hpp"

namespace archec::sysml {

/// The names along `a.b.c`, through parts, to a part or to one's port or function.
struct MemberPath {
  std::vector<const model::Name*> steps;
  const model::Port* port = nullptr; ///< If it ends at one.
};

/// Nothing if it has an index, or SysML has no such member.
std::optional<MemberPath> follow(const Components& components, const Members& from, const model::Expr& path);

class Traces {
public:
  /// A requirement that is satisfied by a system's part.
  struct ByPart {
    Declared<model::Requirement> requirement;
    Declared<model::Component> system;
    MemberPath path;
  };

  /// Those that stay in a package.
  struct Loose {
    std::vector<ByPart> by_parts;
    std::vector<model::Satisfaction> satisfactions; ///< SysML cannot point to their elements.
    std::vector<model::Verification> verifications; ///< Nor to their tests, which may be several.
  };

  Traces(const Directory& directory, const Components& components);

  /// What is traced from elsewhere to a component, a member, a plan or a case, which is known by its name.
  std::span<const Declared<model::Requirement>> to(const model::Name& element) const;
  const Loose& in(const Package& package) const { return loose_.at(&package); }

private:
  void add(const Package& package, const model::Requirement& requirement);
  void add(const Package& package, const model::Satisfaction& trace);
  void add(const Package& package, const model::Verification& trace);
  std::vector<Declared<model::Component>> systems_with(const std::string& part) const;
  const model::Name* member_named(const Package& package, const model::Expr& element) const;

  const Directory& directory_;
  const Components& components_;
  std::multimap<std::string, const model::Name*> tests_;
  std::map<const model::Name*, std::vector<Declared<model::Requirement>>> traced_;
  std::map<const Package*, Loose> loose_;
};

} // namespace archec::sysml

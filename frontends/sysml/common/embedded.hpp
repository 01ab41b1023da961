// Arche text inside SysML: `language "arche" /* ... */`, and strings. Its errors are reported at their own places.
#pragma once

#include "base/diagnostics.hpp"
#include "model/model.hpp"
#include "syntax/tree.hpp"

namespace archec::sysml {

bool is_arche(const Element& element);

class Embedded {
public:
  explicit Embedded(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  // Each of these adds what a `rep` says to what is there already.
  void declarations(const Element& rep, model::File& file);
  void members(const Element& rep, model::Component& component);
  void members(const Element& rep, model::State& state);
  void actions(const Element& rep, model::Block& block);
  void labels(const Element& rep, std::vector<model::Label>& labels);
  void lines(const Element& rep, model::Case& test);
  /// A formula or an EARS sentence.
  void claim(const Element& rep, model::Requirement& requirement);
  model::Expr formula(const Element& rep);

  /// A string that holds an expression.
  model::Expr expression(const Term& text);
  /// The same, or a range.
  model::Expr setting(const Term& text);

private:
  template <class Read>
  void read(const Element& rep, std::string_view opening, Read read);

  Diagnostics& diagnostics_;
};

} // namespace archec::sysml

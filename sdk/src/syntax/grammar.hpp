// The reader behind expression.hpp: precedence climbing over the table in operators.hpp.
#pragma once

#include "syntax/cursor.hpp"
#include "syntax/operators.hpp"

namespace archec::syntax {

class Grammar {
public:
  /// Everything that walks an expression recurses, so no tree may be higher than this.
  static constexpr int max_height = 1000;

  struct Tree {
    model::Expr expr;
    int height = 1;
    Level level = Level::Atom; ///< No operator tighter than this may follow.
  };

  explicit Grammar(Cursor& in, Words followers = {}, bool timeless = false)
      : in_(in), stops_{.followers = followers}, timeless_(timeless) {}

  /// An expression with no operator looser than `level` outside parentheses.
  Tree expression(Level level);
  Tree range_or_value();
  Tree duration();
  Tree path(std::string_view what);
  Tree postfix();
  void arguments(Tree& call);

private:
  /// What ends an expression early, until the next bracket.
  struct Stops {
    Words followers;
    bool at_and = false;
    bool at_until = false;
  };

  // grammar_operators.cpp
  const Operator* find_infix() const;
  const Operator* find_prefix() const;
  bool starts_operand(const Token& token, model::Op after) const;
  void check_order(const Tree& left, const Operator& next);
  Tree infix(Tree left, const Operator& found, Position start);
  void membership(Tree& tree);
  void scope(Tree& tree);
  Tree operand();
  void quantifier(Tree& tree);
  void within(Tree& tree);
  Tree stopping(Level level, Stops stops);

  // grammar_operands.cpp
  Tree primary();
  Tree word();
  Tree parenthesised();
  Tree array();
  Tree argument();
  Tree selectors(Tree tree, Position start, bool calls);
  void index(Tree& tree);
  void skip_article();
  void add(Tree& parent, Tree child);
  Tree around(model::Op op, Tree first);

  Cursor& in_;
  Stops stops_;
  bool timeless_;
  bool ctl_ = false;
};

} // namespace archec::syntax

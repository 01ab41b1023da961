// The cells of a Net, and the statements that change them.
#pragma once

#include "flat/term.hpp"

namespace archec::flat {

using CellId = std::uint32_t;

struct Owner {
  enum class Kind : std::uint8_t { Part, Queue, Environment, Watch };

  Kind kind = Kind::Environment;
  std::uint32_t index = 0;

  auto operator<=>(const Owner&) const = default;
};

/// A scalar, or a row of them.
struct Cell {
  enum class Role : std::uint8_t {
    Model,   ///< A variable of the model, or a piece of one.
    State,   ///< Which state of a block is active, or where a task or a protocol stands.
    Memory,  ///< What else is kept from move to move.
    Scratch, ///< It is for the move or the watch that assigns it.
    Signal,  ///< It tells the watches, and fairness, what a move has done.
  };

  std::string name; ///< In the model's words, and so neither an identifier nor unique.
  Owner owner;
  Role role = Role::Memory;
  Sort sort = Sort::Bool;
  Range range = between(0, 1);
  std::vector<sys::Label> labels; ///< Names for some of its values.
  std::uint32_t length = 0;       ///< 0 for a scalar.
  std::vector<Value> initial;     ///< One for each scalar.
  Location where;

  bool is_kept() const { return role < Role::Scratch; }
  /// Whether a reader of the model would look for it.
  bool is_declared() const { return role <= Role::State; }
  Term at_first(std::size_t position = 0) const { return constant(initial[position], sort); }
};

/// One scalar of a cell.
struct Place {
  CellId cell = 0;
  std::uint32_t position = 0;

  auto operator<=>(const Place&) const = default;
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  // clang-format off
  /// The comments give each one's operands, and what its `index` counts.
  enum class Kind : std::uint8_t {
    Assign,  ///< value, [position]; a cell. The value lies in the cell's range, though its term may not show it.
    If,      ///< condition; two blocks
    While,   ///< condition; one block. It always ends.
    Choose,  ///< a cell, which gets any value of `among`; `number` counts the Net's choices
    Require, ///< condition. If it is false, the move is not made; nothing that is kept has changed by then.
    Start,   ///< ticks; a timer. One that runs starts again.
    Stop,    ///< a timer
    Push,    ///< a value for each field of the cargo `number`, [gap]; a queue, which has room
    Pop,     ///< a queue. Its oldest message is of the cargo `number`, whose fields get its values.
    Note,    ///< `text`, for a comment.
  };
  // clang-format on

  Kind kind = Kind::Note;
  std::uint32_t index = 0;
  std::uint32_t number = 0;
  std::vector<Term> operands;
  std::vector<Block> blocks;
  std::vector<Range> among;
  std::string text;
  Location where;
};

/// A scalar cell, as a term and as something to assign.
struct Ref : Term {
  CellId cell = 0;

  Statement set(const Term& value) const;
  Statement set(bool value) const { return set(truth(value)); }
};

Statement assign(CellId cell, const Term& value, const Term& position = {});
Statement when(Term condition, Block then, Block otherwise = {});
Statement require(Term condition);
Statement choose(CellId cell, std::uint32_t choice, std::vector<Range> among);
Statement start_timer(std::uint32_t timer, Term delay);
Statement stop_timer(std::uint32_t timer);
Statement note(std::string text, Location where = {});
void append(Block& block, Block more);

/// Calls `visit` for every statement, those inside others too.
template <class Statements, class Visit>
void for_each_statement(Statements& block, const Visit& visit) {
  for (auto& statement : block) {
    visit(statement);
    for (auto& inner : statement.blocks) for_each_statement(inner, visit);
  }
}

bool has(const Block& block, Statement::Kind kind);

} // namespace archec::flat

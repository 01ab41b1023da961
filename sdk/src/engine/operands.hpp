// Compiles the expressions of one procedure.
#pragma once

#include "engine/layout.hpp"

namespace archec::engine {

/// The jumps that wait to be told where they go.
using Jumps = std::vector<std::uint32_t>;

class Operands {
public:
  Operands(Layout& layout, const Instance& instance, sys::PartId part, std::span<const Address> locals)
      : layout_(layout), image_(layout.image()), types_(image_.program.types), instance_(instance), part_(part),
        locals_(locals) {}

  /// Where its words are, once the instructions added here have run.
  Address read(const prog::Expr& expr);
  /// Puts them at `to`, which the expression may read if it is a scalar.
  void read_into(const prog::Expr& expr, Address to);
  void assign(const prog::Expr& target, const prog::Expr& value);
  void assign(const prog::Expr& target, Address value);
  /// Jumps if the condition is `truth`, and otherwise goes on.
  Jumps jump_if(const prog::Expr& condition, bool truth);

  std::uint32_t here() const { return static_cast<std::uint32_t>(image_.code.size()); }
  std::uint32_t add(Instruction instruction);
  void land(const Jumps& jumps);
  void copy(Address to, Address from, std::uint32_t words);
  std::uint32_t site(Site site);
  std::uint32_t words_in(const prog::Expr& expr) const {
    return static_cast<std::uint32_t>(types_.scalars_in(expr.type));
  }

private:
  struct Place {
    Address base = 0;
    std::optional<Address> offset; ///< A word that is added to it while the code runs.
  };

  Place place(const prog::Expr& expr);
  Place element(const prog::Expr& expr);
  Address gather(const prog::Expr& list);
  void calculate(const prog::Expr& expr, Address to);
  void convert(const prog::Expr& expr, Address to);
  void apply(Code code, const prog::Expr& expr, Address to, bool swapped = false);

  Layout& layout_;
  Image& image_;
  const prog::Types& types_;
  const Instance& instance_;
  sys::PartId part_;
  std::span<const Address> locals_;
};

} // namespace archec::engine

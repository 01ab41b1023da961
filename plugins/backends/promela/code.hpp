// A Net's names, terms and statements in Promela.
#pragma once

#include "codegen/names.hpp"
#include "codegen/page.hpp"
#include "flat/export/infix.hpp"

namespace archec::promela {

using flat::Block;
using flat::CellId;
using flat::Net;
using flat::Term;

/// What a replayed trail prints, each before a number.
inline constexpr std::string_view move_mark = "move ";
inline constexpr std::string_view choice_mark = "  choice ";
inline constexpr std::string_view void_mark = "  which is not possible";

class Code final : public flat::Infix {
public:
  /// The Net gets no more cells after this.
  Code(const Net& of, codegen::Page& page);

  /// Each is unique in the whole file.
  std::string add_name(std::string_view words);
  std::string name_of(CellId cell) const override { return cells_[cell]; }
  const std::string& channel(std::uint32_t queue) const { return channels_[queue]; }

  void declare_messages();
  void declare_channel(std::uint32_t index);
  /// With the names of their values.
  void declare(flat::Owner owner);
  /// From here on, the condition goes by that name, unless it is short.
  void define(const std::string& name, const Term& condition);

  /// If a Require fails, the code goes to the label `back`.
  void write(const Block& block, const std::string& back = {});
  /// Gives the cells their initial values again.
  void clear(const std::set<CellId>& cells);
  void comment(std::string_view words, Location where = {});

  codegen::Page& out;

private:
  std::string name_of(CellId cell, const sys::Label& label) const override { return labels_.at({cell, label.name}); }
  std::optional<Text> special(const Term& term) const override;
  Text conditional(const Term& condition, const std::string& then, const std::string& otherwise) const override;

  void name_labels(CellId id);
  std::string fields(std::uint32_t index, std::size_t cargo, std::vector<std::string> given, const char* filler,
                     const std::string& gap) const;
  void write_statements(const Block& block);
  void write(const flat::Statement& statement);
  void write_option(const std::string& guard, const Block& block);
  /// From that one to the last.
  void join_lines(std::size_t first);
  void write_test(const flat::Statement& first);
  void write_choice(const flat::Statement& choice);
  void write_transfer(const flat::Statement& statement);

  codegen::Identifiers names_;
  std::vector<std::string> cells_;
  std::vector<std::string> channels_;
  std::map<std::string, std::string> messages_;
  std::map<std::pair<CellId, std::string>, std::string> labels_;
  std::map<std::pair<std::string, std::int64_t>, std::string> constants_; ///< Labels that several cells share.
  std::set<std::string> declared_;
  std::vector<std::pair<std::string, Term>> macros_;
  std::function<void()> give_up_;
};

} // namespace archec::promela

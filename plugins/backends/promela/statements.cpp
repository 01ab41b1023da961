#include "code.hpp"

#include "flat/export/export.hpp"

#include <fmt/core.h>

namespace archec::promela {

using flat::Cell;
using Kind = flat::Statement::Kind;

void Code::comment(std::string_view words, Location where) {
  constexpr std::size_t width = 110;
  const std::vector<std::string> lines = codegen::wrapped(flat::as_comment(flat::with_source(words, where)), width);
  for (const std::string& line : lines)
    out.add(fmt::format("{} {}{}", &line == lines.data() ? "/*" : "  ", line, &line == &lines.back() ? " */" : ""));
}

void Code::clear(const std::set<CellId>& cells) {
  constexpr std::size_t width = 90;
  std::string line;
  for (const CellId id : cells) {
    const Cell& cell = net.cells[id];
    for (std::uint32_t i = 0; i < cell.initial.size(); ++i) {
      if (line.size() > width) {
        out.add(line);
        line.clear();
      }
      line += fmt::format("{}{}{} = {};", line.empty() ? "" : " ", cells_[id],
                          cell.length > 0 ? fmt::format("[{}]", i) : "", text_for(id, cell.at_first(i)));
    }
  }
  if (!line.empty()) out.add(line);
}

void Code::write(const Block& block, const std::string& back) {
  std::set<CellId> passing = cells_assigned_in(net, block);
  std::erase_if(passing, [&](CellId id) { return net.cells[id].is_kept(); });
  give_up_ = [&] {
    clear(passing);
    out.add(fmt::format(R"(printf("{}\n");)", void_mark));
    out.add("NO_RUN;");
    out.add("goto " + back + ";");
  };
  write_statements(block);
  std::erase_if(passing, [&](CellId id) { return net.cells[id].role == Cell::Role::Signal; });
  clear(passing);
}

void Code::write_statements(const Block& block) {
  for (const flat::Statement& statement : block) write(statement);
}

void Code::write(const flat::Statement& statement) {
  const std::vector<Term>& operands = statement.operands;
  switch (statement.kind) {
  case Kind::Assign:
    return out.add(fmt::format("{}{} = {};", cells_[statement.index],
                               operands.size() > 1 ? "[" + text(operands[1]) + "]" : "",
                               text_for(statement.index, operands[0])));
  case Kind::If: return write_test(statement);
  case Kind::While:
    out.add("do");
    write_option(text(operands[0]), statement.blocks[0]);
    out.add(":: else -> break");
    return out.add("od;");
  case Kind::Choose: return write_choice(statement);
  case Kind::Require:
    if (operands[0].is(false)) return give_up_();
    out.add("if");
    out.add(":: " + text(operands[0]));
    out.add(":: else ->");
    out.indent();
    give_up_();
    out.outdent();
    return out.add("fi;");
  case Kind::Note: return comment(statement.text, statement.where);
  default: return write_transfer(statement);
  }
}

void Code::write_option(const std::string& guard, const Block& block) {
  const bool is_empty = std::ranges::count(block, Kind::Note, &flat::Statement::kind) == std::ssize(block);
  out.add(":: " + guard + (is_empty ? "" : " ->"));
  const std::size_t first = out.size();
  out.indent();
  write_statements(block);
  out.outdent();
  if (!is_empty && out.size() == first + 1 && block[0].kind != Kind::If) join_lines(first - 1);
}

void Code::join_lines(std::size_t first) {
  for (std::size_t line = first + 1; line < out.size(); ++line) {
    if (out[first].ends_with(';')) out[first].pop_back();
    out[first] += " " + out[line].substr(out[line].find_first_not_of(' '));
  }
  out.erase(first + 1, out.size());
}

/// Tests of one value against different constants exclude each other, and so stand side by side.
void Code::write_test(const flat::Statement& first) {
  const auto subject_of = [](const Term& test) {
    return test->is(sys::Op::Equal) && test->operands[1].is_constant() ? test->operands[0] : Term();
  };
  const Term subject = subject_of(first.operands[0]);
  std::vector<Term> tested;
  const std::size_t head = out.size();
  out.add("if");
  const flat::Statement* test = &first;
  for (bool goes_on = true; goes_on;) {
    write_option(text(tested.emplace_back(test->operands[0])), test->blocks[0]);
    const Block& otherwise = test->blocks[1];
    goes_on = subject.exists() && otherwise.size() == 1 && otherwise[0].kind == Kind::If &&
              subject_of(otherwise[0].operands[0]) == subject &&
              std::ranges::find(tested, otherwise[0].operands[0]) == tested.end();
    if (goes_on) test = otherwise.data();
  }
  write_option("else", test->blocks[1]);
  out.add("fi;");
  constexpr std::size_t width = 120;
  if (out.size() == head + 4 && test->blocks[1].empty() && out[head + 1].size() < width) join_lines(head);
}

void Code::write_choice(const flat::Statement& choice) {
  constexpr std::int64_t most_listed = 4;
  const std::string& name = cells_[choice.index];
  const auto value = [&](std::int64_t number) {
    return text_for(choice.index, flat::constant(Value::integer(number), net.cells[choice.index].sort));
  };
  std::string options;
  for (const auto& [low, high] : choice.among) {
    if (high.as_integer() - low.as_integer() >= most_listed)
      options += fmt::format(" :: {0} = {1}; do :: {0} < {2} -> {0}++ :: break od", name, value(low.as_integer()),
                             value(high.as_integer()));
    for (std::int64_t number = low.as_integer();
         high.as_integer() - low.as_integer() < most_listed && number <= high.as_integer(); ++number)
      options += fmt::format(" :: {} = {}", name, value(number));
  }
  out.add("if" + options + " fi;");
  const flat::Choice& which = net.choices[choice.number];
  if (which.site != flat::none || which.link != flat::none)
    out.add(fmt::format(R"(printf("{}{}: %d\n", {});)", choice_mark, choice.number, name));
}

void Code::write_transfer(const flat::Statement& statement) {
  const std::vector<CellId>& cells = net.queues[statement.index].cargoes[statement.number].fields;
  const bool is_push = statement.kind == Kind::Push;
  std::vector<std::string> given;
  given.reserve(cells.size());
  for (const CellId cell : cells)
    given.push_back(is_push ? text_for(cell, statement.operands[given.size()], Bond::Atom) : cells_[cell]);
  const std::string gap =
      is_push && statement.operands.size() > cells.size() ? text(statement.operands.back(), Bond::Atom) : "_";
  out.add(fmt::format("{}{}{};", channels_[statement.index], is_push ? '!' : '?',
                      fields(statement.index, statement.number, std::move(given), is_push ? "0" : "_", gap)));
}

} // namespace archec::promela

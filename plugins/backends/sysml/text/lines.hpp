// Pieces of SysML text, which are built from the inside out.
#pragma once

#include <archec/location.hpp>

#include <functional>
#include <string>
#include <vector>

namespace archec::codegen {
class Page;
}

namespace archec::sysml {

struct Line {
  std::string text;
  Location where; ///< What it stands for in the model, if anything.
};

using Lines = std::vector<Line>;

Lines& operator+=(Lines& lines, Lines more);
Lines operator+(Lines lines, Lines more);
Lines indented(Lines lines);
/// With `words` at the start of the first.
Lines after(const std::string& words, Lines lines);
/// `second` goes on behind the `}` of `first`, if that has a line of its own.
Lines joined(Lines first, Lines second);
/// Actions, joined by `then`.
Lines in_sequence(std::vector<Lines> steps);
/// With an empty line between those that have any.
Lines paragraphs(std::vector<Lines> pieces);
/// The same, but pieces of one line stay together.
Lines listing(std::vector<Lines> pieces);

/// `head { body }`, on one line if that is short and hides nothing.
Lines braces(const std::string& head, Lines body, Location where = {});
/// The same, or `head;` if the body is empty.
Lines element(const std::string& head, Lines body = {}, Location where = {});

/// `keyword /* text */`; nothing if there is no text.
Lines comment(const std::string& keyword, const std::string& text);
/// `language "arche" /* text */`
Lines in_arche(const std::string& text, Location where);
/// The same for the lines that `write` adds; nothing if it adds none.
Lines in_arche(const std::function<void(codegen::Page&)>& write);

} // namespace archec::sysml

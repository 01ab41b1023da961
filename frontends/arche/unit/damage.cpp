// No damage to a model crashes or hangs its elaboration. ARCHEC_DAMAGE_ROUNDS sets how many are tried on each.
#include "elaborated.hpp"

#include "base/whole_file.hpp"

#include <cstdlib>
#include <random>
#include <sstream>

namespace archec::arche {
namespace {

/// The model of every form, without the lines that need its imports.
std::string every_form() {
  std::istringstream lines(read_file("frontends/arche/tests/every_form.arche"));
  std::string text = "message Ignition { Terminal15: u1; Gear: u3 }\n"
                     "message ESP_21 { CHECKSUM: u8; COUNTER: u4; Speed: u16 scale 0.01 }\n"
                     "define ignition = Ignition.Terminal15\n";
  for (std::string line; std::getline(lines, line);)
    if (std::ranges::none_of(std::array{"import ", "body.", "trailer.", "rear.", ": Lamp"},
                             [&](const char* word) { return line.find(word) != std::string::npos; }))
      text += line + "\n";
  return text;
}

class Damage {
public:
  explicit Damage(std::string text) : text_(std::move(text)) {
    const syntax::Lexer lexer(text_, false);
    for (Token token = lexer.scan({}); token.kind != Token::Kind::End; token = lexer.scan(token.end))
      tokens_.push_back(token);
  }

  /// The text with a few tokens deleted, swapped with the next, or replaced.
  std::string done(unsigned seed) {
    random_.seed(seed);
    std::map<std::size_t, std::string_view, std::greater<>> changes;
    for (std::size_t count = 1 + below(seed % 2 == 0 ? 3 : 30); count > 0; --count) {
      const std::size_t at = below(tokens_.size() - 1);
      const std::size_t how = below(10);
      changes[at] = how == 0 ? "" : how == 1 ? tokens_[at + 1].text : like(tokens_[at]);
      if (how == 1) changes[at + 1] = tokens_[at].text;
    }
    std::string damaged = text_;
    for (const auto& [at, text] : changes) damaged.replace(tokens_[at].start.offset, tokens_[at].text.size(), text);
    return damaged;
  }

private:
  std::size_t below(std::size_t limit) { return random_() % limit; }

  /// Mostly a token of the same kind, so that the text still parses and the damage reaches the elaborator.
  std::string_view like(const Token& token) {
    constexpr std::array odd{"0",
                             "-1",
                             "0xFFFFFFFFFFFFFFFF",
                             "9223372036854775807",
                             "1e308",
                             "(0.0 / 0.0)",
                             "1ms",
                             "[1, 2]",
                             "\"text\"",
                             "True",
                             "index",
                             "msg"};
    if (token.kind != Token::Kind::Symbol && below(4) == 0) return odd.at(below(odd.size()));
    for (;;)
      if (const Token& other = tokens_[below(tokens_.size())]; other.kind == token.kind) return other.text;
  }

  std::string text_;
  std::vector<Token> tokens_;
  std::mt19937 random_;
};

bool has_invalid(const sys::Expr& expr) {
  return contains(expr, [](const sys::Expr& inner) { return inner.type == sys::types::invalid; });
}

/// Whether a mistake got into the System's actions or requirements.
bool is_ill_formed(const sys::System& system) {
  bool found = false;
  for (const sys::Component& component : system.components) {
    for_each_action(component, [&](const sys::Action& action) {
      found = found || std::ranges::any_of(action.operands, has_invalid);
    });
    for (const sys::Transition& transition : component.machine.transitions) found = found || !transition.source;
  }
  for (const sys::Check& check : system.checks)
    for (const sys::Property& property : check.properties)
      found = found || contains(property.claim, [](const sys::Formula& node) {
                return node.kind == sys::Formula::Kind::Atom && has_invalid(node.expr);
              });
  return found;
}

TEST_CASE("a damaged model gives errors with places, or a sound System") {
  const char* asked = std::getenv("ARCHEC_DAMAGE_ROUNDS");
  const unsigned long rounds = asked != nullptr ? std::stoul(asked) : 30;
  std::vector<std::string> models{every_form()};
  REQUIRE(Elaborated(models[0]).said() == "");
  for (const char* name : {"names", "types", "messages", "actions", "structure", "requirements", "one_error_each"})
    models.push_back(read_file(std::string("frontends/arche/tests/") + name + ".arche"));
  for (const std::string& text : models) {
    Damage damage(text);
    for (unsigned seed = 0; seed < rounds; ++seed) {
      const std::string damaged = damage.done(seed);
      const Elaborated model(damaged);
      const auto has_place = [](const Diagnostic& found) { return found.where().line() > 0; };
      if (!std::ranges::all_of(model.diagnostics.all(), has_place)) FAIL(damaged << model.said());
      if (model.diagnostics.errors() == 0 && is_ill_formed(*model.system)) FAIL(damaged);
    }
  }
}

} // namespace
} // namespace archec::arche

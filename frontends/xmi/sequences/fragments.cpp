// A diagram's fragments, as the lines of one lifeline's protocol.
#include "code/code.hpp"
#include "sequences/diagram.hpp"

#include "base/text.hpp"

namespace archec::xmi {
namespace {

using Kind = model::Interaction::Kind;

/// Longer counted loops are not written out.
constexpr std::int64_t most_passes = 32;

std::size_t size_of(const Lines& lines) {
  std::size_t size = lines.size();
  for (const model::Interaction& line : lines)
    for (const Lines& branch : line.branches) size += size_of(branch);
  return size;
}

/// Nothing, if the lifeline does nothing in any branch.
Lines grouped(Kind kind, Location where, std::vector<Lines> branches) {
  if (std::ranges::all_of(branches, &Lines::empty)) return {};
  if (kind == Kind::Par) std::erase_if(branches, std::mem_fn(&Lines::empty));
  if ((kind == Kind::Par || kind == Kind::Alt) && branches.size() == 1) return std::move(branches.front());
  return {{.kind = kind, .where = where, .branches = std::move(branches)}};
}

bool is_same_step(const model::Interaction& a, const model::Interaction& b) {
  return a.branches.empty() && a.kind == b.kind && a.name.text == b.name.text;
}

/// Takes the lines that all of them start with.
Lines take_common_start(std::vector<Lines>& branches) {
  Lines common = branches.front();
  for (const Lines& branch : branches)
    common.erase(std::ranges::mismatch(common, branch, is_same_step).in1, common.end());
  for (Lines& branch : branches) branch.erase(branch.begin(), branch.begin() + std::ssize(common));
  return common;
}

/// A protocol chooses where its `alt` stands, and a lifeline only where the branches come to differ.
Lines one_of(Translation& t, const Element& fragment, std::vector<Lines> branches) {
  const Nested nested(t, fragment);
  std::vector<std::vector<Lines>> by_start;
  for (Lines& branch : branches) {
    const auto alike = std::ranges::find_if(by_start, [&](const std::vector<Lines>& group) {
      return !branch.empty() && !group[0].empty() && is_same_step(group[0][0], branch[0]);
    });
    (alike != by_start.end() ? *alike : by_start.emplace_back()).push_back(std::move(branch));
  }
  std::vector<Lines> distinct;
  for (std::vector<Lines>& group : by_start) {
    Lines& lines = distinct.emplace_back(group.size() == 1 ? group[0] : take_common_start(group));
    if (group.size() > 1) append(lines, one_of(t, fragment, std::move(group)));
  }
  return grouped(Kind::Alt, fragment.where, std::move(distinct));
}

bool is_break(const Element* fragment) { return fragment->value("interactionOperator") == "break"; }

class Projection {
public:
  Projection(Translation& t, const Scene& scene, Lifeline& lifeline, const std::vector<Lifeline>& all)
      : t_(t), scene_(scene), lifeline_(lifeline), all_(all) {}

  Lines lines_of(std::span<const Element* const> fragments) {
    Lines lines;
    for (const Element* const& fragment : fragments) {
      const Nested nested(t_, *fragment);
      if (is_break(fragment)) { // It runs in place of all that follows.
        const Lines rest = lines_of(fragments.subspan(&fragment - fragments.data() + 1));
        append(lines, one_of(t_, *fragment, {in_turn(operands_of(*fragment)), rest}));
        break;
      }
      if (fragment->is({"CombinedFragment", "ConsiderIgnoreFragment"}))
        append(lines, combined(*fragment));
      else if (fragment->is("InteractionUse"))
        append(lines, used(*fragment));
      else if (const Element* message = scene_.message_at(fragment))
        add_occurrence(*fragment, *message, lines);
      else if (fragment->is("MessageOccurrenceSpecification"))
        t_.ledger.excuse(*fragment, "it is an end of no message");
    }
    return lines;
  }

private:
  void add_occurrence(const Element& occurrence, const Element& message, Lines& lines) {
    t_.ledger.excuse(occurrence, "it is on no lifeline: its message passes to or from the world outside");
    if (scene_.outermost(occurrence.one("covered")) != lifeline_.element) return;
    t_.spend(occurrence);
    t_.ledger.take(occurrence);
    t_.ledger.take(message);
    for (const Element* argument : message.all("argument")) t_.ledger.excuse(*argument, "a protocol has no values");
    const bool sends = message.one("sendEvent") == &occurrence;
    const auto [peer, as_sent] = scene_.beyond(t_, message, sends);
    const Name name = message_for(t_, *as_sent);
    if (peer == lifeline_.element) {
      if (sends) lines.push_back({Kind::Internal, message.where, {name.text, message.where}});
      return;
    }
    model::Port& port = port_for(peer, sends, message.where);
    add_once(sends ? port.sends : port.receives, name);
    lines.push_back(
        {sends ? Kind::Send : Kind::Receive, message.where, {port.name.text + "." + name.text, message.where}});
  }

  model::Port& port_for(const Element* peer, bool sends, Location where) {
    for (Channel& channel : lifeline_.channels)
      if (channel.peer == peer && channel.sends == sends) return channel.port;
    const auto other = std::ranges::find(all_, peer, &Lifeline::element);
    const std::string name = (sends ? "to_" : "from_") + (other != all_.end() ? other->part.text : "outside");
    lifeline_.channels.push_back({peer,
                                  sends,
                                  {.name = {lifeline_.ports.unique(name), where},
                                   .direction = sends ? model::Direction::Out : model::Direction::In}});
    return lifeline_.channels.back().port;
  }

  std::vector<Lines> operands_of(const Element& fragment) {
    t_.ledger.take(fragment);
    std::vector<Lines> operands;
    for (const Element* operand : fragment.all("operand")) {
      t_.ledger.take(*operand);
      operands.push_back(lines_of(operand->all("fragment")));
      const Element* guard = operand->one("guard");
      if (guard == nullptr) continue;
      t_.ledger.take_whole(*guard);
      if (const std::string text = lower_case(code_of(*guard).text); !text.empty() && text != "else" && text != "true")
        t_.ledger.loosen("guard of an operand", *guard,
                         "a protocol has no values: an `alt` takes any one branch, and a `loop` or an `opt` is free");
    }
    return operands;
  }

  static Lines in_turn(const std::vector<Lines>& operands) {
    Lines lines;
    for (const Lines& operand : operands) append(lines, operand);
    return lines;
  }

  Lines combined(const Element& fragment) {
    const std::string& kind = fragment.value("interactionOperator");
    if (kind == "neg") {
      t_.ledger.skip_idle(fragment, "`neg` shows what must not happen, and a protocol has only what may");
      return {};
    }
    std::vector<Lines> operands = operands_of(fragment);
    if (kind == "opt" || (kind == "alt" && operands.size() == 1))
      return grouped(Kind::Opt, fragment.where, {in_turn(operands)});
    if (kind == "alt") return one_of(t_, fragment, std::move(operands));
    if (kind == "par") return grouped(Kind::Par, fragment.where, std::move(operands));
    if (kind == "loop") return repeated(fragment, in_turn(operands));
    if (!kind.empty() && kind != "seq")
      t_.ledger.loosen(model::as_name(kind), fragment, "only each lifeline's own order is kept, as in `seq`");
    return in_turn(operands);
  }

  Lines repeated(const Element& loop, const Lines& body) {
    if (body.empty()) return {};
    const Element& operand = *loop.one("operand");
    if (std::ranges::any_of(operand.all("fragment"), is_break))
      t_.ledger.lose("break", loop, "it ends only the pass that it is in, and the loop may go on");
    const Element* guard = operand.one("guard");
    Multiplicity passes{0, 1, false};
    if (guard != nullptr && (guard->one("minint") != nullptr || guard->one("maxint") != nullptr))
      passes = multiplicity_of(*guard, "minint", "maxint");
    if (guard == nullptr || guard->one("minint") == nullptr) passes.least = 0;
    if (passes.most > most_passes) {
      t_.ledger.loosen("bounds of a loop", loop, "they are above 32: it goes round any number of times");
      passes = {0, 1, false};
    }
    t_.spend(loop, size_of(body) * passes.most);
    Lines lines = passes.bounded ? Lines() : grouped(Kind::Loop, loop.where, {body});
    for (std::int64_t pass = passes.bounded ? passes.most : passes.least; pass > 0; --pass) {
      lines.insert(lines.begin(), body.begin(), body.end());
      if (pass > passes.least) lines = grouped(Kind::Opt, loop.where, {lines});
    }
    return lines;
  }

  Lines used(const Element& use) {
    const Element* interaction = use.one("refersTo");
    if (interaction == nullptr || interaction->external || scene_.lies_in(*interaction)) {
      t_.ledger.skip(use, "it refers to no other interaction in this file");
      return {};
    }
    t_.spend(use, 1 + interaction->children.size());
    t_.ledger.take(use);
    const Scene inner(use, scene_);
    for (const Element* lifeline : interaction->all("lifeline"))
      if (inner.outermost(lifeline) == nullptr)
        t_.ledger.lose("lifeline of a used interaction", *lifeline,
                       "the diagram that uses it has no such lifeline: there it is part of the world outside");
    return Projection(t_, inner, lifeline_, all_).lines_of(interaction->all("fragment"));
  }

  Translation& t_;
  const Scene& scene_;
  Lifeline& lifeline_;
  const std::vector<Lifeline>& all_;
};

} // namespace

Lines protocol_of(Translation& t, const Scene& scene, Lifeline& lifeline, const std::vector<Lifeline>& all) {
  return Projection(t, scene, lifeline, all).lines_of(scene.interaction().all("fragment"));
}

} // namespace archec::xmi

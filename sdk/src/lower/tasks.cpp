// A task becomes a procedure that goes from stretch to stretch of its code, until one ends in an `await`.
#include "lower/component.hpp"

namespace archec::lower {
namespace {

using Kind = sys::Action::Kind;

bool waits(const sys::Action& action) {
  return action.kind == Kind::Await || action.kind == Kind::While || std::ranges::any_of(action.body, waits) ||
         std::ranges::any_of(action.otherwise, waits);
}

/// More than any step could go through.
constexpr double endless = 0x1p60;

class TaskLowering {
public:
  TaskLowering(Inside& inside, std::uint32_t index)
      : inside_(inside), task_(inside.written.tasks[index]),
        procedure_{.name = "task " + task_.name, .role = Procedure::Role::Task, .element = index, .where = task_.where},
        body_(inside, procedure_, task_.body) {}

  TaskCode lower() {
    if (std::ranges::none_of(task_.body.actions, waits)) {
      procedure_.body = body_.actions(task_.body.actions);
      return {inside_.unit.add(std::move(procedure_))};
    }
    body_.keep_locals(task_.name + ".");
    std::int64_t stretches = 1;
    sys::for_each_action(task_.body.actions, [&](const sys::Action& action) {
      if (waits(action)) stretches += action.kind == Kind::While || action.kind == Kind::For ? 2 : 1;
    });
    at_ = inside_.unit.add_variable({.name = task_.name + " at",
                                     .role = Variable::Role::State,
                                     .type = inside_.types.integer_in(0, stretches - 1),
                                     .where = task_.where});
    timer_ = inside_.unit.add_timer("task " + task_.name, task_.where);
    add_actions(task_.body.actions, stretches_[new_stretch()], 1)->push_back(leave());

    Statement choice = switch_on(at_);
    for (Block& stretch : stretches_) add_case(choice, std::ssize(choice.blocks), std::move(stretch));
    // Between two waits a step finishes one round of the loops around a stretch, and starts at most one more.
    const auto most = static_cast<std::int64_t>(std::min(2 * visits_, endless));
    procedure_.body = {
        repeat(body_.temporary(inside_.types.integer_in(1, most), "round"), number(1), number(most), {choice})};
    return {inside_.unit.add(std::move(procedure_)), timer_};
  }

private:
  std::size_t new_stretch(double passes = 1) {
    visits_ += passes;
    stretches_.emplace_back();
    return stretches_.size() - 1;
  }
  Statement go_on_at(std::size_t stretch) const { return assign(at_, static_cast<std::int64_t>(stretch)); }

  /// Gives the block in which the code goes on after them. `passes` is how often the `for` loops around go through it.
  Block* add_actions(std::span<const sys::Action> actions, Block& first, double passes) {
    Block* out = &first;
    for (const sys::Action& action : actions) {
      if (!waits(action)) {
        body_.action(action, *out);
      } else if (action.kind != Kind::For || action.operands[1].value <= action.operands[2].value) {
        const std::size_t after = new_stretch(passes);
        add_waiting(action, *out, after, passes);
        out = &stretches_[after];
      }
    }
    return out;
  }

  void add_waiting(const sys::Action& action, Block& out, std::size_t after, double passes) {
    if (action.kind == Kind::Await) {
      Expr delay = body_.delay(action.operands[0], out);
      append(out, {start_timer(timer_, std::move(delay)), go_on_at(after), leave()});
    } else if (action.kind == Kind::If) {
      add_branches(action, out, after, after, passes);
    } else if (action.kind == Kind::While) {
      const std::size_t head = new_stretch(passes);
      out.push_back(go_on_at(head));
      add_branches(action, stretches_[head], head, after, passes);
    } else {
      add_for(action, out, after, passes);
    }
  }

  void add_branches(const sys::Action& action, Block& out, std::size_t after_then, std::size_t after_else,
                    double passes) {
    Expr condition = body_.value(action.operands[0], out);
    Block then;
    Block otherwise;
    add_actions(action.body, then, passes)->push_back(go_on_at(after_then));
    add_actions(action.otherwise, otherwise, passes)->push_back(go_on_at(after_else));
    append_when(out, std::move(condition), std::move(then), std::move(otherwise));
  }

  void add_for(const sys::Action& loop, Block& out, std::size_t after, double passes) {
    const Value& first = loop.operands[1].value;
    const Value& last = loop.operands[2].value;
    const double inside = std::min(passes * (last.as_real() - first.as_real() + 1), endless);
    const Expr counter = body_.counter_of(loop);
    const std::size_t head = new_stretch(inside);
    append(out, {assign(counter, first.as_integer()), go_on_at(head)});
    const Statement count =
        assign(counter, cast(inside_.types, operation(sys::Op::Add, counter, number(1)), counter.type));
    add_actions(loop.body, stretches_[head], inside)
        ->push_back(when(equals(counter, last.as_integer()), {go_on_at(after)}, {count, go_on_at(head)}));
  }

  Inside& inside_;
  const sys::Task& task_;
  Procedure procedure_;
  BodyLowering body_;
  Expr at_;
  TimerId timer_;
  std::deque<Block> stretches_;
  double visits_ = 0;
};

} // namespace

TaskCode lower_task(Inside& inside, std::uint32_t index) { return TaskLowering(inside, index).lower(); }

} // namespace archec::lower

// Compiles statements.
#include "engine/operands.hpp"

namespace archec::engine {
namespace {

using prog::Statement;
using Kind = Statement::Kind;

/// In instructions. Most procedures are a few, and would take longer to call than to run.
constexpr std::uint32_t longest_inlined = 24;

class Assembler {
public:
  Assembler(Layout& layout, const Instance& instance, sys::PartId part, const prog::Fault* fault,
            const Routine& routine, std::span<const Address> locals)
      : layout_(layout), image_(layout.image()), instance_(instance), part_(part), fault_(fault), routine_(routine),
        code_(layout, instance, part, locals) {}

  void procedure(const prog::Procedure& procedure) {
    if (layout_.counts_coverage()) code_.add({Code::Count, routine_.runs});
    block(procedure.body);
    code_.add({Code::Return, 0, routine_.way_back});
  }

private:
  void block(const prog::Block& block) {
    for (const Statement& each : block) statement(each);
  }

  void statement(const Statement& statement) {
    const std::vector<prog::Expr>& operands = statement.operands;
    switch (statement.kind) {
    case Kind::Assign: code_.assign(operands[0], operands[1]); break;
    case Kind::If: branch(statement); break;
    case Kind::Switch: table(statement); break;
    case Kind::Repeat: loop(statement); break;
    case Kind::Call: call(statement); break;
    case Kind::Return:
      if (!operands.empty()) code_.read_into(operands[0], routine_.result);
      code_.add({Code::Return, 0, routine_.way_back});
      break;
    case Kind::Start:
      code_.add({Code::Start, instance_.first_timer + statement.timer.index(), code_.read(operands[0])});
      break;
    case Kind::Stop: code_.add({Code::Stop, instance_.first_timer + statement.timer.index()}); break;
    case Kind::Send:
      code_.add({Code::Send,
                 layout_.crossing({statement.part ? statement.part : part_, statement.port, true}, statement.message),
                 code_.read(operands[0])});
      break;
    case Kind::Input:
      code_.add(
          {Code::Input, layout_.input({statement.part, statement.port}, statement.message), code_.read(operands[0])});
      break;
    case Kind::Pass:
    case Kind::Discard: filter(statement); break;
    default: effect(statement);
    }
  }

  void branch(const Statement& statement) {
    Jumps pending = code_.jump_if(statement.operands[0], false);
    block(statement.blocks[0]);
    if (!statement.blocks[1].empty()) {
      code_.land(std::exchange(pending, {code_.add({Code::Jump})}));
      block(statement.blocks[1]);
    }
    code_.land(pending);
  }

  void table(const Statement& statement) {
    std::uint32_t size = 0;
    for (const Range& label : statement.among)
      size = std::max(size, static_cast<std::uint32_t>(label.low.as_bits() + 1));
    const std::uint32_t first = 1 + code_.add({Code::Table, 0, code_.read(statement.operands[0]), size});
    for (std::uint32_t i = 0; i <= size; ++i) code_.add({Code::Jump});
    Jumps done;
    for (std::size_t i = 0; i < statement.blocks.size(); ++i) {
      code_.land({first + static_cast<std::uint32_t>(statement.among[i].low.as_bits())});
      block(statement.blocks[i]);
      if (i + 1 < statement.blocks.size()) done.push_back(code_.add({Code::Jump}));
    }
    for (std::uint32_t jump = first; jump <= first + size; ++jump)
      if (image_.code[jump].a == 0) done.push_back(jump);
    code_.land(done);
  }

  void loop(const Statement& statement) {
    const Address counter = code_.read(statement.operands[0]);
    code_.read_into(statement.operands[1], counter);
    const Address last = code_.read(statement.operands[2]);
    const std::uint32_t skip = code_.add({Code::JumpIfLess, 0, last, counter});
    block(statement.blocks[0]);
    code_.add({Code::Loop, skip + 1, counter, last});
    code_.land({skip});
  }

  const Routine& routine_of(const prog::Callee& callee) const {
    switch (callee.owner) {
    case prog::Callee::Owner::Own: return instance_[callee.procedure];
    case prog::Callee::Owner::Shared: return image_.shared[callee.procedure];
    case prog::Callee::Owner::Part: return image_.parts[callee.index][callee.procedure];
    default: return image_.faults[callee.index][callee.procedure];
    }
  }

  void call(const Statement& statement) {
    const Routine& callee = routine_of(statement.callee);
    read_in_a_row(std::span(statement.operands).first(statement.operands.size() - (statement.has_result ? 1 : 0)),
                  callee.parameters);
    if (callee.length <= longest_inlined)
      inline_code_of(callee);
    else
      code_.add({Code::Call, callee.entry, callee.way_back});
    if (statement.has_result) code_.assign(statement.operands.back(), callee.result);
  }

  /// Its locals stay where they are, so only its jumps change.
  void inline_code_of(const Routine& callee) {
    const std::uint32_t first = code_.here();
    const std::uint32_t last_return = callee.entry + callee.length - 1;
    for (std::uint32_t at = callee.entry; at < last_return; ++at) {
      Instruction copy = image_.code[at];
      if (copy.code == Code::Return) copy = {Code::Jump, last_return};
      if (copy.code >= Code::Jump && copy.code <= Code::Loop) copy.a += first - callee.entry;
      code_.add(copy);
    }
  }

  void read_in_a_row(std::span<const prog::Expr> values, Address to) {
    for (const prog::Expr& value : values) code_.read_into(value, std::exchange(to, to + code_.words_in(value)));
  }

  void filter(const Statement& statement) {
    const std::uint32_t crossing = layout_.crossing(fault_->at, statement.message);
    const std::vector<Crossing::Filter>& filters = image_.crossings[crossing].filters;
    const auto own =
        static_cast<std::uint32_t>(std::ranges::find(filters, fault_, &Crossing::Filter::fault) - filters.begin());
    const Address fields = code_.read(statement.operands[0]);
    if (statement.kind == Kind::Pass)
      code_.add({Code::Pass, crossing, fields, code_.read(statement.operands[1]), own + 1});
    else
      code_.add({Code::Discard, crossing, fields, 0, own});
  }

  void effect(const Statement& statement) {
    std::size_t words = 0;
    for (const prog::Expr& operand : statement.operands) words += code_.words_in(operand);
    const Address operands = layout_.reserve(words);
    if (statement.kind != Kind::Choose) read_in_a_row(statement.operands, operands);
    code_.add({Code::Effect, operands, 0, 0, code_.site({.statement = &statement})});
    if (statement.kind == Kind::Choose) code_.assign(statement.operands[0], operands);
  }

  Layout& layout_;
  Image& image_;
  const Instance& instance_;
  sys::PartId part_;
  const prog::Fault* fault_;
  const Routine& routine_;
  Operands code_;
};

} // namespace

void assemble(Layout& layout, Instance& instance, sys::PartId part, const prog::Fault* fault) {
  Image& image = layout.image();
  const prog::Types& types = image.program.types;
  std::vector<Address> locals;
  for (const prog::Procedure& procedure : instance.unit->procedures) {
    Routine routine{.entry = static_cast<std::uint32_t>(image.code.size()),
                    .way_back = layout.reserve(1),
                    .result = layout.reserve(types.scalars_in(procedure.result)),
                    .runs = layout.reserve(layout.counts_coverage() ? 2 : 0),
                    .first_site = static_cast<std::uint32_t>(image.sites.size())};
    locals.clear();
    for (const sys::Local& local : procedure.locals) locals.push_back(layout.reserve(types.scalars_in(local.type)));
    locals.push_back(layout.reserve(0));
    routine.parameters = locals[0];
    routine.parameter_words = locals[procedure.parameters] - locals[0];
    Assembler(layout, instance, part, fault, routine, locals).procedure(procedure);
    routine.length = static_cast<std::uint32_t>(image.code.size()) - routine.entry;
    instance.routines.push_back(routine);
  }
  for (std::uint32_t slot = instance.first_timer; const prog::Timer& timer : instance.unit->timers)
    image.slots[slot++].expiry = instance[timer.expiry];
}

} // namespace archec::engine

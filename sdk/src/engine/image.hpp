// A Program and a rig, compiled for the engine. Nothing in it changes, so any number of engines can share one.
//
// All that does change is one row of words: variables, timers, queues, and the locals of every procedure, which need no
// stack as nothing recurses. Each part has code of its own, so an operand is simply an address in that row.
#pragma once

#include "program/rig.hpp"

#include <utility>

namespace archec::engine {

/// An integer, the bits of a u64 or of a double, or the number of a text.
using Word = std::int64_t;
using Address = std::uint32_t;

inline constexpr Nanoseconds never = std::numeric_limits<Nanoseconds>::max();
inline constexpr std::uint32_t none = ~std::uint32_t{0};

// clang-format off
/// `a`, `b` and `c` are addresses, unless the comments say otherwise.
enum class Code : std::uint8_t {
  Move,     ///< a = b
  Copy,     ///< `d` words, to a from b
  CopyFrom, ///< The same, from c words past b.
  CopyTo,   ///< The same, to c words past a.

  // a = b op c. Where these meet a run-time error they turn to `Apply`, so `d` is a site.
  Add, Subtract, Multiply, Divide, Modulo, Min, Max, BitAnd, BitOr, BitXor,
  AddReal, SubtractReal, MultiplyReal, DivideReal, LessReal, LessEqualReal, EqualReal, ToReal,
  Fit,   ///< a = b, which must lie between c and the word after c
  Index, ///< a = b, which must lie below the number `c`
  Apply, ///< Whatever the site's expression does.

  // To the instruction `a`.
  Jump, JumpIfEqual, JumpIfUnequal, JumpIfLess, JumpIfLessEqual,
  Loop,   ///< If b is below c, counts it up and jumps.
  Table,  ///< Skips b instructions, or the number `c` if that is less.
  Call,   ///< Keeps its way back in b.
  Return, ///< By b, which is 0 if no Call came here.

  Count,   ///< Counts a up, and keeps in the word after it how many of all counts this one is.
  Start,   ///< The timer in the slot `a`, for b.
  Stop,    ///< The timer in the slot `a`.
  Send,    ///< The fields at b, through the crossing `a`.
  Input,   ///< The same.
  Pass,    ///< The same, after a further delay of c, to the filter `d`.
  Discard, ///< The same, by the filter `d`.
  HasRoom, ///< a = whether the crossing `b` can send.
  Effect,  ///< Whatever the site's statement does, with its operands at a.
};
// clang-format on

struct Instruction {
  Code code = Code::Move;
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint32_t c = 0;
  std::uint32_t d = 0;
};

/// What an instruction came from.
struct Site {
  const prog::Expr* expr = nullptr;
  const prog::Statement* statement = nullptr;
  sys::PartId part; ///< None for a rig's code, and for what is shared.
};

struct Routine {
  std::uint32_t entry = 0;
  std::uint32_t length = 0; ///< In instructions; the last is a Return.
  Address way_back = 0;
  Address parameters = 0;
  std::uint32_t parameter_words = 0;
  Address result = 0;
  /// If coverage is counted: how often it has been called, and then the place of its last call among all calls.
  Address runs = 0;
  std::uint32_t first_site = 0; ///< Its sites are in the order of its text.
};

/// A unit, with the memory and the code of one part or fault.
struct Instance {
  const prog::Unit* unit = nullptr;
  std::vector<Address> variables; ///< And then the end of the last.
  std::uint32_t first_timer = 0;  ///< A slot.
  std::vector<Routine> routines;

  const Routine& operator[](prog::ProcedureId id) const { return routines[id.index()]; }
};

struct Part : Instance {
  Address suspended = 0;            ///< How many times.
  std::vector<std::uint32_t> slots; ///< All that stand still while it is.
};

/// A message that passes a port in one direction.
struct Crossing {
  struct Hop {
    std::uint32_t slot = none; ///< None for an immediate channel.
    std::uint32_t to = 0;      ///< A crossing.
    std::uint32_t channel = 0;
    Address carried = 0;                 ///< How many it has.
    const prog::Fault* cutter = nullptr; ///< The fault that can cut its link.
    Address is_cut = 0;
  };
  struct Filter {
    const prog::Fault* fault = nullptr;
    Address in_force = 0;
    Routine routine;
  };

  std::uint32_t number = 0; ///< Among the image's.
  prog::Gate at;
  sys::MessageId message;
  std::uint32_t words = 0;
  std::vector<Filter> filters;
  std::uint32_t held = none;  ///< The slot in which messages wait behind the filters.
  std::vector<Hop> hops;      ///< Onto the links from a sending port; onto those inside, from a composite's input.
  bool publishes = false;     ///< Sending: it is not left to the composite around it to let `M` be seen.
  Routine reaction;           ///< Receiving.
  std::uint32_t inlet = none; ///< Receiving: the slot in which inputs from the rig wait.
};

/// Something that can be due: a timer, or a queue of messages.
struct Slot {
  enum class Kind : std::uint8_t { Timer, Link, Inlet, Held };

  /// A timer's words. While its part is suspended, the first is the time that it has left.
  enum TimerWord : std::uint8_t { Due, Order, TimerWords };
  /// A queue's words, which its ring of entries follows.
  enum QueueWord : std::uint8_t { Oldest, Length, QueueWords };
  /// An entry's words start like a timer's, and end with the message's fields.
  enum EntryWord : std::uint8_t { To = TimerWords, Published, EntryWords };

  Kind kind = Kind::Timer;
  std::string name; ///< Unique.
  Location where;
  sys::PartId part; ///< None if no suspension stops it.
  Address state = 0;
  Address suspended = 0; ///< Its part's, or else a word that stays 0.

  Routine expiry;
  bool fires_last = false;

  std::uint32_t capacity = 0;
  std::uint32_t stride = 0;
  Range latency{Value::integer(0), Value::integer(0)};
  bool lossy = false;
};

struct Image {
  const prog::Program& program;
  const prog::Rig& rig;

  std::vector<Instruction> code;
  std::vector<Site> sites;
  std::vector<Word> memory; ///< As a run starts.
  std::vector<std::string_view> texts;

  Instance shared;
  std::vector<Part> parts;
  std::vector<Instance> faults;
  Instance driver;
  std::vector<Crossing> crossings;
  std::vector<Slot> slots;
};

/// The image points into both. Throws lower::Refusal if it would be too large.
Image compile(const prog::Program& program, const prog::Rig& rig, bool counts_coverage = false);

} // namespace archec::engine

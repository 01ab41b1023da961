/* The part of a monitor that does not look ahead: a gate for each operator, each with a fixed memory. */
#ifndef ARCHE_GATES_H
#define ARCHE_GATES_H

#include "arche_runtime.h"

/* In this order, `and` is the least and `or` the greatest. */
typedef enum { ARCHE_FALSE, ARCHE_UNKNOWN, ARCHE_TRUE } arche_truth_t;

/* All that formulas read of a run. arche_monitors.h says what that is. */
typedef struct arche_seen arche_seen_t;

/* What an expression gives. */
typedef struct {
  uint64_t bits;
  bool is_known;
  bool hears;   /* It reads a message's event, which holds. */
  bool is_news; /* It reads something that this observation brings, and no earlier one of its step. */
} arche_reading_t;

static inline arche_reading_t arche_reading(uint64_t bits, bool is_known, bool hears, bool is_news) {
  const arche_reading_t reading = {bits, is_known, hears, is_news};
  return reading;
}

/* One observation. Times count from the start of the run. */
typedef struct {
  const arche_seen_t *seen;
  const arche_reading_t *kept; /* What `trigger()` has kept, if anything. */
  arche_time_t now;
  bool is_step;     /* Otherwise it is a look: a time has run out, no event holds, and no more steps come now. */
  bool starts_lull; /* A look that is dated back to the last observation, since nothing has followed that. */
  bool ends_run;
  /* A step in which a message passes several times is observed for each. */
  bool repeats;
  bool goes_on;
} arche_moment_t;

typedef arche_reading_t (*arche_reader_t)(const arche_moment_t *moment);

typedef enum {
  ARCHE_GATE_ATOM,
  ARCHE_GATE_ELAPSED, /* At least `bound` has passed since the time that it reads. */
  ARCHE_GATE_NOT,
  ARCHE_GATE_AND,
  ARCHE_GATE_OR,
  ARCHE_GATE_IMPLIES,
  ARCHE_GATE_SURELY, /* Unknown is read as false. */
  ARCHE_GATE_RISES,
  ARCHE_GATE_FALLS,
  ARCHE_GATE_CHANGES,
  ARCHE_GATE_FOR,
  ARCHE_GATE_PREVIOUS,
  ARCHE_GATE_ONCE,
  ARCHE_GATE_SINCE
} arche_operator_t;

typedef struct {
  arche_time_t bound;
  arche_reader_t read; /* NULL if it has operands. */
  arche_operator_t kind;
  uint16_t left; /* Its operands are earlier gates. */
  uint16_t right;
  bool has_bound;
  bool is_strict; /* ELAPSED: more than `bound` has passed. */
  bool may_fail;  /* Reading it can meet a run-time error. */
  bool reads_kept;
  bool has_steady_operand; /* It does not differ between a step and a quiet moment after it. */
  bool has_event_operand;
  bool has_edge_operand;
  bool is_watched;          /* Its being unknown leaves something unjudged. */
  bool is_only_at_messages; /* It can be unknown only at a step that brings one. */
} arche_gate_t;

typedef struct {
  const arche_gate_t *gates;
  size_t count;
  bool settles;      /* The step after an event can change an output, whatever it brings. */
  arche_time_t lull; /* The shortest `for` that the quiet after an event can start, or ARCHE_NEVER. */
} arche_circuit_t;

/* What one gate remembers. */
typedef struct {
  arche_time_t surely;   /* When its operand came to be true, or last was. */
  arche_time_t possibly; /* The same for true or unknown. */
  uint64_t last;         /* CHANGES: what it read. */
  arche_truth_t value;
  arche_truth_t held; /* Its operand as it was before, or its own result so far. */
  bool has_started;
  bool lasts; /* `held` stays so until the next observation. */
  bool is_news;
  bool has_failed;
} arche_cell_t;

/* What one observation showed, beside the outputs. */
typedef struct {
  arche_time_t due; /* When an output may change by itself. */
  arche_time_t lull;
  bool is_unsettled; /* An output may change at the next step, whatever that brings. */
  bool is_clouded;   /* A `once` or a `since` is unknown only because of something unknown in the past. */
  bool has_edge;
  bool hears;
} arche_pass_t;

static inline arche_truth_t arche_truth(bool holds) { return holds ? ARCHE_TRUE : ARCHE_FALSE; }
static inline arche_truth_t arche_both(arche_truth_t a, arche_truth_t b) { return (a < b) ? a : b; }
static inline arche_truth_t arche_either(arche_truth_t a, arche_truth_t b) { return (a > b) ? a : b; }
static inline arche_truth_t arche_opposite(arche_truth_t truth) {
  return (truth == ARCHE_UNKNOWN) ? truth : arche_truth(truth == ARCHE_FALSE);
}
static inline arche_truth_t arche_truth_read(arche_reading_t reading) {
  return reading.is_known ? arche_truth(reading.bits != 0u) : ARCHE_UNKNOWN;
}
static inline arche_time_t arche_earlier(arche_time_t a, arche_time_t b) { return (a < b) ? a : b; }
/* `time + duration`, or ARCHE_NEVER if that is too late to count. */
static inline arche_time_t arche_after(arche_time_t time, arche_time_t duration) {
  return (time > (ARCHE_NEVER - duration)) ? ARCHE_NEVER : (time + duration);
}

void arche_circuit_reset(const arche_circuit_t *circuit, arche_cell_t cells[]);

/* With no `shared` cells, observes the gates that read nothing kept. With those, the others, for one trigger. */
arche_pass_t arche_circuit_observe(const arche_circuit_t *circuit, arche_cell_t cells[], const arche_cell_t shared[],
                                   const arche_moment_t *moment);

#endif

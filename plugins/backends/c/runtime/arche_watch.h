/* Monitors: each judges one property while the run goes by, in a memory of fixed size. arche_monitors.h has the
 * model's own, and says how to use them. */
#ifndef ARCHE_WATCH_H
#define ARCHE_WATCH_H

#include "arche_gates.h"

#ifndef ARCHE_MONITOR_TRIGGERS
/* Of `A leads to B within D` and its opposite: the open triggers that are told apart. More are counted as one.
 * Define it, the same for every file, to change that. */
#define ARCHE_MONITOR_TRIGGERS 8u
#elif ARCHE_MONITOR_TRIGGERS < 2u
#error "A verdict needs the oldest open trigger and the newest."
#endif

typedef enum { ARCHE_PASS, ARCHE_FAIL, ARCHE_INCONCLUSIVE, ARCHE_NOT_CHECKABLE } arche_verdict_t;

typedef struct {
  arche_verdict_t verdict;
  const char *why; /* Of one that is neither a pass nor a failure. */
  int64_t triggers;
  int64_t violations;
  arche_time_t first; /* When the first violation was, from the start of the run; or ARCHE_NEVER. */
  bool gave_up;       /* It reached a limit of its memory, and may have missed violations. */
} arche_result_t;

/* Is told of each violation as it is found, and of whatever keeps a monitor from finding one. */
typedef void (*arche_monitor_log_t)(arche_time_t when, const char *check, const char *event);

/* ---- The rest is for generated code. ---- */

typedef struct arche_monitor arche_monitor_t;

/* When a monitor must look again, if no step comes first. */
typedef struct {
  arche_time_t at;
  arche_time_t lull; /* After a step: if no other follows for this long, that quiet is itself judged. */
} arche_wake_t;

/* How one kind of monitor goes on from what its circuit has shown, and what it does at the end. */
typedef struct {
  arche_wake_t (*judge)(arche_monitor_t *monitor, const arche_moment_t *moment, const arche_pass_t *pass);
  void (*close)(arche_monitor_t *monitor);
} arche_method_t;

/* For a claim that does not look ahead; and for `eventually B within D` and its opposite. */
extern const arche_method_t arche_invariant;
extern const arche_method_t arche_window;

typedef struct arche_future arche_future_t;
typedef struct arche_claims arche_claims_t;

/* `always (trigger implies claim)`, or the claim alone at the start of a run. */
typedef struct {
  const char *id; /* Of its check. */
  size_t check;
  const arche_method_t *method;
  arche_circuit_t circuit;
  const arche_future_t *future;      /* Only for arche_progression. */
  const arche_reader_t *clock_tests; /* It gets a look whenever time alone turns one. */
  size_t clock_test_count;
  bool (*was_shown)(const arche_seen_t *seen); /* Whether each value that it needs has been known; may be NULL. */
  arche_time_t length;                         /* Of a window; otherwise its shortest deadline, or ARCHE_NEVER. */
  uint16_t trigger;                            /* These two are gates. */
  uint16_t claim;
  bool has_trigger;
  bool trigger_is_event;
  bool is_only_at_start;
  bool reads_clock;
  bool counts_each;        /* Of an invariant; otherwise an unbroken stretch counts once. */
  bool needs_every_answer; /* The same: to be unknown even once leaves it open. */
  bool awaits;             /* Of a window; otherwise its answer must go on holding. */
  bool is_partial;         /* Its check has a piece that no monitor judges. */
} arche_property_t;

typedef struct arche_watch arche_watch_t;

struct arche_monitor {
  const arche_property_t *property;
  arche_watch_t *watch;
  arche_monitor_t *next;
  arche_cell_t *cells;
  arche_time_t *times; /* A window's open triggers, as a queue. */
  arche_claims_t *claims;

  arche_time_t observed_at;
  arche_time_t lull_at;
  arche_time_t due;
  arche_time_t deadline; /* The earliest of its open triggers. */
  arche_queue_t open;
  uint32_t clouded; /* How many of the oldest open triggers have had an unknown answer. */
  arche_truth_t last_answer;
  bool has_started;
  bool is_triggered;
  bool was_triggered;
  bool is_new_trigger;

  arche_result_t result;
  bool has_held;
  bool is_awaiting;
  bool was_unknown;
  bool has_failed;
  bool was_late;
  bool hid_claim; /* These four tell whether the claim was unknown wherever it could have been broken. */
  bool saw_claim;
  bool hid_message;
  bool saw_message;
};

/* The monitors that see one run. */
struct arche_watch {
  const arche_seen_t *seen;
  arche_monitor_t *first;
  arche_monitor_log_t tell; /* These two may be NULL. */
  void (*on_step)(const arche_moment_t *moment);
  arche_time_t start;
  arche_time_t now;      /* These two are from the start. */
  arche_time_t acted_at; /* When the present step really ended, if that was later. */
  bool has_started;
  bool has_ended;
  bool has_lost_message;
  bool has_repeated; /* Some step was observed more than once. */
};

void arche_watch_init(arche_watch_t *watch, const arche_seen_t *seen, arche_time_t start);
/* Before the first step. `times` and `claims` may be NULL, unless its method needs them. */
void arche_watch_add(arche_watch_t *watch, arche_monitor_t *monitor, const arche_property_t *property,
                     arche_cell_t cells[], arche_time_t times[], arche_claims_t *claims);
void arche_watch_time(arche_watch_t *watch, arche_time_t now);
void arche_watch_step(arche_watch_t *watch, bool repeats, bool goes_on);
/* If it ends `mid_instant`, no deadline runs out in that instant. */
void arche_watch_end(arche_watch_t *watch, arche_time_t now, bool mid_instant);
arche_result_t arche_watch_result(const arche_watch_t *watch, size_t check);

/* For the methods. An error counts only in the trigger, or where the claim matters. */
static inline void arche_note_errors(arche_monitor_t *monitor, const arche_cell_t cells[], bool claim_matters) {
  const arche_property_t *property = monitor->property;
  const size_t count = (claim_matters || !property->has_trigger) ? property->circuit.count : (property->trigger + 1u);
  for (size_t i = 0u; i < count; i++) {
    monitor->has_failed = monitor->has_failed || cells[i].has_failed;
  }
}

static inline void arche_tell(const arche_watch_t *watch, arche_time_t now, const char *check, const char *event) {
  if (watch->tell != NULL) {
    watch->tell(watch->start + now, check, event);
  }
}

/* A message has passed that no monitor will be shown. */
static inline void arche_watch_lose(arche_watch_t *watch) {
  watch->has_lost_message = true;
  arche_tell(watch, watch->now, "the monitors", "have missed a message, and so perhaps a violation");
}

static inline void arche_violate(arche_monitor_t *monitor, int64_t count, arche_time_t now) {
  if ((monitor->result.first == ARCHE_NEVER) || (count > 0)) {
    arche_tell(monitor->watch, now, monitor->property->id, "is violated");
  }
  monitor->result.violations += count;
  monitor->result.first = arche_earlier(monitor->result.first, now);
}

#endif

/* What the files of the harness share. */
#ifndef ARCHE_TEST_INTERNAL_H
#define ARCHE_TEST_INTERNAL_H

#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__GNUC__)
#define ARCHE_FORMATS(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define ARCHE_NEVER_RETURNS __attribute__((noreturn))
#else
#define ARCHE_NEVER_RETURNS
#define ARCHE_FORMATS(format_at)
#endif

/* ---- text.c ---- */

/* Says why the harness cannot go on, and ends it with status 2. */
ARCHE_FORMATS(1) ARCHE_NEVER_RETURNS void arche_give_up(const char *format, ...);
/* As `realloc`; new memory is not cleared. */
void *arche_resize(void *memory, size_t count, size_t size);
/* Frees it, and gives that many cleared items. */
void *arche_renew(void *memory, size_t count, size_t size);
bool arche_is_listed(const size_t *list, size_t index);

/* It starts as all zeros. */
typedef struct {
  char *letters;
  size_t length;
  size_t room;
} arche_text_t;

ARCHE_FORMATS(2) void arche_append(arche_text_t *text, const char *format, ...);
const char *arche_letters(const arche_text_t *text);
void arche_empty(arche_text_t *text);
/* With as few digits as read back the same. */
void arche_append_real(arche_text_t *text, double value);

typedef struct {
  char letters[32];
} arche_word_t;

/* "1.5ms", and "0.0015". */
arche_word_t arche_duration(arche_time_t time);
arche_word_t arche_seconds(arche_time_t time);

/* Has the arche_json_ functions write to that. */
void arche_json_to(arche_text_t *text);
void arche_json_member(const char *key, const char *text);

/* ---- world.c: time, steps and moves ---- */

typedef struct {
  const arche_test_rig_t *rig;
  arche_time_t now;
  uint64_t moves;
  uint64_t most_moves;
  size_t part; /* Whose step it is. */

  const int64_t *choices; /* Those that are left of any that were dictated. */
  size_t choice_count;
  bool is_asking; /* What is called now is no move. */
} arche_world_t;

extern arche_world_t arche_world;

/* What may be due. */
typedef struct {
  arche_time_t due;
  uint64_t order;
  enum { ARCHE_PART_TIMER, ARCHE_RIG_TIMER, ARCHE_QUEUE } kind;
  size_t index;
  size_t timer;
} arche_due_t;

/* Forgets the last run. */
void arche_world_reset(const arche_test_rig_t *rig);
void arche_world_start(void);
void arche_world_pass_time(arche_time_t time);
arche_due_t arche_world_next(void);
void arche_world_take(arche_due_t next);
void arche_world_act(const char *name, void (*act)(void));
/* Whether it was a move: it fired, or its guard met an error. */
bool arche_world_attempt(const char *name, size_t part, bool (*attempt)(void *self, arche_time_t now));
void arche_world_end(void);
bool arche_is_suspended(size_t part);
uint64_t arche_next_order(void);
void arche_consider(arche_due_t *first, arche_due_t other);
void arche_react(arche_test_gate_t at, size_t message, const void *fields);

/* ---- links.c ---- */

void arche_links_reset(void);
void arche_links_offer(arche_due_t *first);
const char *arche_queue_name(size_t queue);
void arche_deliver(size_t queue);

/* ---- observer.c: what a run shows to the monitors, to its trace and to its account ---- */

typedef struct {
  FILE *trace; /* Or NULL. */
  arche_text_t output;
  size_t printed;
  arche_text_t losses;

  uint64_t errors;
  arche_time_t last_error_at;
  arche_text_t error; /* The first. */
  const char *error_where;
  bool is_judging;           /* An error is then the expectation's, and not the run's. */
  const char *judging_error; /* Or NULL. */
  arche_text_t *listener;    /* If set, it gets what is printed. */
} arche_observer_t;

extern arche_observer_t arche_observer;

void arche_observer_reset(void);
/* Its first line. `value` is JSON. */
void arche_trace_heading(const char *key, const char *value);
void arche_trace_end(bool is_mid_instant);
void arche_note_step(size_t part);
void arche_note_passing(arche_passing_t how, arche_test_gate_t at, size_t message, const void *fields);
void arche_note_drop(arche_test_gate_t at, size_t message, const void *fields, const char *cause);
void arche_note_choice(int64_t choice);
void arche_forget_choices(void);
/* Ends a step, if there has been one. */
void arche_observe(void);
void arche_end_move(const char *name);
/* The innermost active ones, with `between` between them, each as JSON if it `quotes`. Gives how many there are. */
size_t arche_append_states(arche_text_t *text, size_t part, const char *between, bool quotes);

/* ---- conditions.c: whether what a case expects holds ---- */

/* What a clause's circuit showed. */
typedef struct {
  arche_truth_t truth;
  bool has_edge;
} arche_finding_at_t;

/* An observation of the present instant, since a line may ask about an event that the one before set off. */
typedef struct arche_recent arche_recent_t;
struct arche_recent {
  arche_seen_t *seen;
  arche_finding_at_t *findings; /* For each clause. */
  size_t *answered;             /* The sameness of each clause to which it has been the answer. */
  size_t answered_count;
  size_t number;           /* Of its step in the instant. */
  arche_recent_t *earlier; /* Where a step is observed once for each of its sends. */
};

typedef struct {
  const arche_test_case_t *test;
  arche_recent_t **recent;
  size_t recent_count;
  void (*on_step)(void);
} arche_conditions_t;

extern arche_conditions_t arche_conditions;

static inline const arche_test_clause_t *arche_clause_at(size_t clause) {
  return &arche_conditions.test->clauses[clause];
}

static inline const arche_seen_t *arche_present(void) { return arche_test_model.watch->seen; }
/* Frees `memory`, and gives a copy of the present values. */
static inline arche_seen_t *arche_copy_present(arche_seen_t *memory) {
  return memcpy(arche_resize(memory, 1, arche_test_model.seen_size), arche_present(), arche_test_model.seen_size);
}

/* Once the world is reset. `on_step` is called at each observation and each turn, while its events hold. */
void arche_conditions_reset(const arche_test_case_t *test, void (*on_step)(void));
arche_truth_t arche_holds(const arche_test_expectation_t *expectation, bool at_step);
/* A clause's piece: now, apart from any event; and by those values alone. */
arche_truth_t arche_at_rest(size_t clause);
arche_truth_t arche_evaluate(size_t clause, const arche_seen_t *seen);
void arche_use_up(const arche_test_expectation_t *expectation);
void arche_retire(const arche_test_expectation_t *expectation);
void arche_forget_events(void);
/* When one that counts time may next turn by itself; and that turn. */
arche_time_t arche_next_turn(void);
void arche_turn(void);
size_t arche_steps_now(void);
const arche_test_value_t *arche_value_of_case(size_t index);
bool arche_has_come(const arche_seen_t *seen, const arche_test_value_t *value);
bool arche_has_event_of(const arche_recent_t *step, size_t clause);
/* The observation that brought the event, which then lasts through its step. */
arche_recent_t *arche_first_with(arche_recent_t *step, size_t clause);
void arche_mark_answered(arche_recent_t *step, size_t clause);

/* ---- instant.c ---- */

/* As arche_holds between steps; but where it speaks of events, whether they came in this instant. Gives the values that
 * it last read too. */
arche_truth_t arche_holds_in_instant(const arche_test_expectation_t *expectation, const arche_seen_t **read);

/* ---- case.c ---- */

typedef enum { ARCHE_PASSED, ARCHE_FAILED, ARCHE_ENDED_IN_ERROR, ARCHE_ONLY_HELD, ARCHE_SKIPPED } arche_ending_t;

typedef struct {
  arche_ending_t ending;
  const char *where; /* Of the first reason for it. */
  arche_time_t at;
  arche_text_t reasons; /* These two are whole lines. */
  arche_text_t notes;
  bool judged_anything;
} arche_outcome_t;

void arche_run_case(const arche_test_case_t *test, arche_outcome_t *outcome);

/* ---- verdicts.c ---- */

/* Adds what the monitors have found. */
void arche_judge_checks(const arche_test_case_t *test, arche_outcome_t *outcome);
void arche_print_outcome(const arche_test_case_t *test, const arche_outcome_t *outcome);
/* A line of JSON, for archec. */
void arche_write_outcome(FILE *file, const char *name, const arche_outcome_t *outcome);

/* ---- watchdog.c ---- */

void arche_start_watchdog(void);
void arche_feed_watchdog(void);

/* ---- cues.c ---- */

/* Makes the next run that the file holds. */
void arche_follow_cues(FILE *cues);

#endif

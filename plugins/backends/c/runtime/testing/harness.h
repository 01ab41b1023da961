/* What arche_tests.c and the rest of the harness know of each other. The harness runs the modules on a virtual clock,
 * just as archec's simulator runs the model. It is for a desk and for CI, so it uses the heap and the C library. */
#ifndef ARCHE_HARNESS_H
#define ARCHE_HARNESS_H

#include "../arche_passings.h"
#include "../arche_print.h"
#include "../arche_real.h"

/* In place of an index. */
#define ARCHE_NONE SIZE_MAX

/* ---- The model ---- */

typedef struct {
  const char *name;
  size_t size;
  void (*write)(const void *fields);                                  /* As the members of a JSON object. */
  void (*show)(arche_passing_t how, size_t port, const void *fields); /* To the monitors; may be NULL. */
} arche_test_message_t;

/* A port is known here by its number in its module. Each list of names ends in NULL. */
typedef struct {
  const char *const *ports;
  const char *const *timers;
  const char *const *variables;
  void (*init)(void *self, arche_time_t now);
  void (*timeout)(void *self, arche_time_t now);
  void (*receive)(void *self, arche_time_t now, size_t port, size_t message, const void *fields);
  void (*settle)(void *self); /* May be NULL. */
  void (*write_variable)(const void *self, size_t variable);
  void (*list_states)(const void *self);
} arche_test_module_t;

typedef struct {
  const char *name;
  const arche_test_module_t *module;
  void *self;
  arche_clock_t *clock;
  arche_timer_t *timers;
  size_t parent;
  size_t first_port;  /* Among those of all parts. */
  void (*show)(void); /* To the monitors; may be NULL. */
} arche_test_part_t;

/* One direction of a port. */
typedef struct {
  size_t part;
  size_t port;
  bool sending;
} arche_test_gate_t;

/* One direction of a link. Each list of indices ends in ARCHE_NONE. */
typedef struct {
  const char *name;
  arche_test_gate_t from;
  arche_test_gate_t to;
  const size_t *messages;
  size_t link;
  size_t capacity; /* 0 if a composite sends the message on at once. */
  arche_time_t least_latency;
  arche_time_t greatest_latency;
  bool lossy;
} arche_test_channel_t;

typedef struct {
  const char *id;
  const char *where;
  bool has_formula;
  const char *beyond_c; /* Why C does not judge all that the simulator does; or NULL. */
} arche_test_check_t;

/* A member of arche_seen_t. */
typedef struct {
  const char *name;
  size_t offset;
  size_t size;
  size_t news_offset;                      /* Of the flag that says that an observation brings it. */
  size_t part;                             /* If it is one of that part's states. */
  void (*print)(const arche_seen_t *seen); /* NULL for an event and for a state. */
  bool is_event;
} arche_test_value_t;

/* ---- What drives a run ---- */

typedef struct {
  const char *name;
  arche_test_gate_t at; /* Its port is ARCHE_NONE if it sits at none. */
  size_t cuts;          /* A link. */
  size_t holds;
  const bool *is_in_force;
  const size_t *messages; /* Those that it filters. */
  void (*filter)(size_t message, const void *fields);
} arche_test_fault_t;

typedef struct {
  const char *name;
  void (*expire)(void);
  bool fires_last;
} arche_test_timer_t;

typedef struct {
  const char *name;
  void (*reset)(void);
  const arche_test_fault_t *faults;
  size_t fault_count;
  const arche_test_timer_t *timers;
  size_t timer_count;
} arche_test_rig_t;

/* A value, an event with the terms that must hold beside it, or only terms that must all hold. */
typedef struct {
  arche_reader_t read;     /* If its piece speaks of one observation alone. */
  arche_circuit_t circuit; /* If its piece counts time or looks back. */
  size_t output;
  const char *reads;   /* NULL if it has no piece. For each of its case's values, '1' if that reads it. */
  const char *kinship; /* Of an event: for each of those, a digit for how much it has to do with it. */
  size_t sameness;     /* Equal for those that ask the same. */
  size_t first_term;
  size_t term_count;
  bool is_event;
  bool is_negated;
  bool piece_is_steady;
  bool piece_is_event;
} arche_test_clause_t;

typedef enum { ARCHE_NOW, ARCHE_WITHIN, ARCHE_AT, ARCHE_EVENTUALLY, ARCHE_AT_NO_TIME, ARCHE_ALWAYS } arche_test_mode_t;

typedef struct {
  const char *where;
  const char *text;
  arche_test_mode_t mode;
  arche_time_t duration;
  size_t clause; /* Its terms, and theirs, follow it. */
  size_t clause_count;
} arche_test_expectation_t;

typedef struct {
  const char *name;
  const char *plan; /* NULL if it stands alone. */
  const char *title;
  const char *where;
  const char *skipped; /* Why it cannot run, in which case all that follows is empty; or NULL. */
  bool is_mistaken;    /* That is a fault of the model. */
  const arche_test_rig_t *rig;
  void (*lines)(void);
  const size_t *verifies; /* Checks. */
  const size_t *values;   /* Those that its expectations read. */
  const arche_test_clause_t *clauses;
  size_t clause_count;
} arche_test_case_t;

/* Something that a run with no case can be told to do: a procedure of its rig, or else a spontaneous transition. */
typedef struct {
  const char *name;
  void (*act)(void);
  size_t part;
  bool (*attempt)(void *self, arche_time_t now);
} arche_test_cue_t;

typedef struct {
  arche_watch_t *watch; /* These four are the monitors. */
  size_t seen_size;
  void (*start_monitors)(void);
  void (*step_monitors)(void);
  const arche_test_message_t *messages;
  const arche_test_part_t *parts;
  size_t part_count;
  const arche_test_channel_t *channels;
  size_t channel_count;
  const arche_test_check_t *checks;
  const arche_test_value_t *values;
  const char *incompleteness; /* Which part may do more than the model says, and why; or NULL. */
  const arche_test_case_t *const *cases;
  size_t case_count;
  const arche_test_rig_t *environment; /* These are only for `archec difftest`. */
  const arche_test_cue_t *cues;
  size_t cue_count;
} arche_test_model_t;

extern const arche_test_model_t arche_test_model;

/* ---- For a case's lines. Once the case has stopped, they do nothing. ---- */

/* `at` is negative if the step has none. It `acts` if it has a fault or a stimulus. */
void arche_test_step(const char *where, arche_time_t at, bool acts);
void arche_test_do(const char *name, void (*act)(void));
/* Gives whether no other transition of that line need be tried. */
bool arche_test_fire(const char *name, size_t part, bool (*attempt)(void *self, arche_time_t now));
void arche_test_cannot_fire(const char *where, size_t part);
void arche_test_wait(arche_time_t duration);
void arche_test_expect(arche_test_expectation_t line);

/* ---- For a rig's code, and for what the modules ask of their user ---- */

size_t arche_test_part_at(const void *self);
void arche_test_send(size_t part, size_t port, size_t message, const void *fields);
void arche_test_input(size_t part, size_t port, size_t message, const void *fields);
bool arche_test_has_room(size_t part, size_t port, size_t message);
void arche_test_pass(size_t fault, size_t message, const void *fields, arche_time_t delay);
void arche_test_discard(size_t fault, size_t message, const void *fields);
void arche_test_start_timer(size_t timer, arche_time_t delay);
void arche_test_stop_timer(size_t timer);
void arche_test_settle(size_t part);
void arche_test_suspend(size_t part, int change);
void arche_test_restart(size_t part);
arche_time_t arche_test_now(void);
/* Gives the value back. That it is unknown is a run-time error. */
const void *arche_test_needed(const void *value, bool is_known, const char *name, const char *where);

/* A choice is an integer, or the bits of a double. */
int64_t arche_test_choose(int64_t usual);
/* For one scalar of an `extern fn`'s result. */
void arche_test_stub(size_t part, size_t function, size_t scalar, int64_t choice);
int64_t arche_test_stubbed(size_t part, size_t function, size_t scalar, int64_t lowest);

/* Around a call into a part's module. The second takes what the first gave. */
size_t arche_test_enter(size_t part);
void arche_test_leave(size_t caller);
/* Around a call in an expectation. It is a move of that name, or with NULL none. Then its result is printed. */
void arche_test_begin_call(const char *move);
void arche_test_end_call(const char *move, const char *text);
void arche_test_end_result(void);

/* ---- For writing values ---- */

void arche_json_open(char bracket);
void arche_json_close(char bracket);
void arche_json_key(const char *key);
void arche_json_text(const char *text);
void arche_json_bool(bool value);
void arche_json_signed(int64_t value);
void arche_json_unsigned(uint64_t value);
void arche_json_real(double value);
void arche_test_is_in(const char *state);

#endif

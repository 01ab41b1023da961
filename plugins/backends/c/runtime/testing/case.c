/* Goes through the lines of one case. */
#include "internal.h"

#define TIME_AFTER_LAST_LINE INT64_C(10000000)

typedef struct {
  arche_test_expectation_t expectation;
  bool was_known;
} watched_t;

static struct {
  const arche_test_case_t *test;
  arche_outcome_t *outcome;
  const char *line;   /* The one that is running. */
  arche_time_t began; /* Its `step`. */
  arche_time_t acted_at;
  bool has_expected; /* Since then. */
  size_t expectations;
  watched_t *watched;
  size_t watched_count;
  const arche_test_expectation_t *awaited;
  bool has_come;
} run;

static arche_text_t message;
static arche_text_t results; /* Of the calls that the latest judgement made. */

static arche_word_t now(void) { return arche_duration(arche_world.now); }

static void conclude(arche_ending_t ending, const char *where, const char *why) {
  run.outcome->ending = ending;
  run.outcome->where = where;
  run.outcome->at = arche_world.now;
  arche_append(&run.outcome->reasons, "%s: %s\n", where, why);
}

static bool has_stopped(void) {
  if (run.outcome->ending == ARCHE_PASSED && arche_observer.errors > 0) {
    conclude(ARCHE_ENDED_IN_ERROR, arche_observer.error_where, arche_letters(&arche_observer.error));
  }
  return run.outcome->ending != ARCHE_PASSED;
}

/* For what `message` says. */
static void stop(arche_ending_t ending, const char *where) {
  if (!has_stopped()) conclude(ending, where, arche_letters(&message));
  arche_empty(&message);
}

static bool is_read_by(const arche_test_expectation_t *expectation, size_t value) {
  for (size_t i = 0; i < expectation->clause_count; i++) {
    const char *reads = run.test->clauses[expectation->clause + i].reads;
    if (reads != NULL && reads[value] == '1') return true;
  }
  return false;
}

/* ": brakes is in Idle, ctrl.speed = 3" */
static void add_values(const arche_test_expectation_t *expectation, const arche_seen_t *seen) {
  const size_t start = message.length;
  size_t named = ARCHE_NONE;
  arche_append(&message, "%s", arche_letters(&results));
  for (size_t i = 0; run.test->values[i] != ARCHE_NONE; i++) {
    const arche_test_value_t *value = arche_value_of_case(i);
    if (!is_read_by(expectation, i)) continue;
    if (value->print != NULL) {
      arche_append(&message, ", %s = ", value->name);
      arche_observer.listener = &message;
      value->print(seen);
      arche_observer.listener = NULL;
    } else if (value->part != ARCHE_NONE && value->part != named) {
      named = value->part;
      arche_append(&message, ", %s is in ", arche_test_model.parts[named].name);
      (void)arche_append_states(&message, named, " and ", false);
    }
  }
  if (message.length > start) message.letters[start] = ':';
}

static void fail(const arche_test_expectation_t *expectation, const arche_seen_t *seen) {
  add_values(expectation, seen);
  stop(ARCHE_FAILED, expectation->where);
}

/* Ends the case if judging the expectation met a run-time error, and otherwise gives its truth back. */
static arche_truth_t checked(const arche_test_expectation_t *expectation, arche_truth_t truth) {
  if (arche_observer.judging_error == NULL) return truth;
  arche_append(&message, "at %s, judging %s met %s", now().letters, expectation->text, arche_observer.judging_error);
  arche_observer.judging_error = NULL;
  stop(ARCHE_ENDED_IN_ERROR, expectation->where);
  return truth;
}

static arche_truth_t holds(const arche_test_expectation_t *expectation, bool at_step) {
  arche_empty(&results);
  return checked(expectation, arche_holds(expectation, at_step));
}

static void judge(watched_t *watched, bool at_step) {
  const arche_test_expectation_t *expectation = &watched->expectation;
  const bool forbids = expectation->mode == ARCHE_AT_NO_TIME;
  const arche_truth_t truth = holds(expectation, at_step);
  watched->was_known = watched->was_known || truth != ARCHE_UNKNOWN;
  if (truth != arche_truth(forbids)) return;
  arche_append(&message, "expected %s %s, but at %s it %s", expectation->text, forbids ? "never to hold" : "always",
               now().letters, forbids ? "holds" : "does not hold");
  fail(expectation, arche_present());
}

static void after_step(void) {
  for (size_t i = 0; i < run.watched_count; i++) judge(&run.watched[i], true);
  if (run.awaited == NULL || run.has_come || holds(run.awaited, true) != ARCHE_TRUE) return;
  run.has_come = true;
  arche_use_up(run.awaited);
}

static void between_steps(void) {
  for (size_t i = 0; i < run.watched_count; i++) judge(&run.watched[i], false);
  if (run.awaited != NULL && holds(run.awaited, false) == ARCHE_TRUE) run.has_come = true;
}

/* Runs all that is due before `time`, or `through` that instant. It ends early once the case has what it awaits. */
static void run_to(arche_time_t time, bool through) {
  while (!has_stopped() && !run.has_come) {
    const arche_due_t next = arche_world_next();
    const arche_time_t turn = arche_next_turn() > arche_world.now ? arche_next_turn() : arche_world.now;
    const bool is_over = arche_earlier(next.due, turn) > (through ? time : time - 1);
    arche_world_pass_time(is_over ? time : arche_earlier(next.due, turn));
    if (is_over) return;
    if (turn < next.due) {
      arche_turn();
      between_steps();
    } else if (arche_world.moves < arche_world.most_moves) {
      arche_world_take(next);
    } else {
      arche_append(&message, "at %s, it had taken %llu steps, which is the limit of `--max-steps`", now().letters,
                   (unsigned long long)arche_world.most_moves);
      stop(ARCHE_ENDED_IN_ERROR, run.line);
    }
  }
}

static bool reaches(arche_time_t time, const char *where) {
  if (time >= arche_world.now) return true;
  arche_append(&message, "%s is already past: the lines before this ran until %s", arche_duration(time).letters,
               now().letters);
  stop(ARCHE_ENDED_IN_ERROR, where);
  return false;
}

static arche_truth_t holds_in_instant(const arche_test_expectation_t *expectation, const arche_seen_t **read) {
  arche_empty(&results);
  return checked(expectation, arche_holds_in_instant(expectation, read));
}

static void await(const arche_test_expectation_t *expectation, arche_time_t deadline) {
  const arche_word_t from = now();
  const arche_seen_t *read = NULL;
  if (holds_in_instant(expectation, &read) == ARCHE_TRUE) return;
  run.awaited = expectation;
  run_to(deadline, true);
  if (!run.has_come && !has_stopped()) between_steps();
  run.awaited = NULL;
  if (!run.has_come) {
    const bool is_within = expectation->mode == ARCHE_WITHIN;
    arche_append(&message, "expected %s %s%s, but it did not hold from %s to %s", expectation->text,
                 is_within ? "within " : "eventually", is_within ? arche_duration(expectation->duration).letters : "",
                 from.letters, arche_duration(deadline).letters);
    fail(expectation, arche_present());
  }
  run.has_come = false;
}

static void ask(const arche_test_expectation_t *expectation, arche_time_t time) {
  const arche_seen_t *read = NULL;
  run_to(time, true);
  if (has_stopped()) return;
  const arche_truth_t truth = holds_in_instant(expectation, &read);
  if (truth == ARCHE_TRUE) return;
  arche_append(&message, "expected %s, but at %s it %s", expectation->text, now().letters,
               truth == ARCHE_FALSE ? "does not hold" : "is unknown");
  fail(expectation, read);
}

void arche_test_expect(arche_test_expectation_t line) {
  const arche_test_expectation_t *expectation = &line;
  if (has_stopped()) return;
  run.has_expected = true;
  run.expectations++;
  if (expectation->mode == ARCHE_AT_NO_TIME || expectation->mode == ARCHE_ALWAYS) {
    run.watched = arche_resize(run.watched, run.watched_count + 1, sizeof *run.watched);
    run.watched[run.watched_count] = (watched_t){line, false};
    judge(&run.watched[run.watched_count++], false);
    return;
  }
  const arche_time_t end =
      expectation->mode == ARCHE_NOW ? arche_world.now : arche_later(run.began, expectation->duration);
  const bool waits = expectation->mode == ARCHE_WITHIN || expectation->mode == ARCHE_EVENTUALLY;
  if (reaches(end, expectation->where)) (waits ? await : ask)(expectation, end);
  arche_retire(expectation);
}

void arche_test_step(const char *where, arche_time_t at, bool acts) {
  if (has_stopped()) return;
  run.line = where;
  if (at >= 0 && reaches(at, where)) run_to(at, false);
  run.began = arche_world.now;
  if (!acts) return;
  /* Lines that act one after another are one stimulus, and what follows asks about that. */
  if (run.acted_at != run.began || run.has_expected) arche_forget_events();
  run.acted_at = run.began;
  run.has_expected = false;
}

void arche_test_do(const char *name, void (*act)(void)) {
  if (!has_stopped()) arche_world_act(name, act);
}

bool arche_test_fire(const char *name, size_t part, bool (*attempt)(void *self, arche_time_t now)) {
  return has_stopped() || arche_world_attempt(name, part, attempt);
}

void arche_test_cannot_fire(const char *where, size_t part) {
  arche_append(&message, "at %s, this cannot fire: %s is ", now().letters, arche_test_model.parts[part].name);
  arche_append(&message, "%s", arche_is_suspended(part) ? "frozen" : "not where it starts, or it is not enabled there");
  stop(ARCHE_ENDED_IN_ERROR, where);
}

void arche_test_wait(arche_time_t duration) { run_to(arche_later(arche_world.now, duration), false); }

void arche_test_begin_call(const char *move) {
  arche_observer.is_judging = false;
  arche_world.is_asking = move == NULL;
}

void arche_test_end_call(const char *move, const char *text) {
  arche_world.is_asking = false;
  if (move != NULL) arche_end_move(move);
  arche_append(&results, ", %s = ", text);
  arche_observer.listener = &results;
}

void arche_test_end_result(void) {
  arche_observer.listener = NULL;
  arche_observer.is_judging = true;
}

static void add_doubts(void) {
  size_t blind = 0;
  for (size_t i = 0; i < run.watched_count; i++) {
    const arche_test_expectation_t *expectation = &run.watched[i].expectation;
    if (run.watched[i].was_known) continue;
    blind++;
    if (!has_stopped()) {
      arche_append(&run.outcome->notes, "note: %s: %s was unknown throughout, so this checked nothing\n",
                   expectation->where, expectation->text);
    }
  }
  run.outcome->judged_anything = run.expectations > blind;
  bool has_formula = false;
  for (const size_t *check = run.test->verifies; *check != ARCHE_NONE; check++) {
    has_formula = has_formula || arche_test_model.checks[*check].has_formula;
  }
  if (!has_stopped() && run.expectations == 0 && !has_formula) {
    arche_append(&run.outcome->notes, "note: it expects nothing, and verifies no requirement that has a formula\n");
  }
}

void arche_run_case(const arche_test_case_t *test, arche_outcome_t *outcome) {
  free(run.watched);
  memset(&run, 0, sizeof run);
  run.test = test;
  run.outcome = outcome;
  run.acted_at = -1;
  arche_world_reset(test->rig);
  arche_conditions_reset(test, after_step);
  arche_json_to(&message);
  arche_json_text(test->name);
  arche_trace_heading("case", arche_letters(&message));
  arche_empty(&message);

  arche_world_start();
  test->lines();
  run.line = test->where;
  run_to(arche_later(arche_world.now, TIME_AFTER_LAST_LINE), true);
  if (!has_stopped()) between_steps();
  (void)has_stopped();
  arche_world_end();
  add_doubts();
}

/* Whether what a case expects holds, after each step and between steps. */
#include "internal.h"

/* Only a livelock has so many, and it must not eat the memory. */
enum { MOST_RECENT = 100000 };

/* A piece that counts time or looks back is followed from the start of the run. */
typedef struct {
  arche_cell_t *cells; /* NULL if it is not, or no longer. */
  arche_time_t due;
  bool has_edge; /* These two are of the latest look or step. */
  bool has_failed;
  arche_truth_t at_step; /* These two are of the latest `on_step`. */
  arche_time_t stepped_at;
} followed_t;

arche_conditions_t arche_conditions;

static followed_t *followed;   /* For each clause. */
static arche_recent_t *latest; /* The latest observation, if it is among the recent ones. */
static arche_time_t instant;   /* Of those. */

static size_t clause_count(void) { return arche_conditions.test != NULL ? arche_conditions.test->clause_count : 0; }

static arche_moment_t look_at(const arche_seen_t *seen) {
  return (arche_moment_t){.seen = seen, .now = arche_world.now};
}

const arche_test_value_t *arche_value_of_case(size_t index) {
  return &arche_test_model.values[arche_conditions.test->values[index]];
}

bool arche_has_come(const arche_seen_t *seen, const arche_test_value_t *value) {
  return value->is_event && ((const arche_event_t *)((const char *)seen + value->offset))->holds;
}

static bool is_news(const arche_seen_t *seen, const arche_test_value_t *value) {
  return value->news_offset != ARCHE_NONE && *(const bool *)((const char *)seen + value->news_offset);
}

static bool reads_any(size_t clause, const arche_seen_t *seen,
                      bool (*test)(const arche_seen_t *, const arche_test_value_t *)) {
  const char *reads = arche_clause_at(clause)->reads;
  for (size_t i = 0; reads[i] != '\0'; i++) {
    if (reads[i] == '1' && test(seen, arche_value_of_case(i))) return true;
  }
  return false;
}

bool arche_has_event_of(const arche_recent_t *step, size_t clause) {
  return step->findings[clause].has_edge || reads_any(clause, step->seen, arche_has_come);
}

arche_recent_t *arche_first_with(arche_recent_t *step, size_t clause) {
  while (step->earlier != NULL && arche_has_event_of(step->earlier, clause) &&
         !reads_any(clause, step->seen, is_news)) {
    step = step->earlier;
  }
  return step;
}

void arche_mark_answered(arche_recent_t *step, size_t clause) {
  step->answered = arche_resize(step->answered, step->answered_count + 1, sizeof *step->answered);
  step->answered[step->answered_count++] = arche_clause_at(clause)->sameness;
}

size_t arche_steps_now(void) { return instant == arche_world.now ? arche_conditions.recent_count : 0; }

static void keep_only(size_t count) {
  while (arche_conditions.recent_count > count) {
    arche_recent_t *step = arche_conditions.recent[--arche_conditions.recent_count];
    free(step->seen);
    free(step->findings);
    free(step->answered);
    free(step);
    latest = NULL;
  }
}

static void keep_step(const arche_moment_t *moment) {
  keep_only(instant == arche_world.now ? MOST_RECENT - 1 : 0);
  instant = arche_world.now;
  const size_t count = arche_conditions.recent_count++;
  arche_conditions.recent =
      (arche_recent_t **)arche_resize((void *)arche_conditions.recent, count + 1, sizeof(arche_recent_t *));
  latest = arche_conditions.recent[count] = arche_renew(NULL, 1, sizeof *latest);
  latest->seen = arche_copy_present(NULL);
  latest->findings = arche_renew(NULL, clause_count(), sizeof *latest->findings);
  for (size_t i = 0; i < clause_count(); i++) {
    if (followed[i].cells != NULL)
      latest->findings[i] = (arche_finding_at_t){followed[i].at_step, followed[i].has_edge};
  }
  latest->earlier = moment->repeats && count > 0 ? arche_conditions.recent[count - 1] : NULL;
  latest->number = latest->earlier != NULL ? latest->earlier->number : count + 1;
}

static arche_truth_t update(size_t clause, const arche_moment_t *moment) {
  const arche_circuit_t *circuit = &arche_clause_at(clause)->circuit;
  followed_t *own = &followed[clause];
  const arche_pass_t pass = arche_circuit_observe(circuit, own->cells, NULL, moment);
  own->due = moment->is_step || pass.due > moment->now ? pass.due : moment->now + 1;
  own->has_edge = pass.has_edge;
  own->has_failed = false;
  for (size_t i = 0; i < circuit->count; i++) own->has_failed = own->has_failed || own->cells[i].has_failed;
  return own->cells[arche_clause_at(clause)->output].value;
}

static void observe(const arche_moment_t *moment) {
  bool has_event = false;
  for (size_t i = 0; arche_conditions.test->values[i] != ARCHE_NONE; i++) {
    has_event = has_event || arche_has_come(moment->seen, arche_value_of_case(i));
  }
  for (size_t i = 0; i < clause_count(); i++) {
    if (followed[i].cells == NULL) continue;
    followed[i].at_step = update(i, moment);
    followed[i].stepped_at = moment->now;
    has_event = has_event || followed[i].has_edge;
  }
  latest = NULL;
  if (has_event || moment->goes_on) keep_step(moment);
  arche_conditions.on_step();
}

void arche_conditions_reset(const arche_test_case_t *test, void (*on_step)(void)) {
  for (size_t i = 0; i < clause_count(); i++) free(followed[i].cells);
  keep_only(0);
  arche_conditions.test = test;
  arche_conditions.on_step = on_step;
  followed = arche_renew(followed, clause_count(), sizeof *followed);
  for (size_t i = 0; i < clause_count(); i++) {
    const arche_circuit_t *circuit = &arche_clause_at(i)->circuit;
    if (circuit->count == 0) continue;
    followed[i] = (followed_t){
        .cells = arche_resize(NULL, circuit->count, sizeof(arche_cell_t)), .due = ARCHE_NEVER, .stepped_at = -1};
    arche_circuit_reset(circuit, followed[i].cells);
  }
  arche_test_model.watch->on_step = observe;
}

arche_truth_t arche_evaluate(size_t clause, const arche_seen_t *seen) {
  const arche_moment_t moment = look_at(seen);
  arche_observer.is_judging = true;
  const arche_reading_t reading = arche_clause_at(clause)->read(&moment);
  arche_observer.is_judging = false;
  return arche_truth_read(reading);
}

static arche_truth_t piece_now(size_t clause, bool at_step) {
  const arche_moment_t look = look_at(arche_present());
  if (followed[clause].cells == NULL) return arche_evaluate(clause, look.seen);
  const arche_truth_t truth = at_step ? followed[clause].at_step : update(clause, &look);
  if (followed[clause].has_failed) arche_observer.judging_error = "a run-time error";
  return truth;
}

static arche_truth_t clause_now(size_t index, bool at_step) {
  const arche_test_clause_t *clause = arche_clause_at(index);
  arche_truth_t truth = clause->reads != NULL ? piece_now(index, at_step) : ARCHE_TRUE;
  for (size_t i = 0; i < clause->term_count && truth != ARCHE_FALSE; i++) {
    truth = arche_both(truth, clause_now(clause->first_term + i, at_step));
  }
  return clause->is_negated ? arche_opposite(truth) : truth;
}

arche_truth_t arche_holds(const arche_test_expectation_t *expectation, bool at_step) {
  return clause_now(expectation->clause, at_step);
}

arche_truth_t arche_at_rest(size_t clause) {
  const followed_t *own = &followed[clause];
  if (own->cells == NULL || arche_clause_at(clause)->piece_is_steady) return piece_now(clause, false);
  if (arche_clause_at(clause)->piece_is_event) return own->at_step == ARCHE_UNKNOWN ? ARCHE_UNKNOWN : ARCHE_FALSE;
  return piece_now(clause, own->stepped_at == arche_world.now);
}

void arche_use_up(const arche_test_expectation_t *expectation) {
  for (size_t i = expectation->clause; i < expectation->clause + expectation->clause_count; i++) {
    if (arche_clause_at(i)->is_event && latest != NULL && arche_has_event_of(latest, i))
      arche_mark_answered(arche_first_with(latest, i), i);
  }
}

void arche_retire(const arche_test_expectation_t *expectation) {
  for (size_t i = expectation->clause; i < expectation->clause + expectation->clause_count; i++) {
    free(followed[i].cells);
    followed[i].cells = NULL;
  }
}

void arche_forget_events(void) {
  keep_only(0);
  for (size_t i = 0; i < clause_count(); i++) followed[i].stepped_at = -1;
}

arche_time_t arche_next_turn(void) {
  arche_time_t next = ARCHE_NEVER;
  for (size_t i = 0; i < clause_count(); i++) {
    if (followed[i].cells != NULL) next = arche_earlier(next, followed[i].due);
  }
  return next;
}

void arche_turn(void) {
  const arche_moment_t look = look_at(arche_present());
  observe(&look);
}

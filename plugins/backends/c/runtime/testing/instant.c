/* One judgement of a condition over the steps of the present instant. It may join events that came at different steps,
 * and each of its values is read at the event that it stands beside. */
#include "internal.h"

/* An event whose terms are being judged, and where it came. */
typedef struct occasion occasion_t;
struct occasion {
  const occasion_t *outer;
  size_t event;
  arche_recent_t *step;
  bool is_premise; /* As `A` is in `A implies B`. */
};

typedef struct {
  size_t event;
  arche_recent_t *step;
  const arche_recent_t *asker; /* Where the event that it stands beside came. */
} answer_t;

static const occasion_t *occasion; /* The innermost. */
static answer_t *answers;
static size_t answer_count;
static arche_seen_t *values;

static arche_truth_t judge(size_t index, arche_truth_t wanted);

static bool is_timeless(size_t clause) { return arche_clause_at(clause)->read != NULL; }

static void take(size_t index, const arche_seen_t *from) {
  const arche_test_value_t *value = arche_value_of_case(index);
  memcpy((char *)values + value->offset, (const char *)from + value->offset, value->size);
}

static void take_all(size_t clause, const arche_seen_t *from) {
  for (size_t i = 0; arche_clause_at(clause)->reads[i] != '\0'; i++) {
    if (arche_clause_at(clause)->reads[i] == '1') take(i, from);
  }
}

static arche_truth_t at_step(size_t clause, const arche_recent_t *step) {
  take_all(clause, step->seen);
  return is_timeless(clause) ? arche_evaluate(clause, values) : step->findings[clause].truth;
}

/* So `(p sends M) == (q receives M)` compares what came in the instant, at whichever steps. */
static arche_truth_t with_all_events(size_t clause, const arche_recent_t *step) {
  if (!is_timeless(clause)) return at_step(clause, step);
  take_all(clause, step->seen);
  for (size_t i = 0; arche_clause_at(clause)->reads[i] != '\0'; i++) {
    for (size_t other = 0; arche_clause_at(clause)->reads[i] == '1' && other < arche_steps_now(); other++) {
      const arche_seen_t *there = arche_conditions.recent[other]->seen;
      if (arche_has_come(there, arche_value_of_case(i))) take(i, there);
    }
  }
  return arche_evaluate(clause, values);
}

/* For an event inside a comparison, or under `for` or the like. */
static arche_truth_t unless_a_step_decides(size_t clause) {
  const arche_truth_t at_rest = arche_at_rest(clause);
  const arche_truth_t deciding = arche_truth(is_timeless(clause) && at_rest == ARCHE_FALSE);
  for (size_t i = 0; i < arche_steps_now(); i++) {
    const arche_recent_t *step = arche_conditions.recent[i];
    if (arche_has_event_of(step, clause) && with_all_events(clause, step) == deciding) return deciding;
  }
  return at_rest;
}

/* Those of the event that has most to do with it, or else the present ones. */
static const arche_seen_t *closest_values(size_t value) {
  const arche_seen_t *closest = arche_present();
  char most = '0';
  for (const occasion_t *each = occasion; each != NULL; each = each->outer) {
    if (arche_clause_at(each->event)->kinship[value] <= most) continue;
    most = arche_clause_at(each->event)->kinship[value];
    closest = each->step->seen;
  }
  return closest;
}

static arche_truth_t value_of(size_t clause) {
  const bool has_event = !arche_clause_at(clause)->piece_is_steady;
  if (occasion == NULL) return has_event ? unless_a_step_decides(clause) : arche_at_rest(clause);
  /* What looks back does so from the event that it stands beside. */
  if (!is_timeless(clause)) return at_step(clause, occasion->step);
  if (has_event) return unless_a_step_decides(clause);
  for (size_t i = 0; arche_clause_at(clause)->reads[i] != '\0'; i++) {
    if (arche_clause_at(clause)->reads[i] == '1') take(i, closest_values(i));
  }
  return arche_evaluate(clause, values);
}

static const arche_recent_t *asker(void) {
  return occasion != NULL ? arche_first_with(occasion->step, occasion->event) : NULL;
}

/* In `A implies B`, a `B` is no answer to an `A` that came after it; and at the step of an `A`, it is that one's. */
static bool can_follow_premise(const arche_recent_t *step) {
  for (const occasion_t *each = occasion; each != NULL; each = each->outer) {
    if (!each->is_premise || step->number == each->step->number) continue;
    if (step->number < each->step->number || arche_has_event_of(step, each->event)) return false;
  }
  return true;
}

/* An event answers a condition once. So in `A implies B` each `A` needs a `B` of its own, unless they share a step. */
static bool can_answer(size_t event, arche_recent_t *step) {
  if (!can_follow_premise(step)) return false;
  const arche_recent_t *first = arche_first_with(step, event);
  for (size_t i = 0; i < first->answered_count; i++) {
    if (first->answered[i] == arche_clause_at(event)->sameness) return false;
  }
  if (first != step && occasion != NULL && occasion->step == step) return true;
  for (size_t i = 0; i < answer_count; i++) {
    if (answers[i].step == first && answers[i].event == event && answers[i].asker != asker()) return false;
  }
  return true;
}

static arche_truth_t all_terms(size_t index, arche_truth_t wanted) {
  arche_truth_t truth = ARCHE_TRUE;
  for (size_t i = 0; i < arche_clause_at(index)->term_count && truth != ARCHE_FALSE; i++) {
    truth = arche_both(truth, judge(arche_clause_at(index)->first_term + i, wanted));
  }
  return truth;
}

static arche_truth_t came_at(size_t event, arche_recent_t *step, arche_truth_t wanted) {
  const size_t earlier_answers = answer_count;
  const occasion_t here = {occasion, event, step, wanted == ARCHE_FALSE};
  arche_truth_t truth = at_step(event, step);
  occasion = &here;
  if (truth != ARCHE_FALSE) truth = arche_both(truth, all_terms(event, wanted));
  occasion = here.outer;
  if (truth != wanted) answer_count = earlier_answers;
  if (truth == ARCHE_TRUE && wanted == truth) {
    answers = arche_resize(answers, answer_count + 1, sizeof *answers);
    answers[answer_count++] = (answer_t){event, arche_first_with(step, event), asker()};
  }
  return truth;
}

/* Whether the event came at a step at which its terms hold. */
static arche_truth_t came(size_t event, arche_truth_t wanted) {
  arche_truth_t truth =
      arche_at_rest(event) == ARCHE_UNKNOWN ? arche_both(ARCHE_UNKNOWN, all_terms(event, wanted)) : ARCHE_FALSE;
  for (size_t i = 0; i < arche_steps_now() && truth != ARCHE_TRUE; i++) {
    arche_recent_t *step = arche_conditions.recent[i];
    if (arche_has_event_of(step, event) && (wanted != ARCHE_TRUE || can_answer(event, step))) {
      truth = arche_either(truth, came_at(event, step, wanted));
    }
  }
  return truth;
}

static arche_truth_t judge(size_t index, arche_truth_t wanted) {
  const arche_test_clause_t *clause = arche_clause_at(index);
  const arche_truth_t inside = clause->is_negated ? arche_opposite(wanted) : wanted;
  const arche_truth_t truth =
      clause->is_event ? came(index, inside) : (clause->reads != NULL ? value_of(index) : all_terms(index, inside));
  return clause->is_negated ? arche_opposite(truth) : truth;
}

arche_truth_t arche_holds_in_instant(const arche_test_expectation_t *expectation, const arche_seen_t **read) {
  const uint64_t moves = arche_world.moves;
  values = arche_copy_present(values);
  answer_count = 0;
  const arche_truth_t truth = judge(expectation->clause, ARCHE_TRUE);
  for (size_t i = 0; truth == ARCHE_TRUE && i < answer_count; i++)
    arche_mark_answered(answers[i].step, answers[i].event);
  /* A function that it calls may be a step. */
  *read = arche_world.moves == moves ? values : arche_present();
  return truth;
}

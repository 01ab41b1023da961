#include "arche_watch.h"

/* ---- The two plain methods ---- */

static arche_wake_t arche_judge_invariant(arche_monitor_t *monitor, const arche_moment_t *moment,
                                          const arche_pass_t *pass) {
  const arche_property_t *property = monitor->property;
  const arche_cell_t *cell = &monitor->cells[property->claim];
  const arche_truth_t claim = monitor->is_triggered ? cell->value : ARCHE_TRUE;
  const bool is_again = property->counts_each && !property->trigger_is_event && (!moment->repeats || cell->is_news);
  const arche_wake_t wake = {pass->due, pass->lull};
  arche_note_errors(monitor, monitor->cells, monitor->is_triggered);
  if ((claim == ARCHE_FALSE) && ((monitor->last_answer != ARCHE_FALSE) || monitor->is_new_trigger || is_again)) {
    arche_violate(monitor, 1, moment->now);
  }
  if ((claim == ARCHE_UNKNOWN) && (pass->is_clouded || property->needs_every_answer)) {
    monitor->was_unknown = true;
  }
  monitor->has_held = monitor->has_held || (monitor->is_triggered && (claim == ARCHE_TRUE));
  monitor->last_answer = claim;
  return wake;
}

const arche_method_t arche_invariant = {arche_judge_invariant, NULL};

static void arche_open_window(arche_monitor_t *monitor, arche_time_t now) {
  arche_queue_t *open = &monitor->open;
  if (monitor->property->length == ARCHE_NEVER) {
    /* With no deadline, only their number matters. */
    open->length += (open->length < UINT32_MAX) ? 1u : 0u;
  } else {
    /* With no room, it takes the newest one's place. The oldest and the latest decide the verdict. */
    if (open->length == ARCHE_MONITOR_TRIGGERS) {
      open->length--;
      monitor->clouded = (monitor->clouded > open->length) ? open->length : monitor->clouded;
    }
    monitor->times[arche_queue_add(open, ARCHE_MONITOR_TRIGGERS)] = now;
  }
}

static arche_time_t arche_window_deadline(const arche_monitor_t *monitor) {
  const bool has_one = (monitor->open.length > 0u) && (monitor->property->length != ARCHE_NEVER);
  return has_one ? arche_after(monitor->times[monitor->open.oldest], monitor->property->length) : ARCHE_NEVER;
}

static void arche_expire_oldest(arche_monitor_t *monitor, arche_time_t now) {
  if (monitor->clouded > 0u) {
    monitor->was_unknown = true;
    monitor->clouded--;
  } else if (monitor->property->awaits) {
    arche_violate(monitor, 1, now);
  } else {
    monitor->has_held = true;
  }
  monitor->open.oldest = (monitor->open.oldest + 1u) % ARCHE_MONITOR_TRIGGERS;
  monitor->open.length--;
}

static arche_wake_t arche_judge_window(arche_monitor_t *monitor, const arche_moment_t *moment,
                                       const arche_pass_t *pass) {
  const arche_property_t *property = monitor->property;
  const arche_truth_t answer = monitor->cells[property->claim].value;
  /* While a condition and its answer stay as they are, the first of its observations has the earliest deadline. */
  if (monitor->is_new_trigger ||
      (monitor->is_triggered && !property->trigger_is_event && (answer != monitor->last_answer))) {
    arche_open_window(monitor, moment->now);
  }
  monitor->last_answer = answer;
  arche_note_errors(monitor, monitor->cells, monitor->open.length > 0u);
  if (answer == ARCHE_UNKNOWN) {
    monitor->clouded = monitor->open.length;
  }
  if ((answer == arche_truth(property->awaits)) && (monitor->open.length > 0u)) {
    monitor->has_held = monitor->has_held || property->awaits;
    if (!property->awaits) {
      arche_violate(monitor, (int64_t)monitor->open.length, moment->now);
    }
    monitor->open.length = 0u;
    monitor->clouded = 0u;
  }
  while (!moment->is_step && (arche_window_deadline(monitor) <= moment->now)) {
    arche_expire_oldest(monitor, moment->now);
  }
  monitor->deadline = arche_window_deadline(monitor);
  /* A condition that goes on holding asks for its answer again, once this step's events are over. */
  const bool asks_again = pass->is_unsettled && !property->trigger_is_event && (property->length > 0);
  const arche_wake_t wake = {arche_earlier(pass->due, monitor->deadline),
                             arche_earlier(pass->lull, asks_again ? property->length : ARCHE_NEVER)};
  return wake;
}

static void arche_close_window(arche_monitor_t *monitor) {
  if (monitor->open.length == 0u) {
    /* Nothing is owed. */
  } else if (monitor->property->awaits || (monitor->property->length != ARCHE_NEVER)) {
    monitor->is_awaiting = true;
  } else if (monitor->clouded > 0u) {
    monitor->was_unknown = true;
  } else {
    monitor->has_held = true;
  }
}

const arche_method_t arche_window = {arche_judge_window, arche_close_window};

/* ---- What all monitors do ---- */

/* Counts each event, or each unbroken stretch of a condition. */
static void arche_note_trigger(arche_monitor_t *monitor, const arche_moment_t *moment) {
  const arche_property_t *property = monitor->property;
  const arche_cell_t *trigger = &monitor->cells[property->trigger];
  monitor->was_triggered = monitor->is_triggered;
  monitor->is_triggered = (!property->has_trigger || (trigger->value == ARCHE_TRUE)) &&
                          !(property->is_only_at_start && monitor->has_started);
  monitor->has_started = true;
  const bool comes_again = property->trigger_is_event && (!moment->repeats || trigger->is_news);
  monitor->is_new_trigger = monitor->is_triggered && (!monitor->was_triggered || comes_again);
  if (property->has_trigger && monitor->is_new_trigger) {
    monitor->result.triggers++;
  }
}

static void arche_note_blind_spots(arche_monitor_t *monitor, bool hears) {
  const arche_property_t *property = monitor->property;
  bool sees_claim = monitor->is_triggered;
  for (size_t i = property->has_trigger ? (property->trigger + 1u) : 0u; i < property->circuit.count; i++) {
    const arche_gate_t *gate = &property->circuit.gates[i];
    if (monitor->is_triggered && gate->is_watched && (monitor->cells[i].value == ARCHE_UNKNOWN)) {
      sees_claim = false;
      monitor->hid_message = monitor->hid_message || gate->is_only_at_messages;
      monitor->hid_claim = monitor->hid_claim || !gate->is_only_at_messages;
    }
  }
  monitor->saw_claim = monitor->saw_claim || sees_claim;
  monitor->saw_message = monitor->saw_message || (sees_claim && hears);
}

/* A step counts as taken at its own time, but what it does is done only when its thread gets to it. */
static void arche_note_lateness(arche_monitor_t *monitor, arche_time_t now) {
  const arche_time_t length = monitor->property->length;
  arche_time_t deadline = monitor->deadline;
  if (monitor->is_new_trigger) {
    deadline = arche_earlier(deadline, arche_after(now, length));
  }
  const bool awaits = monitor->property->awaits || (monitor->property->future != NULL);
  if (awaits && (length > 0) && (deadline < monitor->watch->acted_at)) {
    monitor->was_late = true;
    arche_tell(monitor->watch, deadline, monitor->property->id, "may be violated: its thread ran past this deadline");
  }
}

static void arche_show(arche_monitor_t *monitor, const arche_moment_t *moment) {
  arche_wake_t wake = {ARCHE_NEVER, ARCHE_NEVER};
  if (!monitor->result.gave_up) {
    const arche_pass_t pass = arche_circuit_observe(&monitor->property->circuit, monitor->cells, NULL, moment);
    arche_note_trigger(monitor, moment);
    arche_note_blind_spots(monitor, pass.hears);
    if (moment->is_step && !moment->repeats && (monitor->watch->acted_at > moment->now)) {
      arche_note_lateness(monitor, moment->now);
    }
    wake = monitor->property->method->judge(monitor, moment, &pass);
    if (monitor->result.gave_up) {
      arche_tell(monitor->watch, moment->now, monitor->property->id,
                 "is no longer monitored: it has more to keep than its memory holds");
    }
  }
  monitor->observed_at = moment->now;
  if (moment->is_step) {
    monitor->lull_at = arche_after(moment->now, wake.lull);
  }
  monitor->due = arche_earlier(wake.at, monitor->lull_at);
}

static arche_truth_t arche_truth_at(const arche_watch_t *watch, arche_reader_t test, arche_time_t time) {
  const arche_moment_t moment = {watch->seen, NULL, time, false, false, false, false, false};
  /* A test is tried here even where an `and` or an `or` around it would spare it. */
  const uint32_t key = arche_hush();
  const arche_reading_t reading = test(&moment);
  (void)arche_unhush(key);
  return arche_truth_read(reading);
}

/* When one of its clock tests first differs from its last observation; `latest` if none does by then. */
static arche_time_t arche_first_turn(const arche_monitor_t *monitor, arche_time_t latest) {
  arche_time_t turned = latest;
  for (size_t i = 0u; i < monitor->property->clock_test_count; i++) {
    arche_reader_t test = monitor->property->clock_tests[i];
    const arche_truth_t before = arche_truth_at(monitor->watch, test, monitor->observed_at);
    arche_time_t same = (arche_truth_at(monitor->watch, test, turned) == before) ? turned : monitor->observed_at;
    while ((turned - same) > 1) {
      const arche_time_t middle = same + ((turned - same) / 2);
      if (arche_truth_at(monitor->watch, test, middle) == before) {
        same = middle;
      } else {
        turned = middle;
      }
    }
  }
  return turned;
}

/* `end` is that of the run, if it is known. */
static void arche_look_until(arche_monitor_t *monitor, arche_time_t until, arche_time_t end) {
  const arche_watch_t *watch = monitor->watch;
  /* Arithmetic on `age` or `time` gives no deadline, so it is looked at when the ages are greatest. */
  const bool reads_clock = monitor->property->reads_clock;
  if (reads_clock && watch->has_started && (until > watch->now)) {
    monitor->due = arche_earlier(monitor->due, until);
  }
  while (monitor->due <= until) {
    const bool starts_lull = monitor->due == monitor->lull_at;
    const arche_time_t at = starts_lull ? monitor->observed_at : arche_first_turn(monitor, monitor->due);
    const arche_moment_t moment = {watch->seen, NULL, at, false, starts_lull, at == end, false, false};
    if (starts_lull) {
      monitor->lull_at = ARCHE_NEVER;
    }
    arche_show(monitor, &moment);
    if (reads_clock && (monitor->observed_at < until)) {
      monitor->due = arche_earlier(monitor->due, until);
    }
  }
}

void arche_watch_init(arche_watch_t *watch, const arche_seen_t *seen, arche_time_t start) {
  const arche_watch_t fresh = {seen, NULL, NULL, NULL, start, 0, 0, false, false, false, false};
  *watch = fresh;
}

void arche_watch_add(arche_watch_t *watch, arche_monitor_t *monitor, const arche_property_t *property,
                     arche_cell_t cells[], arche_time_t times[], arche_claims_t *claims) {
  const arche_monitor_t fresh = {0};
  *monitor = fresh;
  monitor->property = property;
  monitor->watch = watch;
  monitor->next = watch->first;
  monitor->cells = cells;
  monitor->times = times;
  monitor->claims = claims;
  monitor->lull_at = ARCHE_NEVER;
  monitor->due = ARCHE_NEVER;
  monitor->deadline = ARCHE_NEVER;
  monitor->last_answer = (property->method->close == NULL) ? ARCHE_TRUE : ARCHE_FALSE;
  monitor->result.first = ARCHE_NEVER;
  arche_circuit_reset(&property->circuit, cells);
  watch->first = monitor;
}

static void arche_pass_time(arche_watch_t *watch, arche_time_t now) {
  if ((now - watch->start) > watch->now) {
    for (arche_monitor_t *monitor = watch->first; monitor != NULL; monitor = monitor->next) {
      arche_look_until(monitor, (now - watch->start) - 1, ARCHE_NEVER);
    }
    watch->now = now - watch->start;
  }
}

void arche_watch_time(arche_watch_t *watch, arche_time_t now) { arche_pass_time(watch, now); }

void arche_watch_step(arche_watch_t *watch, bool repeats, bool goes_on) {
  const arche_moment_t moment = {watch->seen, NULL, watch->now, true, false, false, repeats, goes_on};
  watch->has_started = true;
  watch->has_repeated = watch->has_repeated || repeats;
  for (arche_monitor_t *monitor = watch->first; monitor != NULL; monitor = monitor->next) {
    arche_show(monitor, &moment);
  }
  if (watch->on_step != NULL) {
    watch->on_step(&moment);
  }
}

void arche_watch_end(arche_watch_t *watch, arche_time_t now, bool mid_instant) {
  arche_pass_time(watch, now);
  for (arche_monitor_t *monitor = watch->first; monitor != NULL; monitor = monitor->next) {
    if (!mid_instant) {
      monitor->due = (monitor->property->reads_clock && (monitor->observed_at < watch->now) && watch->has_started)
                         ? arche_earlier(monitor->due, watch->now)
                         : monitor->due;
      arche_look_until(monitor, watch->now, watch->now);
    }
    if (monitor->property->method->close != NULL) {
      monitor->property->method->close(monitor);
    }
  }
  watch->has_ended = true;
}

/* ---- Verdicts ---- */

/* Why it cannot say that the property held; NULL if it can. */
static const char *arche_doubt_of(const arche_monitor_t *monitor) {
  const bool was_blind = (monitor->hid_claim && !monitor->saw_claim) || (monitor->hid_message && !monitor->saw_message);
  const char *doubt = NULL;
  if (monitor->result.gave_up || monitor->watch->has_lost_message) {
    doubt = "it had more to keep than its memory holds";
  } else if (!monitor->watch->has_ended) {
    doubt = "the run has not ended";
  } else if (monitor->was_late) {
    doubt = "a step ended after a deadline that it may have had to meet";
  } else if (monitor->has_failed) {
    doubt = "judging it met a run-time error";
  } else if (monitor->is_awaiting) {
    doubt = "a response was still awaited at the end";
  } else if (monitor->was_unknown) {
    doubt = "it rested on something unknown";
  } else if (monitor->property->has_trigger && (monitor->result.triggers == 0)) {
    doubt = "its trigger never came, so nothing was put to the test";
  } else if (!monitor->has_held || was_blind) {
    doubt = "its values were unknown whenever it applied";
  } else {
    /* It held. */
  }
  return doubt;
}

static void arche_add_to_result(const arche_monitor_t *monitor, arche_result_t *result, const char **missing) {
  const arche_property_t *property = monitor->property;
  const bool is_blind = (property->was_shown != NULL) && !property->was_shown(monitor->watch->seen);
  if (is_blind && (monitor->result.first == ARCHE_NEVER)) {
    *missing = "the run never showed a value that it needs";
  } else {
    result->triggers += monitor->result.triggers;
    result->violations += monitor->result.violations;
    result->first = arche_earlier(result->first, monitor->result.first);
    result->why = (result->why != NULL) ? result->why : arche_doubt_of(monitor);
  }
  result->gave_up = result->gave_up || monitor->result.gave_up || monitor->watch->has_lost_message;
  if (property->is_partial) {
    *missing = "a piece of it has no monitor";
  }
}

arche_result_t arche_watch_result(const arche_watch_t *watch, size_t check) {
  arche_result_t result = {ARCHE_PASS, NULL, 0, 0, ARCHE_NEVER, false};
  const char *missing = NULL;
  bool is_watched = false;
  for (const arche_monitor_t *monitor = watch->first; monitor != NULL; monitor = monitor->next) {
    if (monitor->property->check == check) {
      is_watched = true;
      arche_add_to_result(monitor, &result, &missing);
    }
  }
  if (result.first != ARCHE_NEVER) {
    result.verdict = ARCHE_FAIL;
    result.why = NULL;
  } else if ((missing != NULL) || !is_watched) {
    result.verdict = ARCHE_NOT_CHECKABLE;
    result.why = is_watched ? missing : "it has no monitor";
    result.triggers = 0;
  } else {
    result.verdict = (result.why == NULL) ? ARCHE_PASS : ARCHE_INCONCLUSIVE;
  }
  return result;
}

#include "arche_progression.h"

static arche_reading_t *arche_kept_by(const arche_monitor_t *monitor, const arche_claim_t *claim) {
  return &monitor->claims->kept[claim->room * monitor->property->future->keeper_count];
}

static arche_cell_t *arche_cells_of(const arche_monitor_t *monitor, const arche_claim_t *claim) {
  return &monitor->claims->cells[claim->room * monitor->property->circuit.count];
}

static bool arche_keeps(const arche_monitor_t *monitor) { return monitor->property->future->keeper_count > 0u; }

/* Goes on as if the last look had been just now. */
static void arche_end_doze(arche_claims_t *all, arche_time_t now) {
  if (all->dozes_since != ARCHE_NEVER) {
    const arche_time_t slept = (now - 1) - all->dozes_since;
    for (size_t i = 0u; i < all->open; i++) {
      arche_debt_postpone(&all->ledger, all->claims[i].room, (slept > 0) ? slept : 0);
    }
    all->dozes_since = ARCHE_NEVER;
    all->deadline = ARCHE_NEVER;
  }
}

static bool arche_makes_claim(const arche_monitor_t *monitor, const arche_moment_t *moment, bool echoes) {
  /* A look at a deadline makes no new claim under a condition that goes on holding, or each would bring the next. */
  const bool goes_on = monitor->was_triggered && !monitor->property->trigger_is_event;
  bool is_due = !goes_on || moment->is_step || moment->starts_lull || (monitor->claims->circuit_due == moment->now);
  if (echoes) {
    is_due = arche_claim_has_news(&monitor->claims->ledger, monitor->cells) || monitor->is_new_trigger;
  }
  return monitor->is_triggered && is_due;
}

static void arche_open_claim(arche_monitor_t *monitor, const arche_moment_t *moment) {
  arche_claims_t *all = monitor->claims;
  arche_claim_t *claim = &all->claims[all->open];
  all->open++;
  claim->weight = (all->latest == ARCHE_BROKEN) ? (int64_t)0 : (int64_t)1;
  claim->follows_previous = all->latest == ARCHE_OPEN;
  all->latest = ARCHE_OPEN;
  if (arche_keeps(monitor)) {
    arche_reading_t *kept = arche_kept_by(monitor, claim);
    const uint32_t key = arche_hush();
    for (size_t i = 0u; i < monitor->property->future->keeper_count; i++) {
      kept[i] = monitor->property->future->keepers[i](moment);
    }
    monitor->has_failed = arche_unhush(key) || monitor->has_failed;
    arche_circuit_reset(&monitor->property->circuit, arche_cells_of(monitor, claim));
  }
}

/* What the claim's own gates ask for is added to `pass`. */
static arche_standing_t arche_advance(arche_monitor_t *monitor, const arche_claim_t *claim, bool is_new,
                                      const arche_moment_t *moment, bool echoes, arche_pass_t *pass) {
  arche_moment_t its = *moment;
  arche_cell_t *cells = monitor->cells;
  arche_pass_t own = *pass;
  its.repeats = moment->repeats && !is_new;
  if (arche_keeps(monitor)) {
    its.kept = arche_kept_by(monitor, claim);
    cells = arche_cells_of(monitor, claim);
    own = arche_circuit_observe(&monitor->property->circuit, cells, monitor->cells, &its);
    arche_note_errors(monitor, cells, true);
  }
  arche_debt_advance(&monitor->claims->ledger, claim->room, is_new, cells, &its, echoes);
  const arche_standing_t standing = arche_debt_standing(&monitor->claims->ledger, claim->room);
  if (standing == ARCHE_OPEN) {
    pass->due = arche_earlier(pass->due, own.due);
    pass->is_unsettled = pass->is_unsettled || own.is_unsettled;
  }
  return standing;
}

static bool arche_cells_are_equal(const arche_cell_t *a, const arche_cell_t *b) {
  return (a->value == b->value) && (a->held == b->held) && (a->has_started == b->has_started) &&
         (a->lasts == b->lasts) && (a->surely == b->surely) && (a->possibly == b->possibly) && (a->last == b->last);
}

static bool arche_is_owed_the_same(const arche_monitor_t *monitor, const arche_claim_t *a, const arche_claim_t *b) {
  bool is_same = arche_debts_are_equal(&monitor->claims->ledger, a->room, b->room);
  if (arche_keeps(monitor)) {
    const arche_reading_t *kept = arche_kept_by(monitor, a);
    const arche_reading_t *other = arche_kept_by(monitor, b);
    const arche_cell_t *cells = arche_cells_of(monitor, a);
    const arche_cell_t *others = arche_cells_of(monitor, b);
    for (size_t i = 0u; i < monitor->property->future->keeper_count; i++) {
      is_same =
          is_same && (kept[i].is_known == other[i].is_known) && (!kept[i].is_known || (kept[i].bits == other[i].bits));
    }
    for (size_t i = 0u; i < monitor->property->circuit.count; i++) {
      is_same = arche_cells_are_equal(&cells[i], &others[i]) && is_same;
    }
  }
  return is_same;
}

static void arche_close_claim(arche_monitor_t *monitor, const arche_claim_t *claim, arche_standing_t standing,
                              arche_time_t now) {
  monitor->is_awaiting = monitor->is_awaiting || (standing == ARCHE_OPEN);
  monitor->was_unknown = monitor->was_unknown || (standing == ARCHE_UNANSWERABLE);
  monitor->has_held = monitor->has_held || (standing == ARCHE_HELD);
  if (standing == ARCHE_BROKEN) {
    arche_violate(monitor, claim->weight, now);
  }
}

/* Keeps the claim as the next of those that stay open, or as part of the last of them. Gives their number. */
static size_t arche_keep_claim(const arche_monitor_t *monitor, size_t own, size_t kept) {
  arche_claim_t *claims = monitor->claims->claims;
  const arche_claim_t claim = claims[own];
  bool joins = kept > 0u;
  if (joins) {
    joins = arche_is_owed_the_same(monitor, &claims[kept - 1u], &claim);
  }
  if (joins) {
    claims[kept - 1u].weight += claim.weight - (claim.follows_previous ? 1 : 0);
  } else {
    claims[own] = claims[kept];
    claims[kept] = claim;
  }
  return joins ? kept : (kept + 1u);
}

/* The first `older` were made before this observation. */
static void arche_advance_all(arche_monitor_t *monitor, size_t older, const arche_moment_t *moment, bool echoes,
                              arche_pass_t *pass) {
  arche_claims_t *all = monitor->claims;
  arche_standing_t before = ARCHE_HELD;
  size_t kept = 0u;
  for (size_t i = 0u; (i < all->open) && !all->ledger.has_overflowed; i++) {
    arche_claim_t *claim = &all->claims[i];
    claim->weight -= (claim->follows_previous && (before == ARCHE_BROKEN)) ? 1 : 0;
    claim->follows_previous = claim->follows_previous && (before == ARCHE_OPEN);
    before = arche_advance(monitor, claim, i >= older, moment, echoes, pass);
    if (all->ledger.has_overflowed) {
      /* No debt can be trusted. */
    } else if (before == ARCHE_OPEN) {
      kept = arche_keep_claim(monitor, i, kept);
    } else {
      if ((before == ARCHE_BROKEN) && claim->follows_previous) {
        all->claims[kept - 1u].weight--;
      }
      arche_close_claim(monitor, claim, before, moment->now);
    }
  }
  if (all->latest == ARCHE_OPEN) {
    all->latest = before;
  }
  monitor->result.gave_up = all->ledger.has_overflowed || (kept > ARCHE_MONITOR_CLAIMS);
  all->open = monitor->result.gave_up ? 0u : kept;
}

/* Under `always` or `until`, each look at a deadline starts the next. Once all have run out with nothing else
 * happening, the rest of the silence can only repeat that, and the monitor dozes through it. */
static arche_time_t arche_next_look(arche_claims_t *all, const arche_moment_t *moment, arche_time_t other_due) {
  const bool is_only_deadline = !moment->is_step && (moment->now == all->deadline) && (moment->now < all->other_due);
  all->calm_since = is_only_deadline ? arche_earlier(all->calm_since, moment->now) : ARCHE_NEVER;
  all->other_due = other_due;
  all->deadline = ARCHE_NEVER;
  for (size_t i = 0u; i < all->open; i++) {
    all->deadline = arche_earlier(all->deadline, arche_debt_deadline(&all->ledger, all->claims[i].room));
  }
  const bool dozes = moment->now > arche_after(all->calm_since, all->ledger.future->all_lengths);
  all->dozes_since = dozes ? moment->now : ARCHE_NEVER;
  return dozes ? other_due : arche_earlier(other_due, all->deadline);
}

static arche_wake_t arche_judge_claims(arche_monitor_t *monitor, const arche_moment_t *moment,
                                       const arche_pass_t *pass) {
  const arche_property_t *property = monitor->property;
  arche_claims_t *all = monitor->claims;
  const size_t older = all->open;
  const bool echoes = moment->repeats && (pass->has_edge || pass->hears);
  arche_pass_t asked = *pass;
  arche_end_doze(all, moment->now);
  if (arche_makes_claim(monitor, moment, echoes)) {
    arche_open_claim(monitor, moment);
  }
  all->circuit_due = pass->due;
  arche_note_errors(monitor, monitor->cells, all->open > 0u);
  arche_advance_all(monitor, older, moment, echoes, &asked);
  if (!monitor->is_triggered || property->trigger_is_event) {
    all->latest = ARCHE_HELD;
  }
  /* The lack of steps can add to what is owed, too. */
  const bool grows = (all->open > 0u) && property->future->counts_steps;
  const bool recurs = !property->trigger_is_event && !property->is_only_at_start;
  const arche_time_t lull = (asked.is_unsettled && (grows || recurs)) ? property->future->shortest_length : ARCHE_NEVER;
  const arche_time_t at = arche_next_look(all, moment, asked.due);
  monitor->deadline = all->deadline;
  const arche_wake_t wake = {at, arche_earlier(pass->lull, lull)};
  return wake;
}

static void arche_close_claims(arche_monitor_t *monitor) {
  const arche_claims_t *all = monitor->claims;
  for (size_t i = 0u; i < all->open; i++) {
    arche_close_claim(monitor, &all->claims[i], arche_debt_standing_at_end(&all->ledger, all->claims[i].room), 0);
  }
}

const arche_method_t arche_progression = {arche_judge_claims, arche_close_claims};

void arche_claims_init(arche_claims_t *claims, const arche_future_t *future, int64_t words[], arche_reading_t kept[],
                       arche_cell_t cells[]) {
  for (size_t i = 0u; i <= ARCHE_MONITOR_CLAIMS; i++) {
    claims->claims[i].room = i;
  }
  claims->ledger.future = future;
  claims->ledger.words = words;
  claims->ledger.has_overflowed = false;
  claims->kept = kept;
  claims->cells = cells;
  claims->open = 0u;
  claims->latest = ARCHE_HELD;
  claims->circuit_due = ARCHE_NEVER;
  claims->deadline = ARCHE_NEVER;
  claims->other_due = ARCHE_NEVER;
  claims->calm_since = ARCHE_NEVER;
  claims->dozes_since = ARCHE_NEVER;
}

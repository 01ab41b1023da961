#include "arche_gates.h"

static bool arche_is_edge(const arche_gate_t *gate) {
  return (gate->kind == ARCHE_GATE_RISES) || (gate->kind == ARCHE_GATE_FALLS) || (gate->kind == ARCHE_GATE_CHANGES);
}

static void arche_changes(arche_cell_t *cell, arche_reading_t reading) {
  cell->value = ARCHE_UNKNOWN;
  if (reading.is_known) {
    cell->value = arche_truth(cell->has_started && (cell->last != reading.bits));
    cell->last = reading.bits;
    cell->has_started = true;
  }
}

static void arche_elapsed(const arche_gate_t *gate, arche_cell_t *cell, arche_reading_t start,
                          const arche_moment_t *moment, arche_pass_t *pass) {
  /* What has not come yet is at least as old as the run. */
  const arche_time_t end = arche_after(start.is_known ? (arche_time_t)start.bits : 0, gate->bound);
  const bool goes_past = !moment->is_step && !moment->ends_run;
  const bool is_over = (moment->now > end) || ((moment->now == end) && (goes_past || !gate->is_strict));
  cell->value = (is_over || start.is_known) ? arche_truth(is_over) : ARCHE_UNKNOWN;
  if (!is_over && !moment->ends_run) {
    pass->due = arche_earlier(pass->due, end);
  }
}

/* Whether `length` has passed since then; if not, the pass is due when it has. */
static bool arche_has_lasted(arche_time_t since, arche_time_t length, arche_time_t now, arche_pass_t *pass) {
  const arche_time_t end = arche_after(since, length);
  if (now < end) {
    pass->due = arche_earlier(pass->due, end);
  }
  return now >= end;
}

static void arche_held_for(arche_cell_t *cell, arche_truth_t operand, arche_time_t length, arche_time_t now,
                           arche_pass_t *pass) {
  /* What is unknown from the start may have held for any time before it. */
  if (!cell->has_started && (operand == ARCHE_UNKNOWN)) {
    cell->possibly = -length;
  }
  cell->has_started = true;
  cell->surely = (operand == ARCHE_TRUE) ? arche_earlier(cell->surely, now) : ARCHE_NEVER;
  cell->possibly = (operand != ARCHE_FALSE) ? arche_earlier(cell->possibly, now) : ARCHE_NEVER;
  cell->value = arche_has_lasted(cell->possibly, length, now, pass) ? ARCHE_UNKNOWN : ARCHE_FALSE;
  if (arche_has_lasted(cell->surely, length, now, pass)) {
    cell->value = ARCHE_TRUE;
  }
}

static void arche_note(arche_cell_t *cell, arche_truth_t truth, arche_time_t time) {
  if ((truth == ARCHE_TRUE) && ((cell->surely == ARCHE_NEVER) || (cell->surely < time))) {
    cell->surely = time;
  }
  if ((truth != ARCHE_FALSE) && ((cell->possibly == ARCHE_NEVER) || (cell->possibly < time))) {
    cell->possibly = time;
  }
}

/* Gives the cell that truth if its operand had it at `last`, and that is within `length`. */
static void arche_recall(arche_cell_t *cell, arche_truth_t truth, arche_time_t last, arche_time_t length,
                         arche_time_t now, arche_pass_t *pass) {
  if ((last != ARCHE_NEVER) && ((now - last) <= length)) {
    cell->value = truth;
    if (!cell->lasts || (cell->held < truth)) {
      pass->due = arche_earlier(pass->due, arche_after(arche_after(last, length), 1));
    }
  }
}

static void arche_once_within(const arche_gate_t *gate, arche_cell_t *cell, arche_truth_t operand,
                              const arche_moment_t *moment, arche_pass_t *pass) {
  /* A condition held right up to the moment at which it is seen to have stopped; anything else until just before. */
  if (cell->lasts) {
    arche_note(cell, cell->held, gate->has_steady_operand ? moment->now : (moment->now - 1));
  }
  arche_note(cell, operand, moment->now);
  /* What a calm look finds lasts too, or each look would ask for another, however long the silence. */
  cell->lasts = gate->has_steady_operand || (!moment->is_step && !pass->has_edge) ||
                (gate->has_edge_operand && (operand == ARCHE_UNKNOWN));
  cell->held = operand;
  cell->value = ARCHE_FALSE;
  arche_recall(cell, ARCHE_UNKNOWN, cell->possibly, gate->bound, moment->now, pass);
  arche_recall(cell, ARCHE_TRUE, cell->surely, gate->bound, moment->now, pass);
  /* Each step at which such an operand still holds starts the window anew. */
  const bool may_go_on = gate->has_event_operand ? (operand == ARCHE_UNKNOWN) : (operand != ARCHE_FALSE);
  pass->is_unsettled = pass->is_unsettled || (!gate->has_steady_operand && may_go_on);
}

static void arche_turns(arche_cell_t *cell, arche_truth_t operand, bool rises) {
  const arche_truth_t now = rises ? operand : arche_opposite(operand);
  const arche_truth_t before = rises ? arche_opposite(cell->held) : cell->held;
  cell->value = (now == ARCHE_TRUE) ? before : now;
  if (operand != ARCHE_UNKNOWN) {
    cell->held = operand;
  }
}

static void arche_look_back(const arche_gate_t *gate, arche_cell_t *cell, arche_truth_t left, arche_truth_t right,
                            const arche_moment_t *moment, arche_pass_t *pass) {
  if (arche_is_edge(gate)) {
    arche_turns(cell, left, gate->kind == ARCHE_GATE_RISES);
  } else if (gate->kind == ARCHE_GATE_FOR) {
    arche_held_for(cell, left, gate->bound, moment->now, pass);
  } else if (gate->kind == ARCHE_GATE_PREVIOUS) {
    cell->value = moment->repeats ? cell->value : cell->held;
    cell->held = moment->is_step ? left : cell->held;
    pass->is_unsettled = pass->is_unsettled || (cell->value != left);
  } else if (gate->has_bound) {
    arche_once_within(gate, cell, left, moment, pass);
  } else {
    cell->held = arche_either(right, (gate->kind == ARCHE_GATE_SINCE) ? arche_both(left, cell->held) : cell->held);
    cell->value = cell->held;
    pass->is_clouded =
        pass->is_clouded || ((cell->value == ARCHE_UNKNOWN) && (left != ARCHE_UNKNOWN) && (right != ARCHE_UNKNOWN));
  }
}

static void arche_operate(const arche_gate_t *gate, arche_cell_t *cell, arche_truth_t left, arche_truth_t right,
                          const arche_moment_t *moment, arche_pass_t *pass) {
  switch (gate->kind) {
    case ARCHE_GATE_NOT:
      cell->value = arche_opposite(left);
      break;
    case ARCHE_GATE_AND:
      cell->value = arche_both(left, right);
      break;
    case ARCHE_GATE_OR:
      cell->value = arche_either(left, right);
      break;
    case ARCHE_GATE_IMPLIES:
      cell->value = arche_either(arche_opposite(left), right);
      break;
    case ARCHE_GATE_SURELY:
      cell->value = arche_truth(left == ARCHE_TRUE);
      break;
    default:
      arche_look_back(gate, cell, left, right, moment, pass);
      break;
  }
}

/* An error in a formula is the monitor's trouble, and none of the firmware's. */
static arche_reading_t arche_read_quietly(const arche_gate_t *gate, arche_cell_t *cell, const arche_moment_t *moment) {
  const uint32_t key = gate->may_fail ? arche_hush() : 0u;
  const arche_reading_t reading = gate->read(moment);
  if (gate->may_fail) {
    cell->has_failed = arche_unhush(key);
  }
  return reading;
}

static void arche_observe_gate(const arche_gate_t *gate, arche_cell_t cells[], size_t own, const arche_moment_t *moment,
                               arche_pass_t *pass) {
  arche_cell_t *cell = &cells[own];
  arche_reading_t reading = {0u, false, false, false};
  if (gate->read != NULL) {
    reading = arche_read_quietly(gate, cell, moment);
    pass->hears = pass->hears || reading.hears;
    cell->is_news = reading.is_news;
  } else {
    cell->is_news = cells[gate->left].is_news || cells[gate->right].is_news;
  }
  if (moment->repeats && arche_is_edge(gate) && !cell->is_news) {
    /* An edge is an event of its whole step, unless it is of a message that has just passed again. */
  } else if (gate->kind == ARCHE_GATE_ATOM) {
    cell->value = arche_truth_read(reading);
  } else if (gate->kind == ARCHE_GATE_CHANGES) {
    arche_changes(cell, reading);
  } else if (gate->kind == ARCHE_GATE_ELAPSED) {
    arche_elapsed(gate, cell, reading, moment, pass);
  } else {
    arche_operate(gate, cell, cells[gate->left].value, cells[gate->right].value, moment, pass);
  }
}

void arche_circuit_reset(const arche_circuit_t *circuit, arche_cell_t cells[]) {
  const arche_cell_t fresh = {ARCHE_NEVER, ARCHE_NEVER, 0u, ARCHE_FALSE, ARCHE_FALSE, false, false, false, false};
  for (size_t i = 0u; i < circuit->count; i++) {
    cells[i] = fresh;
  }
}

arche_pass_t arche_circuit_observe(const arche_circuit_t *circuit, arche_cell_t cells[], const arche_cell_t shared[],
                                   const arche_moment_t *moment) {
  arche_pass_t pass = {ARCHE_NEVER, ARCHE_NEVER, false, false, false, false};
  for (size_t i = 0u; i < circuit->count; i++) {
    const arche_gate_t *gate = &circuit->gates[i];
    if (gate->reads_kept == (shared != NULL)) {
      arche_observe_gate(gate, cells, i, moment, &pass);
    } else if (shared != NULL) {
      cells[i].value = shared[i].value;
      cells[i].is_news = shared[i].is_news;
    } else {
      /* Each trigger has that one for itself. */
    }
    pass.has_edge = pass.has_edge || (arche_is_edge(gate) && (cells[i].value == ARCHE_TRUE));
  }
  if (circuit->settles && (pass.has_edge || pass.hears)) {
    pass.is_unsettled = true;
    pass.lull = circuit->lull;
  }
  return pass;
}

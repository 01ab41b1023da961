/* The monitor for any formula that looks ahead: each observation turns what a trigger is owed into what it is still
 * owed. */
#ifndef ARCHE_PROGRESSION_H
#define ARCHE_PROGRESSION_H

#include "arche_debts.h"

#ifndef ARCHE_MONITOR_CLAIMS
/* The triggers that may be open at once. With more, the monitor gives up. Define it, the same for every file, to change
 * that. */
#define ARCHE_MONITOR_CLAIMS 8u
#endif

/* What is claimed at one observation, or at several in a row that are owed the same. */
typedef struct {
  int64_t weight; /* What its failing adds to the violations. Under a condition, a stretch counts once. */
  size_t room;    /* Which of the debts, the kept values and the cells are its own. */
  bool follows_previous;
} arche_claim_t;

struct arche_claims {
  arche_claim_t claims[ARCHE_MONITOR_CLAIMS + 1u];
  arche_ledger_t ledger;
  arche_reading_t *kept; /* These two are NULL unless `trigger()` is used. */
  arche_cell_t *cells;
  size_t open;
  arche_standing_t latest;
  arche_time_t circuit_due;
  arche_time_t deadline;  /* The earliest of the open claims. */
  arche_time_t other_due; /* The earliest look for any other reason. */
  arche_time_t calm_since;
  arche_time_t dozes_since;
};

extern const arche_method_t arche_progression;

/* `words` are ARCHE_DEBT_WORDS(terms) for each node, for each claim and one more, and for ARCHE_SPARE_DEBTS. */
void arche_claims_init(arche_claims_t *claims, const arche_future_t *future, int64_t words[], arche_reading_t kept[],
                       arche_cell_t cells[]);

#endif

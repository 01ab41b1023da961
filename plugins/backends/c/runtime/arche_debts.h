/* What a run still owes to a formula that looks ahead: a choice of ways to pay. A way has a number for each of the
 * formula's terms, which says how strongly that is owed. So two ways are both paid by their greater numbers, and a way
 * that is nowhere less than another adds nothing to the choice. */
#ifndef ARCHE_DEBTS_H
#define ARCHE_DEBTS_H

#include "arche_watch.h"

#ifndef ARCHE_MONITOR_WAYS
/* The ways that one debt may have. With more, the monitor gives up. Define it, the same for every file, to change that.
 */
#define ARCHE_MONITOR_WAYS 4u
#endif

/* A debt's words: how many ways it has, whether its node brings news, its ways, and room to try one more. */
#define ARCHE_DEBT_WORDS(terms) (2u + ((ARCHE_MONITOR_WAYS + 1u) * (terms)))
#define ARCHE_SPARE_DEBTS 5u

typedef enum {
  ARCHE_NODE_LEAF,
  ARCHE_NODE_NEGATED_LEAF,
  ARCHE_NODE_AND,
  ARCHE_NODE_OR,
  ARCHE_NODE_NEXT,
  ARCHE_NODE_REST_OF_STEP, /* The right of a NEXT, whose operand must hold at every observation of the next step. */
  ARCHE_NODE_UNTIL,
  ARCHE_NODE_RELEASE
} arche_node_kind_t;

typedef struct {
  arche_time_t length; /* Or ARCHE_NEVER. */
  arche_node_kind_t kind;
  uint16_t left; /* Earlier nodes; a leaf's is its gate. */
  uint16_t right;
  uint16_t term; /* 0 if it is none. That term stands for something unknown, which can be neither paid nor refused. */
} arche_node_t;

struct arche_future {
  const arche_node_t *nodes; /* The last is the claim. */
  size_t node_count;
  size_t terms;
  const arche_reader_t *keepers; /* Of what `trigger()` keeps. */
  size_t keeper_count;
  arche_time_t shortest_length;
  arche_time_t all_lengths; /* Nothing that a deadline decides takes longer. */
  bool counts_steps;        /* A step that shows nothing new can change a debt. */
};

typedef enum { ARCHE_HELD, ARCHE_BROKEN, ARCHE_UNANSWERABLE, ARCHE_OPEN } arche_standing_t;

/* All the debts of one monitor. A claim's is known by its number. */
typedef struct {
  const arche_future_t *future;
  int64_t *words;
  bool has_overflowed;
} arche_ledger_t;

/* What is owed after this observation, if the claim `is_new` or was made before. If it `echoes`, the events of its step
 * that still hold have asked for their responses already. */
void arche_debt_advance(arche_ledger_t *ledger, size_t claim, bool is_new, const arche_cell_t cells[],
                        const arche_moment_t *moment, bool echoes);
/* Whether an observation that repeats brings anything that the claim asks of the present. */
bool arche_claim_has_news(const arche_ledger_t *ledger, const arche_cell_t cells[]);

arche_standing_t arche_debt_standing(const arche_ledger_t *ledger, size_t claim);
/* What need never end has held; anything else that is owed stays open. */
arche_standing_t arche_debt_standing_at_end(const arche_ledger_t *ledger, size_t claim);
arche_time_t arche_debt_deadline(const arche_ledger_t *ledger, size_t claim);
void arche_debt_postpone(const arche_ledger_t *ledger, size_t claim, arche_time_t delay);
bool arche_debts_are_equal(const arche_ledger_t *ledger, size_t claim, size_t other);

#endif

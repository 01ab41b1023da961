#include "arche_debts.h"

#define ARCHE_NOT_OWED (-INT64_MAX - 1)

/* The spare debts come first, then one for each node, and then the claims'. */
#define ARCHE_PRODUCT 0u
#define ARCHE_BEFORE 1u
#define ARCHE_WAY 2u
#define ARCHE_TERM 3u
#define ARCHE_REST 4u

static int64_t *arche_debt(const arche_ledger_t *ledger, size_t number) {
  return &ledger->words[number * ARCHE_DEBT_WORDS(ledger->future->terms)];
}

/* What is owed if that node is claimed now. */
static int64_t *arche_fresh(const arche_ledger_t *ledger, size_t node) {
  return arche_debt(ledger, ARCHE_SPARE_DEBTS + node);
}

static int64_t *arche_owed(const arche_ledger_t *ledger, size_t claim) {
  return arche_debt(ledger, ARCHE_SPARE_DEBTS + ledger->future->node_count + claim);
}

static size_t arche_ways(const int64_t debt[]) { return (size_t)debt[0]; }

/* Where a way has its number for a term. */
static size_t arche_word(const arche_ledger_t *ledger, size_t way, size_t term) {
  return 2u + (way * ledger->future->terms) + term;
}

static void arche_copy_debt(const arche_ledger_t *ledger, int64_t to[], const int64_t from[]) {
  const size_t past = arche_word(ledger, arche_ways(from), 0u);
  to[0] = from[0];
  for (size_t i = 2u; i < past; i++) {
    to[i] = from[i];
  }
}

static void arche_set_owing(const arche_ledger_t *ledger, int64_t debt[], size_t term, int64_t strength) {
  debt[0] = 1;
  for (size_t each = 0u; each < ledger->future->terms; each++) {
    debt[arche_word(ledger, 0u, each)] = (each == term) ? strength : ARCHE_NOT_OWED;
  }
}

/* Paid, or else never to be. */
static void arche_set_settled(const arche_ledger_t *ledger, int64_t debt[], bool is_paid) {
  arche_set_owing(ledger, debt, 0u, ARCHE_NOT_OWED);
  debt[0] = is_paid ? (int64_t)1 : (int64_t)0;
}

static bool arche_asks_no_more(const arche_ledger_t *ledger, const int64_t debt[], size_t way, const int64_t than[],
                               size_t its_way) {
  bool is_easier = true;
  for (size_t term = 0u; term < ledger->future->terms; term++) {
    if (debt[arche_word(ledger, way, term)] > than[arche_word(ledger, its_way, term)]) {
      is_easier = false;
    }
  }
  return is_easier;
}

/* Adds the way that stands after the last, unless another makes it needless; and drops those that it makes so. */
static void arche_absorb(arche_ledger_t *ledger, int64_t debt[]) {
  const size_t last = arche_ways(debt);
  bool is_needless = false;
  for (size_t way = 0u; way < last; way++) {
    if (arche_asks_no_more(ledger, debt, way, debt, last)) {
      is_needless = true;
    }
  }
  if (!is_needless) {
    size_t kept = 0u;
    for (size_t way = 0u; way <= last; way++) {
      const bool is_dropped = arche_asks_no_more(ledger, debt, last, debt, way);
      if ((way == last) || !is_dropped) {
        for (size_t term = 0u; term < ledger->future->terms; term++) {
          debt[arche_word(ledger, kept, term)] = debt[arche_word(ledger, way, term)];
        }
        kept++;
      }
    }
    ledger->has_overflowed = ledger->has_overflowed || (kept > ARCHE_MONITOR_WAYS);
    debt[0] = (kept > ARCHE_MONITOR_WAYS) ? (int64_t)ARCHE_MONITOR_WAYS : (int64_t)kept;
  }
}

/* Adds the way that pays both of these. */
static void arche_add_way(arche_ledger_t *ledger, int64_t debt[], const int64_t a[], size_t a_way, const int64_t b[],
                          size_t b_way) {
  for (size_t term = 0u; term < ledger->future->terms; term++) {
    const int64_t one = a[arche_word(ledger, a_way, term)];
    const int64_t other = b[arche_word(ledger, b_way, term)];
    debt[arche_word(ledger, arche_ways(debt), term)] = (one > other) ? one : other;
  }
  arche_absorb(ledger, debt);
}

/* The debt and the other, or else the debt or the other. */
static void arche_combine(arche_ledger_t *ledger, int64_t debt[], bool both, const int64_t other[]) {
  int64_t *product = arche_debt(ledger, ARCHE_PRODUCT);
  product[0] = 0;
  for (size_t j = 0u; j < arche_ways(other); j++) {
    if (both) {
      for (size_t i = 0u; i < arche_ways(debt); i++) {
        arche_add_way(ledger, product, debt, i, other, j);
      }
    } else {
      arche_add_way(ledger, debt, other, j, other, j);
    }
  }
  if (both) {
    arche_copy_debt(ledger, debt, product);
  }
}

static bool arche_has_news(const arche_ledger_t *ledger, size_t node) {
  const int64_t *fresh = arche_fresh(ledger, node);
  return fresh[1] != 0;
}

static void arche_find_news(const arche_ledger_t *ledger, const arche_cell_t cells[]) {
  for (size_t i = 0u; i < ledger->future->node_count; i++) {
    const arche_node_t *node = &ledger->future->nodes[i];
    int64_t *fresh = arche_fresh(ledger, i);
    bool has_news = false;
    if (node->kind <= ARCHE_NODE_NEGATED_LEAF) {
      has_news = cells[node->left].is_news;
    } else if (node->kind <= ARCHE_NODE_OR) {
      const bool right = arche_has_news(ledger, node->right);
      has_news = arche_has_news(ledger, node->left) || right;
    } else {
      /* It asks nothing of the present alone. */
    }
    fresh[1] = has_news ? (int64_t)1 : (int64_t)0;
  }
}

/* `a until b` is `b or (a and the same again later)`; `a release b` is `b and (a or the same again later)`. An earlier
 * deadline asks more of the first, and a later one more of the second. */
static void arche_resume(arche_ledger_t *ledger, int64_t debt[], const arche_node_t *node, arche_time_t deadline,
                         const arche_moment_t *moment, bool echoes) {
  const bool is_until = node->kind == ARCHE_NODE_UNTIL;
  const bool has_asked = !arche_has_news(ledger, is_until ? node->left : node->right) && echoes;
  if (!moment->is_step && (deadline <= moment->now)) {
    arche_set_settled(ledger, debt, !is_until);
  } else {
    arche_set_owing(ledger, debt, node->term, is_until ? -deadline : deadline);
  }
  if (!is_until || !has_asked) {
    arche_combine(ledger, debt, is_until, arche_fresh(ledger, node->left));
  }
  if (is_until || !has_asked) {
    arche_combine(ledger, debt, !is_until, arche_fresh(ledger, node->right));
  }
}

static void arche_unfold(arche_ledger_t *ledger, size_t number, const arche_cell_t cells[],
                         const arche_moment_t *moment) {
  const arche_node_t *node = &ledger->future->nodes[number];
  int64_t *debt = arche_fresh(ledger, number);
  if (node->kind >= ARCHE_NODE_UNTIL) {
    arche_resume(ledger, debt, node, arche_after(moment->now, node->length), moment, false);
  } else if (node->kind >= ARCHE_NODE_NEXT) {
    arche_set_owing(ledger, debt, node->term, 0);
  } else if (node->kind >= ARCHE_NODE_AND) {
    arche_copy_debt(ledger, debt, arche_fresh(ledger, node->left));
    arche_combine(ledger, debt, node->kind == ARCHE_NODE_AND, arche_fresh(ledger, node->right));
  } else if (cells[node->left].value == ARCHE_UNKNOWN) {
    arche_set_owing(ledger, debt, 0u, 0);
  } else {
    arche_set_settled(ledger, debt, cells[node->left].value == arche_truth(node->kind == ARCHE_NODE_LEAF));
  }
}

static void arche_resume_next(arche_ledger_t *ledger, int64_t debt[], const arche_node_t *node,
                              const arche_moment_t *moment) {
  const bool is_first = node->kind == ARCHE_NODE_NEXT;
  if (arche_has_news(ledger, node->left) || is_first) {
    arche_copy_debt(ledger, debt, arche_fresh(ledger, node->left));
  } else {
    arche_set_settled(ledger, debt, true);
  }
  if (moment->goes_on) {
    int64_t *rest = arche_debt(ledger, ARCHE_REST);
    arche_set_owing(ledger, rest, is_first ? ledger->future->nodes[node->right].term : node->term, 0);
    arche_combine(ledger, debt, true, rest);
  }
}

static arche_time_t arche_deadline_of(const arche_node_t *node, int64_t strength) {
  arche_time_t deadline = ARCHE_NEVER;
  if ((strength != ARCHE_NOT_OWED) && (node->kind >= ARCHE_NODE_UNTIL)) {
    deadline = (node->kind == ARCHE_NODE_UNTIL) ? -strength : strength;
  }
  return deadline;
}

/* Gives what one way of the debt from before still asks. */
static const int64_t *arche_resume_way(arche_ledger_t *ledger, size_t way, const arche_moment_t *moment, bool echoes) {
  const int64_t *before = arche_debt(ledger, ARCHE_BEFORE);
  int64_t *all = arche_debt(ledger, ARCHE_WAY);
  int64_t *one = arche_debt(ledger, ARCHE_TERM);
  arche_set_owing(ledger, all, 0u, before[arche_word(ledger, way, 0u)]);
  for (size_t i = 0u; i < ledger->future->node_count; i++) {
    const arche_node_t *node = &ledger->future->nodes[i];
    const int64_t strength = before[arche_word(ledger, way, node->term)];
    if ((node->term != 0u) && (strength != ARCHE_NOT_OWED)) {
      if (node->kind >= ARCHE_NODE_UNTIL) {
        arche_resume(ledger, one, node, arche_deadline_of(node, strength), moment, echoes);
      } else if ((node->kind == ARCHE_NODE_NEXT) && (!moment->is_step || moment->repeats)) {
        arche_set_owing(ledger, one, node->term, strength);
      } else {
        arche_resume_next(ledger, one, node, moment);
      }
      arche_combine(ledger, all, true, one);
    }
  }
  return all;
}

void arche_debt_advance(arche_ledger_t *ledger, size_t claim, bool is_new, const arche_cell_t cells[],
                        const arche_moment_t *moment, bool echoes) {
  int64_t *debt = arche_owed(ledger, claim);
  arche_find_news(ledger, cells);
  for (size_t node = 0u; node < ledger->future->node_count; node++) {
    arche_unfold(ledger, node, cells, moment);
  }
  if (is_new) {
    arche_copy_debt(ledger, debt, arche_fresh(ledger, ledger->future->node_count - 1u));
  } else {
    const size_t ways = arche_ways(debt);
    arche_copy_debt(ledger, arche_debt(ledger, ARCHE_BEFORE), debt);
    debt[0] = 0;
    for (size_t way = 0u; way < ways; way++) {
      arche_combine(ledger, debt, false, arche_resume_way(ledger, way, moment, echoes));
    }
  }
}

bool arche_claim_has_news(const arche_ledger_t *ledger, const arche_cell_t cells[]) {
  arche_find_news(ledger, cells);
  return arche_has_news(ledger, ledger->future->node_count - 1u);
}

/* Whether the way owes no term but the unknown one, or else only as strongly as `also`. */
static bool arche_owes_only(const arche_ledger_t *ledger, const int64_t debt[], size_t way, int64_t also) {
  bool is_clear = true;
  for (size_t term = 1u; term < ledger->future->terms; term++) {
    const int64_t strength = debt[arche_word(ledger, way, term)];
    is_clear = is_clear && ((strength == ARCHE_NOT_OWED) || (strength == also));
  }
  return is_clear;
}

arche_standing_t arche_debt_standing(const arche_ledger_t *ledger, size_t claim) {
  const int64_t *debt = arche_owed(ledger, claim);
  arche_standing_t standing = (debt[0] == 0) ? ARCHE_BROKEN : ARCHE_OPEN;
  if (debt[0] == 1) {
    if (arche_owes_only(ledger, debt, 0u, ARCHE_NOT_OWED)) {
      standing = (debt[arche_word(ledger, 0u, 0u)] == ARCHE_NOT_OWED) ? ARCHE_HELD : ARCHE_UNANSWERABLE;
    }
  }
  return standing;
}

arche_standing_t arche_debt_standing_at_end(const arche_ledger_t *ledger, size_t claim) {
  const int64_t *debt = arche_owed(ledger, claim);
  arche_standing_t best = ARCHE_UNANSWERABLE;
  for (size_t way = 0u; way < arche_ways(debt); way++) {
    if ((debt[arche_word(ledger, way, 0u)] == ARCHE_NOT_OWED) && (best != ARCHE_HELD)) {
      /* Only a `release` with no deadline is owed that strongly. */
      best = arche_owes_only(ledger, debt, way, ARCHE_NEVER) ? ARCHE_HELD : ARCHE_OPEN;
    }
  }
  return best;
}

arche_time_t arche_debt_deadline(const arche_ledger_t *ledger, size_t claim) {
  const int64_t *debt = arche_owed(ledger, claim);
  arche_time_t earliest = ARCHE_NEVER;
  for (size_t way = 0u; way < arche_ways(debt); way++) {
    for (size_t i = 0u; i < ledger->future->node_count; i++) {
      const arche_node_t *node = &ledger->future->nodes[i];
      earliest = arche_earlier(earliest, arche_deadline_of(node, debt[arche_word(ledger, way, node->term)]));
    }
  }
  return earliest;
}

void arche_debt_postpone(const arche_ledger_t *ledger, size_t claim, arche_time_t delay) {
  int64_t *debt = arche_owed(ledger, claim);
  for (size_t way = 0u; way < arche_ways(debt); way++) {
    for (size_t i = 0u; i < ledger->future->node_count; i++) {
      const arche_node_t *node = &ledger->future->nodes[i];
      int64_t *strength = &debt[arche_word(ledger, way, node->term)];
      if ((node->length != ARCHE_NEVER) && (*strength != ARCHE_NOT_OWED)) {
        const arche_time_t later = arche_after(arche_deadline_of(node, *strength), delay);
        *strength = (node->kind == ARCHE_NODE_UNTIL) ? -later : later;
      }
    }
  }
}

bool arche_debts_are_equal(const arche_ledger_t *ledger, size_t claim, size_t other) {
  const int64_t *a = arche_owed(ledger, claim);
  const int64_t *b = arche_owed(ledger, other);
  size_t matches = 0u;
  for (size_t i = 0u; i < arche_ways(a); i++) {
    for (size_t j = 0u; j < arche_ways(b); j++) {
      const bool is_harder = arche_asks_no_more(ledger, b, j, a, i);
      matches += (arche_asks_no_more(ledger, a, i, b, j) && is_harder) ? 1u : 0u;
    }
  }
  return (a[0] == b[0]) && (matches == arche_ways(a));
}

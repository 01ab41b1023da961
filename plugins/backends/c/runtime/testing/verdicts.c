/* What comes of a case, for people and for archec. */
#include "internal.h"

static const char *const verdicts[] = {"pass", "fail", "inconclusive", "not-checkable"};

static void add_violation(arche_text_t *text, arche_result_t result) {
  arche_append(text, "violated %s%s", result.violations > 1 ? "first at " : "at ",
               arche_duration(result.first).letters);
  if (result.violations > 1) arche_append(text, ", and %lld times in all", (long long)result.violations);
}

static void judge_verified(const arche_test_check_t *check, arche_result_t result, bool has_finished,
                           arche_outcome_t *outcome) {
  const char *gap =
      result.gave_up ? "its monitor has run out of memory; raise LIMITS in the Makefile" : check->beyond_c;
  if (result.verdict == ARCHE_FAIL) {
    if (outcome->ending == ARCHE_PASSED || outcome->ending == ARCHE_SKIPPED) {
      outcome->ending = ARCHE_FAILED;
      outcome->where = check->where;
      outcome->at = result.first;
    }
    arche_append(&outcome->reasons, "%s: it breaks %s, which it verifies: ", check->where, check->id);
    add_violation(&outcome->reasons, result);
    arche_append(&outcome->reasons, "\n");
  } else if (has_finished && gap != NULL) {
    /* It might have failed in the simulator. */
    if (outcome->ending == ARCHE_PASSED) outcome->ending = ARCHE_SKIPPED;
    arche_append(&outcome->reasons, "it verifies %s, which C cannot judge here: %s\n", check->id, gap);
  } else if (has_finished && result.verdict != ARCHE_PASS && check->has_formula) {
    arche_append(&outcome->notes, "note: it verifies %s, which is %s here: %s\n", check->id, verdicts[result.verdict],
                 result.why);
  }
}

void arche_judge_checks(const arche_test_case_t *test, arche_outcome_t *outcome) {
  const bool has_finished = outcome->ending == ARCHE_PASSED;
  for (size_t i = 0; arche_test_model.checks[i].id != NULL; i++) {
    const arche_result_t result = arche_watch_result(arche_test_model.watch, i);
    if (arche_is_listed(test->verifies, i)) {
      judge_verified(&arche_test_model.checks[i], result, has_finished, outcome);
    } else if (result.verdict == ARCHE_FAIL) {
      arche_append(&outcome->notes, "note: it breaks %s: ", arche_test_model.checks[i].id);
      add_violation(&outcome->notes, result);
      arche_append(&outcome->notes, "\n");
    }
  }
  arche_append(&outcome->notes, "%s", arche_letters(&arche_observer.losses));
  if (outcome->ending == ARCHE_PASSED && arche_test_model.incompleteness != NULL) {
    outcome->ending = ARCHE_ONLY_HELD;
    arche_append(&outcome->reasons, "it held, but %s\n", arche_test_model.incompleteness);
  }
}

/* Further lines are indented, so that no text of the model can pass for a line of the report. */
static void print_safely(const char *text) {
  for (; *text != '\0'; text++) {
    const bool is_control = (unsigned char)*text < ' ' && *text != '\n' && *text != '\t';
    (void)putchar(is_control ? '?' : *text);
    if (*text == '\n' && text[1] != '\0') (void)fputs("    ", stdout);
  }
}

static void print_lines(const arche_text_t *lines) {
  if (lines->length > 0) (void)fputs("    ", stdout);
  print_safely(arche_letters(lines));
}

void arche_print_outcome(const arche_test_case_t *test, const arche_outcome_t *outcome) {
  static const char *const endings[] = {"PASS", "FAIL", "ERROR", "INCONCLUSIVE", "SKIP"};
  (void)printf("%s %s%s", endings[outcome->ending], test->name, test->title[0] != '\0' ? " " : "");
  print_safely(test->title);
  (void)putchar('\n');
  if (test->skipped == NULL) print_lines(&arche_observer.output);
  print_lines(&outcome->reasons);
  print_lines(&outcome->notes);
  (void)fflush(stdout);
}

static void write_check(size_t check) {
  const arche_result_t result = arche_watch_result(arche_test_model.watch, check);
  arche_json_open('{');
  arche_json_member("verdict", verdicts[result.verdict]);
  arche_json_member("why", result.why != NULL ? result.why : "");
  arche_json_key("triggers");
  arche_json_signed(result.triggers);
  arche_json_key("violations");
  arche_json_signed(result.violations);
  arche_json_key("first");
  arche_json_signed(result.first != ARCHE_NEVER ? result.first : -1);
  arche_json_key("is-whole");
  arche_json_bool(!result.gave_up && arche_test_model.checks[check].beyond_c == NULL);
  /* The simulator's monitors sleep through a step's further sends unless those turn something, and so may count less.
   */
  arche_json_key("is-counted");
  arche_json_bool(!result.gave_up && arche_test_model.checks[check].beyond_c == NULL &&
                  !arche_test_model.watch->has_repeated);
  arche_json_close('}');
}

void arche_write_outcome(FILE *file, const char *name, const arche_outcome_t *outcome) {
  static const char *const endings[] = {"pass", "fail", "error", "inconclusive", "skip"};
  static arche_text_t line;
  arche_empty(&line);
  arche_json_to(&line);
  arche_json_open('{');
  arche_json_member("run", name);
  arche_json_member("verdict", endings[outcome->ending]);
  arche_json_member("reasons", arche_letters(&outcome->reasons));
  arche_json_member("notes", arche_letters(&outcome->notes));
  arche_json_member("output", arche_letters(&arche_observer.output));
  arche_json_member("where", outcome->where != NULL ? outcome->where : "");
  arche_json_key("at");
  arche_json_signed(outcome->at);
  arche_json_key("steps");
  arche_json_unsigned(arche_world.moves);
  arche_json_key("judged-anything");
  arche_json_bool(outcome->judged_anything);
  arche_json_key("checks");
  arche_json_open('[');
  for (size_t i = 0; arche_test_model.checks[i].id != NULL; i++) write_check(i);
  (void)fprintf(file, "%s]}\n", arche_letters(&line));
  (void)fflush(file);
}

/* The program arche_tests. */
#ifndef _POSIX_C_SOURCE
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): POSIX has programs define this name. */
#define _POSIX_C_SOURCE 200809L
#endif

#include "internal.h"

#include <errno.h>
#include <fnmatch.h>

static const char usage[] = "usage: arche_tests [OPTION...] [CASE...]\n"
                            "A CASE is a case's id, its plan's, or both as PLAN/CASE; * and ? are wildcards.\n"
                            "  --max-steps N   end a case as an error after that many steps\n"
                            "  --results FILE  write a line of JSON for each case\n"
                            "  --traces DIR    write each run's trace there, as 1.jsonl and so on\n"
                            "With ARCHE_TRACE=1, each trace is printed before its verdict.\n";

static struct {
  FILE *results;
  const char *traces;
  const char *cues;
  char **patterns;
  size_t runs;
} asked;

static FILE *open_file(const char *path, const char *mode) {
  FILE *file = fopen(path, mode);
  if (file == NULL) arche_give_up("cannot open %s: %s", path, strerror(errno));
  return file;
}

static void close_file(FILE *file) {
  const bool has_failed = ferror(file) != 0;
  if (fclose(file) != 0 || has_failed) arche_give_up("cannot write: %s", strerror(errno));
}

static void read_option(const char *name, const char *value) {
  char *end = NULL;
  if (strcmp(name, "--help") == 0) exit(fputs(usage, stdout) < 0 ? 2 : 0);
  if (value == NULL) arche_give_up("%s needs a value\n%s", name, usage);
  if (strcmp(name, "--results") == 0) {
    asked.results = open_file(value, "w");
  } else if (strcmp(name, "--traces") == 0) {
    asked.traces = value;
  } else if (strcmp(name, "--cues") == 0 && arche_test_model.environment != NULL) {
    asked.cues = value;
  } else if (strcmp(name, "--max-steps") == 0) {
    arche_world.most_moves = strtoull(value, &end, 10);
    if (*end != '\0' || *value < '1' || *value > '9')
      arche_give_up("--max-steps takes a number above 0, not `%s`", value);
  } else {
    arche_give_up("there is no option %s\n%s", name, usage);
  }
}

static bool names(const char *pattern, const arche_test_case_t *test) {
  return fnmatch(pattern, test->name, 0) == 0 ||
         (test->plan != NULL &&
          (fnmatch(pattern, test->plan, 0) == 0 || fnmatch(pattern, test->name + strlen(test->plan) + 1, 0) == 0));
}

static bool is_chosen(const arche_test_case_t *test) {
  for (char **pattern = asked.patterns; *pattern != NULL; pattern++) {
    if (names(*pattern, test)) return true;
  }
  return asked.patterns[0] == NULL;
}

static void refuse_unknown_cases(void) {
  for (char **pattern = asked.patterns; *pattern != NULL; pattern++) {
    bool is_known = false;
    for (size_t i = 0; i < arche_test_model.case_count; i++)
      is_known = is_known || names(*pattern, arche_test_model.cases[i]);
    if (!is_known) arche_give_up("the model has no case or plan `%s`", *pattern);
  }
}

static void begin_run(void) {
  static arche_text_t path;
  const char *wanted = getenv("ARCHE_TRACE");
  arche_observer.trace = wanted != NULL && wanted[0] != '\0' && strcmp(wanted, "0") != 0 ? stdout : NULL;
  if (asked.traces == NULL) return;
  arche_empty(&path);
  arche_append(&path, "%s/%lu.jsonl", asked.traces, (unsigned long)++asked.runs);
  arche_observer.trace = open_file(arche_letters(&path), "w");
}

static void end_run(const char *name, const arche_outcome_t *outcome) {
  if (asked.traces != NULL && arche_observer.trace != NULL) close_file(arche_observer.trace);
  arche_observer.trace = NULL;
  if (asked.results != NULL) arche_write_outcome(asked.results, name, outcome);
}

static arche_ending_t run_case(const arche_test_case_t *test) {
  arche_outcome_t outcome = {.ending = test->skipped != NULL ? ARCHE_SKIPPED : ARCHE_PASSED};
  if (test->skipped != NULL) {
    arche_append(&outcome.reasons, "%s\n", test->skipped);
    arche_world.moves = 0;
    if (test->is_mistaken) outcome.ending = ARCHE_ENDED_IN_ERROR;
  } else {
    begin_run();
    arche_run_case(test, &outcome);
    arche_judge_checks(test, &outcome);
  }
  end_run(test->name, &outcome);
  arche_print_outcome(test, &outcome);
  free(outcome.reasons.letters);
  free(outcome.notes.letters);
  return outcome.ending;
}

static void follow_cues(void) {
  const arche_outcome_t outcome = {.ending = ARCHE_PASSED};
  FILE *cues = open_file(asked.cues, "r");
  char name[64];
  while (fscanf(cues, " %63[^\n]", name) == 1) {
    begin_run();
    arche_follow_cues(cues);
    end_run(name, &outcome);
  }
  (void)fclose(cues);
}

int main(int argc, char *argv[]) {
  unsigned long counts[ARCHE_SKIPPED + 1] = {0};
  arche_world.most_moves = 10000000;
  for (asked.patterns = argv + (argc > 0 ? 1 : 0); *asked.patterns != NULL && strncmp(*asked.patterns, "--", 2) == 0;
       asked.patterns += 2) {
    read_option(asked.patterns[0], asked.patterns[1]);
  }
  refuse_unknown_cases();
  arche_start_watchdog();
  for (size_t i = 0; i < arche_test_model.case_count; i++) {
    if (is_chosen(arche_test_model.cases[i])) counts[run_case(arche_test_model.cases[i])]++;
  }
  if (asked.cues != NULL) follow_cues();
  if (asked.results != NULL) close_file(asked.results);
  const unsigned long failed = counts[ARCHE_FAILED] + counts[ARCHE_ENDED_IN_ERROR];
  if (arche_test_model.case_count == 0) (void)puts("The model has no test case, so nothing was checked.");
  (void)printf("arche-tests: %lu passed, %lu failed, %lu skipped", counts[ARCHE_PASSED], failed, counts[ARCHE_SKIPPED]);
  if (counts[ARCHE_ONLY_HELD] > 0) (void)printf(", %lu inconclusive", counts[ARCHE_ONLY_HELD]);
  (void)putchar('\n');
  return failed > 0 ? 1 : 0;
}

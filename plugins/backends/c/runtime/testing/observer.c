/* Shows a run to the monitors, and writes it down as the simulator's trace would be. */
#include "internal.h"

enum { MOST_LINES_PRINTED = 1000 };

arche_observer_t arche_observer;

static const arche_test_model_t *const model = &arche_test_model;

static struct {
  bool has_news;
  size_t *stepped; /* Since the last observation. */
  size_t stepped_count;
  arche_text_t *shown; /* What the trace last said of each part's variables, and of its states. */
  size_t shown_count;
  /* A move's line holds its choices and comes first, so the rest waits for the move's end. */
  arche_text_t lines;
  arche_text_t choices;
  arche_text_t printing;
} run;

static struct {
  arche_text_t *text;
  const char *between;
  bool quotes;
  size_t count;
} listing;

static size_t variable_count(size_t part) {
  size_t count = 0;
  while (model->parts[part].module->variables[count] != NULL) count++;
  return count;
}

static arche_text_t *shown_of(size_t part) {
  size_t first = 0;
  for (size_t i = 0; i < part; i++) first += variable_count(i) + 1;
  return run.shown + first;
}

void arche_observer_reset(void) {
  while (run.shown_count > 0) free(run.shown[--run.shown_count].letters);
  for (size_t part = 0; part < model->part_count; part++) run.shown_count += variable_count(part) + 1;
  run.shown = arche_renew(run.shown, run.shown_count, sizeof *run.shown);
  run.has_news = true;
  run.stepped_count = 0;
  arche_empty(&run.lines);
  arche_empty(&run.choices);
  arche_empty(&arche_observer.output);
  arche_empty(&arche_observer.losses);
  arche_empty(&arche_observer.error);
  arche_observer.printed = 0;
  arche_observer.errors = 0;
  arche_observer.last_error_at = -1;
  arche_observer.judging_error = NULL;
}

/* Gives whether there is a trace. */
static bool begin_line(arche_text_t *text, size_t part) {
  if (arche_observer.trace == NULL) return false;
  arche_json_to(text);
  arche_append(text, "{\"t\": %s", arche_seconds(arche_world.now).letters);
  if (part != ARCHE_NONE) {
    arche_json_key("part");
    arche_json_text(model->parts[part].name);
  }
  return true;
}

static void write_lines(arche_text_t *text) {
  (void)fputs(arche_letters(text), arche_observer.trace);
  arche_empty(text);
}

void arche_trace_heading(const char *key, const char *value) {
  if (!begin_line(&run.lines, ARCHE_NONE)) return;
  arche_append(&run.lines, ", \"trace\": 1, \"%s\": %s}\n", key, value);
  write_lines(&run.lines);
}

void arche_trace_end(bool is_mid_instant) {
  arche_empty(&run.lines);
  if (!begin_line(&run.lines, ARCHE_NONE)) return;
  arche_append(&run.lines, ", \"end\": true%s}\n", is_mid_instant ? ", \"mid-instant\": true" : "");
  write_lines(&run.lines);
}

static bool begin_at_port(const char *verb, arche_test_gate_t at, size_t message) {
  if (!begin_line(&run.lines, at.part)) return false;
  arche_json_member("port", model->parts[at.part].module->ports[at.port]);
  arche_json_member(verb, model->messages[message].name);
  return true;
}

static void end_with_fields(size_t message, const void *fields, const char *rest) {
  arche_append(&run.lines, ", \"fields\": {");
  if (model->messages[message].write != NULL) model->messages[message].write(fields);
  arche_append(&run.lines, "}%s}\n", rest);
}

void arche_note_passing(arche_passing_t how, arche_test_gate_t at, size_t message, const void *fields) {
  const arche_test_message_t *what = &model->messages[message];
  run.has_news = true;
  if (what->show != NULL) what->show(how, model->parts[at.part].first_port + at.port, fields);
  if (arche_observer.trace == NULL) return;
  if (how == ARCHE_PUBLISHES) {
    (void)begin_line(&run.lines, ARCHE_NONE);
    arche_json_member("message", what->name);
  } else {
    (void)begin_at_port(arche_is_sent(how) ? "sends" : "receives", at, message);
  }
  end_with_fields(message, fields, how == ARCHE_PASSES_ON ? ", \"passes-on\": true" : "");
}

void arche_note_drop(arche_test_gate_t at, size_t message, const void *fields, const char *cause) {
  if (!begin_at_port("dropped", at, message)) return;
  arche_json_member("cause", cause);
  end_with_fields(message, fields, "");
}

void arche_note_step(size_t part) {
  run.has_news = true;
  run.stepped = arche_resize(run.stepped, run.stepped_count + 1, sizeof *run.stepped);
  run.stepped[run.stepped_count++] = part;
}

void arche_note_choice(int64_t choice) {
  arche_json_to(&run.choices);
  arche_json_signed(choice);
}

void arche_forget_choices(void) { arche_empty(&run.choices); }

void arche_test_is_in(const char *state) {
  if (listing.count++ > 0) arche_append(listing.text, "%s", listing.between);
  arche_json_to(listing.text);
  if (listing.quotes) {
    arche_json_text(state);
  } else {
    arche_append(listing.text, "%s", state);
  }
}

size_t arche_append_states(arche_text_t *text, size_t part, const char *between, bool quotes) {
  listing.text = text;
  listing.between = between;
  listing.quotes = quotes;
  listing.count = 0;
  model->parts[part].module->list_states(model->parts[part].self);
  return listing.count;
}

/* Gives whether it differs from what was shown, which it then is. It is left empty. */
static bool is_new(arche_text_t *present, arche_text_t *shown) {
  const bool differs = strcmp(arche_letters(present), arche_letters(shown)) != 0;
  arche_empty(shown);
  arche_append(shown, "%s", arche_letters(present));
  arche_empty(present);
  return differs;
}

static void trace_changes(size_t index) {
  static arche_text_t present;
  const arche_test_part_t *part = &model->parts[index];
  arche_text_t *shown = shown_of(index);
  for (size_t i = 0; part->module->variables[i] != NULL; i++, shown++) {
    arche_json_to(&present);
    arche_json_key(part->module->variables[i]);
    part->module->write_variable(part->self, i);
    if (is_new(&present, shown) && begin_line(&run.lines, index))
      arche_append(&run.lines, ", \"vars\": {%s}}\n", arche_letters(shown));
  }
  const size_t states = arche_append_states(&present, index, "", true);
  if (is_new(&present, shown) && states > 0 && begin_line(&run.lines, index)) {
    arche_append(&run.lines, states > 1 ? ", \"state\": [%s]}\n" : ", \"state\": %s}\n", arche_letters(shown));
  }
}

void arche_observe(void) {
  if (!run.has_news) return;
  run.has_news = false;
  for (size_t i = 0; i < run.stepped_count; i++) {
    if (arche_observer.trace != NULL) trace_changes(run.stepped[i]);
    if (model->parts[run.stepped[i]].show != NULL) model->parts[run.stepped[i]].show();
  }
  run.stepped_count = 0;
  model->step_monitors();
  if (begin_line(&run.lines, ARCHE_NONE)) arche_append(&run.lines, ", \"step\": true}\n");
}

void arche_end_move(const char *name) {
  static arche_text_t move;
  arche_observe();
  arche_world.moves++;
  arche_feed_watchdog();
  if (begin_line(&move, ARCHE_NONE)) {
    arche_json_member("move", name);
    arche_append(&move, run.choices.length > 0 ? ", \"choices\": [%s]}\n" : "%s}\n", arche_letters(&run.choices));
    write_lines(&move);
    write_lines(&run.lines);
  }
  arche_forget_choices();
}

static const char *speaker(void) {
  return arche_world.part != ARCHE_NONE ? model->parts[arche_world.part].name : arche_world.rig->name;
}

static void fail(const char *what, const char *where) {
  arche_observer.last_error_at = arche_world.now;
  if (arche_observer.errors++ == 0) {
    arche_observer.error_where = where;
    arche_append(&arche_observer.error, "at %s, %s met a run-time error: %s", arche_duration(arche_world.now).letters,
                 speaker(), what);
  }
  if (!begin_line(&run.lines, arche_world.part)) return;
  arche_json_member("error", what);
  arche_append(&run.lines, "}\n");
}

void arche_on_error(arche_error_t error, const char *where) {
  if (arche_observer.is_judging) {
    arche_observer.judging_error = arche_error_text(error);
  } else {
    fail(arche_error_text(error), where);
  }
}

const void *arche_test_needed(const void *value, bool is_known, const char *name, const char *where) {
  static arche_text_t what;
  if (is_known) return value;
  arche_empty(&what);
  arche_append(&what, "`%s` is needed, and unknown", name);
  fail(arche_letters(&what), where);
  return value;
}

static arche_text_t *printed_to(void) {
  return arche_observer.listener != NULL ? arche_observer.listener : &run.printing;
}

void arche_on_print_real(double value) { arche_append_real(printed_to(), value); }

void arche_on_print(const char *text) {
  if (strcmp(text, "\n") != 0) arche_append(printed_to(), "%s", text);
  if (strcmp(text, "\n") != 0 || arche_observer.listener != NULL) return;
  if (++arche_observer.printed <= MOST_LINES_PRINTED) {
    arche_append(&arche_observer.output, "%s %s: %s\n", arche_duration(arche_world.now).letters, speaker(),
                 arche_letters(&run.printing));
  } else if (arche_observer.printed == MOST_LINES_PRINTED + 1) {
    arche_append(&arche_observer.output, "and more lines, which ARCHE_TRACE=1 shows\n");
  }
  if (begin_line(&run.lines, arche_world.part)) {
    arche_json_member("print", arche_letters(&run.printing));
    arche_append(&run.lines, "}\n");
  }
  arche_empty(&run.printing);
}

/* The command line. */
#include "posix.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OPTIONS_GREATEST_SLOWNESS 1000000

static bool is_word(const char *word, const char *text, size_t length) {
  return strlen(word) == length && strncmp(word, text, length) == 0;
}

static bool read_can_option(arche_posix_options_t *options, const arche_binary_t *binary, const char *value) {
  const size_t length = strcspn(value, "=");
  size_t bus = 0;
  while (bus < binary->bus_count && !is_word(binary->buses[bus].name, value, length)) bus++;
  if (value[length] == '\0' || value[length + 1] == '\0') {
    arche_posix_say("--can takes BUS=INTERFACE, not `%s`", value);
  } else if (bus == binary->bus_count) {
    arche_posix_say("there is no bus `%.*s`; --help lists them", (int)length, value);
  } else if (options->interfaces[bus] != NULL) {
    arche_posix_say("--can is given twice for the bus `%s`", binary->buses[bus].name);
  } else {
    options->interfaces[bus] = &value[length + 1];
    return true;
  }
  return false;
}

static bool read_for_option(arche_posix_options_t *options, const char *value) {
  static const struct {
    const char *name;
    arche_time_t length;
  } units[] = {{"ns", 1},
               {"us", 1000},
               {"ms", 1000000},
               {"s", ARCHE_POSIX_SECOND},
               {"min", 60 * ARCHE_POSIX_SECOND},
               {"h", 3600 * ARCHE_POSIX_SECOND}};
  for (size_t i = 0; i < sizeof units / sizeof units[0]; i++) {
    const char *unit = arche_posix_read_time(value, units[i].length, &options->end);
    if (unit != NULL && strcmp(unit, units[i].name) == 0) return true;
  }
  arche_posix_say("--for takes a duration such as 500ms or 2s, not `%s`", value);
  return false;
}

static bool read_slow_option(arche_posix_options_t *options, const char *value) {
  char *rest = NULL;
  options->slowness = strtol(value, &rest, 10);
  if (*rest == '\0' && options->slowness >= 1 && options->slowness <= OPTIONS_GREATEST_SLOWNESS) return true;
  arche_posix_say("--slow takes a whole number from 1 to %d, not `%s`", OPTIONS_GREATEST_SLOWNESS, value);
  return false;
}

/* Gives how many words the option has, or 0 if it is bad. A value follows `=`, or is the next word. */
static int read_option(arche_posix_options_t *options, const arche_binary_t *binary, const char *word,
                       const char *next) {
  const size_t length = strcspn(word, "=");
  const bool is_joined = word[length] == '=';
  const char *value = is_joined ? &word[length + 1] : next;
  const int words = is_joined ? 1 : 2;
  if (is_word("--can", word, length)) return read_can_option(options, binary, value) ? words : 0;
  if (is_word("--for", word, length)) return read_for_option(options, value) ? words : 0;
  if (is_word("--slow", word, length)) return read_slow_option(options, value) ? words : 0;
  if (strcmp(word, "--replay") == 0) {
    options->replay = true;
  } else if (strcmp(word, "--help") == 0) {
    options->help = true;
  } else {
    arche_posix_say("there is no option `%s`; --help lists them", word);
    return 0;
  }
  return 1;
}

static bool needs_real_time(const arche_posix_options_t *options, const arche_binary_t *binary) {
  for (size_t bus = 0; bus < binary->bus_count; bus++) {
    if (options->interfaces[bus] != NULL) return true;
  }
  return options->slowness != 1;
}

bool arche_posix_read_options(arche_posix_options_t *options, const arche_binary_t *binary, int argc,
                              char *const argv[]) {
  options->end = ARCHE_NEVER;
  options->slowness = 1;
  for (int at = 1; at < argc;) {
    const int words = read_option(options, binary, argv[at], at + 1 < argc ? argv[at + 1] : "");
    if (words == 0) return false;
    at += words;
  }
  if (options->replay && needs_real_time(options, binary)) {
    arche_posix_say("--replay has no real time, so it cannot go with --can or --slow");
    return false;
  }
  return true;
}

void arche_posix_print_help(const arche_binary_t *binary) {
  (void)printf("Usage: %s [OPTION]...\n"
               "Frames are read from standard input and written to standard output, as lines of `candump -L`.\n\n"
               "  --can BUS=INTERFACE  use SocketCAN for that bus; may be repeated\n"
               "  --for DURATION       end after this long, such as 500ms or 2s\n"
               "  --slow N             run the clock, and the stamps, N times slower\n"
               "  --replay             take the time from the input's stamps, and use no threads\n"
               "  --help               print this\n\n"
               "Buses:%s\n",
               binary->name, binary->bus_count == 0 ? " none" : "");
  for (size_t bus = 0; bus < binary->bus_count; bus++) {
    const char *channel = binary->buses[bus].channel;
    (void)printf("  %s, on %s\n", binary->buses[bus].name, channel != NULL ? channel : "any channel");
  }
}

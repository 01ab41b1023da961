/* What the files of the POSIX port share. Each includes this first. */
#ifndef ARCHE_POSIX_H
#define ARCHE_POSIX_H

#ifndef _POSIX_C_SOURCE
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): POSIX has programs define this name. */
#define _POSIX_C_SOURCE 200809L
#endif

#include "../arche_platform.h"

#include <poll.h>
#include <time.h>

#define ARCHE_POSIX_SECOND INT64_C(1000000000)

/* Statuses for `main`. */
enum { ARCHE_POSIX_ENDED = 0, ARCHE_POSIX_FAILED = 1, ARCHE_POSIX_UNUSABLE = 2 };

/* ---- posix_options.c ---- */

typedef struct {
  const char **interfaces; /* One for each bus: its SocketCAN interface, or NULL if it uses lines. */
  arche_time_t end;        /* ARCHE_NEVER without --for. */
  int64_t slowness;
  bool replay;
  bool help;
} arche_posix_options_t;

/* Fills in what the command line gives, or says what is wrong with it. */
bool arche_posix_read_options(arche_posix_options_t *options, const arche_binary_t *binary, int argc,
                              char *const argv[]);
void arche_posix_print_help(const arche_binary_t *binary);

/* ---- posix_clock.c ---- */

/* Makes this moment time 0. */
void arche_posix_start_clock(int64_t slowness);
/* From here on, the clock shows what it was last set to. `origin` is the stamp of time 0. */
void arche_posix_set_clock(arche_time_t origin, arche_time_t now);
arche_time_t arche_posix_now(void);
/* The time in a log. */
arche_time_t arche_posix_stamp(void);
/* What CLOCK_MONOTONIC shows at `time`. */
struct timespec arche_posix_moment(arche_time_t time);
/* A timeout for `poll` that does not run out before `time`; -1 if waiting does not bring that nearer. */
int arche_posix_timeout(arche_time_t time);
/* Reads a number such as `1.5`, of units that last `unit`. Gives what follows it; NULL if it is none or too large. */
const char *arche_posix_read_time(const char *text, arche_time_t unit, arche_time_t *time);

/* ---- posix_ending.c ---- */

/* From here on, the run is over after SIGINT or SIGTERM, or at `end` by a clock that runs. */
bool arche_posix_watch_for_end(arche_time_t end);
/* Ends the run, and gives it the status of a failure. Says why, unless it has failed before. */
void arche_posix_fail(const char *what, int error);
int arche_posix_status(void);
bool arche_posix_is_interrupted(void);
/* Waits until one of the files is ready or the run is over, and gives whether it goes on. It sets `files[0]` itself. */
bool arche_posix_wait(struct pollfd files[], size_t count);

/* ---- posix_messages.c ---- */

void arche_posix_set_name(const char *name);
/* One line on standard error, after the binary's name. */
#if defined(__GNUC__)
__attribute__((format(printf, 1, 2)))
#endif
void arche_posix_say(const char *format, ...);
/* `error` is a value of `errno`. */
void arche_posix_say_error(const char *what, int error);
void arche_posix_say_counts(void);

/* ---- posix_candump.c ---- */

typedef struct {
  arche_time_t stamp;
  const char *channel; /* Points into the line's text. */
  bool has_data;       /* Remote and error frames have none. */
  arche_frame_t frame;
} arche_posix_line_t;

/* Gives what is wrong with the text, or NULL. It cuts the text into words. */
const char *arche_posix_parse_line(char *text, arche_posix_line_t *line);
/* Gives the length of the text, which ends in a newline; 0 if it does not fit. */
size_t arche_posix_format_line(const arche_posix_line_t *line, char *text, size_t size);

/* ---- posix_lines.c ---- */

/* Reads standard input once, and gives whether more may come. Call it when all its lines have been taken. */
bool arche_posix_read_input(void);
/* Takes the next frame of those that were read, if there is one. It is good until the next call of either. */
bool arche_posix_take_line(arche_posix_line_t *line);
/* Gives the frame to the buses that listen to its channel. */
void arche_posix_deliver_line(const arche_binary_t *binary, const arche_posix_options_t *options,
                              const arche_posix_line_t *line);
bool arche_posix_write_line(const arche_bus_t *bus, const arche_frame_t *frame);

/* ---- posix_socketcan.c ---- */

/* Gives a socket that never blocks, or says why not and gives -1. */
int arche_posix_can_open(const char *interface);
bool arche_posix_can_send(int can, const arche_frame_t *frame);
/* Whether a frame with data was waiting. */
bool arche_posix_can_receive(int can, const char *interface, arche_frame_t *frame);

/* ---- posix_threads.c ---- */

/* Hands a frame to the binary, stamped with the present time. */
void arche_posix_deliver(const arche_binary_t *binary, size_t bus, const arche_frame_t *frame);
/* If one cannot be started, the run fails. */
void arche_posix_start_threads(const arche_binary_t *binary, arche_time_t end);
/* Lets each finish what it is doing. */
void arche_posix_stop_threads(void);

/* ---- posix_replay.c ---- */

void arche_posix_replay(const arche_binary_t *binary, const arche_posix_options_t *options);

#endif

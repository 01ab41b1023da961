/* Ends a run in which one step never does. The simulator counts the passes of loops; compiled code can only be timed.
 */
#ifndef _XOPEN_SOURCE
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): POSIX has programs define this name. */
#define _XOPEN_SOURCE 700
#endif

#include "internal.h"

#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

#ifndef ARCHE_STEP_SECONDS
/* Of the processor's time, so that neither a busy machine nor a debugger counts. */
#define ARCHE_STEP_SECONDS 20
#endif

static volatile sig_atomic_t has_moved;

static void look(int signal_number) {
  static const char words[] = "arche-tests: one step does not end; a loop in it is too long\n";
  (void)signal_number;
  if (has_moved == 0) _exit(write(STDERR_FILENO, words, sizeof words - 1) < 0 ? 3 : 2);
  has_moved = 0;
}

void arche_feed_watchdog(void) { has_moved = 1; }

void arche_start_watchdog(void) {
  const struct itimerval period = {{ARCHE_STEP_SECONDS, 0}, {ARCHE_STEP_SECONDS, 0}};
  const struct sigaction action = {.sa_handler = look, .sa_flags = SA_RESTART};
  if (sigaction(SIGVTALRM, &action, NULL) != 0 || setitimer(ITIMER_VIRTUAL, &period, NULL) != 0) {
    arche_give_up("cannot start a timer");
  }
}

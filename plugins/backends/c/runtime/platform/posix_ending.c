/* What ends a run: its time, a signal, or a failure. Whatever may wait for long waits here, and so hears of it. */
#include "posix.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

/* A byte in this pipe interrupts the run. It is never read, so every thread sees it. */
static int ending_pipe[2] = {-1, -1};
static arche_time_t ending_time = ARCHE_NEVER;

static pthread_mutex_t ending_mutex = PTHREAD_MUTEX_INITIALIZER;
static int ending_status = ARCHE_POSIX_ENDED;

static void interrupt_run(int signal_number) {
  const int error = errno;
  const ssize_t written = write(ending_pipe[1], "", 1);
  (void)written; /* A pipe that is full has its byte already. */
  (void)signal_number;
  errno = error;
}

static bool handle_signal(int signal_number, void (*handler)(int)) {
  struct sigaction action = {.sa_flags = SA_RESTART};
  action.sa_handler = handler;
  return sigemptyset(&action.sa_mask) == 0 && sigaction(signal_number, &action, NULL) == 0;
}

bool arche_posix_watch_for_end(arche_time_t end) {
  ending_time = end;
  if (pipe(ending_pipe) == 0 && fcntl(ending_pipe[1], F_SETFL, O_NONBLOCK) == 0 &&
      handle_signal(SIGINT, interrupt_run) && handle_signal(SIGTERM, interrupt_run) &&
      handle_signal(SIGPIPE, SIG_IGN)) {
    return true;
  }
  arche_posix_say_error("cannot watch for signals", errno);
  return false;
}

void arche_posix_fail(const char *what, int error) {
  (void)pthread_mutex_lock(&ending_mutex);
  if (ending_status == ARCHE_POSIX_ENDED) arche_posix_say_error(what, error);
  ending_status = ARCHE_POSIX_FAILED;
  (void)pthread_mutex_unlock(&ending_mutex);
  interrupt_run(0);
}

int arche_posix_status(void) {
  (void)pthread_mutex_lock(&ending_mutex);
  const int status = ending_status;
  (void)pthread_mutex_unlock(&ending_mutex);
  return status;
}

bool arche_posix_is_interrupted(void) {
  struct pollfd ending = {.fd = ending_pipe[0], .events = POLLIN};
  return poll(&ending, 1, 0) > 0;
}

bool arche_posix_wait(struct pollfd files[], size_t count) {
  files[0] = (struct pollfd){.fd = ending_pipe[0], .events = POLLIN};
  for (;;) {
    const int timeout = arche_posix_timeout(ending_time);
    const int ready = poll(files, (nfds_t)count, timeout);
    if (ready < 0 && errno != EINTR) {
      arche_posix_fail("cannot wait for frames", errno);
      return false;
    }
    if (ready >= 0 && timeout == 0) return false;
    if (ready > 0) return files[0].revents == 0;
  }
}

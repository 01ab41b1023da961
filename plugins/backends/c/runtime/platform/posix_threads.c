/* A POSIX thread for each of the binary's threads, and the lock between them. */
#include "posix.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

typedef struct {
  const arche_thread_t *thread;
  pthread_t id;
} arche_posix_worker_t;

static pthread_once_t shared_lock_once = PTHREAD_ONCE_INIT;
static pthread_mutex_t shared_lock;

static struct {
  arche_posix_worker_t *all;
  size_t started;
  arche_time_t end;
  pthread_mutex_t mutex; /* Guards `must_stop`. */
  pthread_cond_t stopping;
  bool must_stop;
} workers = {.mutex = PTHREAD_MUTEX_INITIALIZER};

static void make_shared_lock(void) {
  pthread_mutexattr_t nesting;
  if (pthread_mutexattr_init(&nesting) != 0 || pthread_mutexattr_settype(&nesting, PTHREAD_MUTEX_RECURSIVE) != 0 ||
      pthread_mutex_init(&shared_lock, &nesting) != 0) {
    arche_posix_say("cannot make a lock");
    abort();
  }
  (void)pthread_mutexattr_destroy(&nesting);
}

uint32_t arche_lock(void) {
  (void)pthread_once(&shared_lock_once, make_shared_lock);
  (void)pthread_mutex_lock(&shared_lock);
  return 0;
}

void arche_unlock(uint32_t key) {
  (void)key;
  (void)pthread_mutex_unlock(&shared_lock);
}

void arche_posix_deliver(const arche_binary_t *binary, size_t bus, const arche_frame_t *frame) {
  const uint32_t key = arche_lock();
  binary->receive(bus, frame, arche_posix_now());
  arche_unlock(key);
}

/* Frames are stamped and queued under the lock, so none with an earlier stamp than this can still be on its way. */
static arche_time_t time_of_next_run(void) {
  const uint32_t key = arche_lock();
  const arche_time_t now = arche_posix_now();
  arche_unlock(key);
  return now;
}

/* Gives whether the thread is to go on. */
static bool sleep_until(arche_time_t due) {
  const struct timespec moment = arche_posix_moment(due);
  int outcome = 0;
  (void)pthread_mutex_lock(&workers.mutex);
  while (!workers.must_stop && outcome == 0) {
    outcome = pthread_cond_timedwait(&workers.stopping, &workers.mutex, &moment);
  }
  const bool goes_on = !workers.must_stop;
  (void)pthread_mutex_unlock(&workers.mutex);
  return goes_on;
}

/* Periods that were missed are not made up for, since one run takes every step that is due. */
static void *run_periodically(void *argument) {
  const arche_thread_t *thread = ((const arche_posix_worker_t *)argument)->thread;
  arche_time_t due = 0;
  do {
    const arche_time_t now = time_of_next_run();
    thread->run(now < workers.end ? now : workers.end);
    due = arche_later(now - now % thread->period, thread->period);
  } while (due <= workers.end && sleep_until(due));
  return NULL;
}

/* This and the next give a value of `errno`. */
static int make_stopping_condition(void) {
  pthread_condattr_t monotonic;
  int error = pthread_condattr_init(&monotonic);
  if (error != 0) return error;
  error = pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
  if (error == 0) error = pthread_cond_init(&workers.stopping, &monotonic);
  (void)pthread_condattr_destroy(&monotonic);
  return error;
}

static int start_worker(const arche_thread_t *thread) {
  arche_posix_worker_t *worker = &workers.all[workers.started];
  worker->thread = thread;
  const int error = pthread_create(&worker->id, NULL, run_periodically, worker);
  if (error == 0) workers.started++;
  return error;
}

void arche_posix_start_threads(const arche_binary_t *binary, arche_time_t end) {
  if (binary->thread_count == 0) return;
  workers.end = end;
  workers.all = calloc(binary->thread_count, sizeof *workers.all);
  int error = workers.all != NULL ? make_stopping_condition() : ENOMEM;
  for (size_t i = 0; error == 0 && i < binary->thread_count; i++) error = start_worker(&binary->threads[i]);
  if (error != 0) arche_posix_fail("cannot start a thread", error);
}

void arche_posix_stop_threads(void) {
  (void)pthread_mutex_lock(&workers.mutex);
  workers.must_stop = true;
  if (workers.started > 0) (void)pthread_cond_broadcast(&workers.stopping);
  (void)pthread_mutex_unlock(&workers.mutex);
  for (size_t i = 0; i < workers.started; i++) (void)pthread_join(workers.all[i].id, NULL);
  free(workers.all);
}

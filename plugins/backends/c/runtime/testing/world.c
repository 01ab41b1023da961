/* Time, steps, timers, choices, and parts that are suspended or restarted. */
#include "internal.h"

typedef struct {
  size_t part;
  size_t function;
  size_t scalar;
  int64_t choice;
} stub_t;

arche_world_t arche_world;

static const arche_test_model_t *const model = &arche_test_model;

static struct {
  int *
      suspensions; /* For each part. While it has any, its clock shows 0 and its timers the time that they have left. */
  arche_timer_t *timers; /* The rig's. */
  stub_t *stubs;
  size_t stub_count;
  /* All that is scheduled has one order. Its count is in the clock of whichever module is running, or else in this. */
  arche_clock_t clock;
  uint64_t before_init; /* `_init` counts from 0 again. */
} world;

/* Nothing here is shared with a thread or an interrupt. */
uint32_t arche_lock(void) { return 0; }
void arche_unlock(uint32_t key) { (void)key; }

static arche_clock_t *clock_of(size_t part) { return part == ARCHE_NONE ? &world.clock : model->parts[part].clock; }

static size_t timer_count(size_t part) {
  size_t count = 0;
  while (model->parts[part].module->timers[count] != NULL) count++;
  return count;
}

static bool lies_in(size_t inner, size_t outer) {
  while (inner != ARCHE_NONE && inner != outer) inner = model->parts[inner].parent;
  return inner == outer;
}

bool arche_is_suspended(size_t part) { return part != ARCHE_NONE && world.suspensions[part] > 0; }
uint64_t arche_next_order(void) { return world.before_init + ++clock_of(arche_world.part)->scheduled; }
arche_time_t arche_test_now(void) { return arche_world.now; }

size_t arche_test_part_at(const void *self) {
  size_t part = 0;
  while (model->parts[part].self != self) part++;
  return part;
}

void arche_test_leave(size_t caller) {
  clock_of(caller)->scheduled = clock_of(arche_world.part)->scheduled;
  arche_world.part = caller;
}

size_t arche_test_enter(size_t part) {
  const size_t caller = arche_world.part;
  arche_test_leave(part);
  clock_of(part)->now = arche_is_suspended(part) ? 0 : arche_world.now;
  return caller;
}

static size_t begin_step(size_t part) {
  arche_note_step(part);
  return arche_test_enter(part);
}

static void start_part(size_t index) {
  const arche_test_part_t *part = &model->parts[index];
  const size_t caller = begin_step(index);
  world.before_init = part->clock->scheduled;
  part->module->init(part->self, part->clock->now);
  for (size_t i = 0; i < timer_count(index); i++) part->timers[i].order += world.before_init;
  part->clock->scheduled += world.before_init;
  world.before_init = 0;
  arche_test_leave(caller);
}

void arche_react(arche_test_gate_t at, size_t message, const void *fields) {
  const size_t caller = begin_step(at.part);
  model->parts[at.part].module->receive(model->parts[at.part].self, arche_world.now, at.port, message, fields);
  arche_test_leave(caller);
}

void arche_test_settle(size_t index) {
  const arche_test_part_t *part = &model->parts[index];
  const size_t caller = begin_step(index);
  if (part->module->settle != NULL && !arche_is_suspended(index)) part->module->settle(part->self);
  arche_test_leave(caller);
}

void arche_test_suspend(size_t outer, int change) {
  for (size_t part = 0; part < model->part_count; part++) {
    const bool was_suspended = arche_is_suspended(part);
    if (lies_in(part, outer)) world.suspensions[part] += change;
    if (was_suspended == arche_is_suspended(part)) continue;
    for (size_t i = 0; i < timer_count(part); i++) {
      arche_time_t *due = &model->parts[part].timers[i].due;
      if (*due != ARCHE_NEVER) *due = was_suspended ? arche_later(arche_world.now, *due) : *due - arche_world.now;
    }
    /* A case may have set its variables meanwhile. */
    if (was_suspended && model->parts[part].module->settle != NULL) arche_test_settle(part);
  }
}

void arche_test_restart(size_t outer) {
  for (size_t part = 0; part < model->part_count; part++) {
    if (lies_in(part, outer)) start_part(part);
  }
}

void arche_test_start_timer(size_t timer, arche_time_t delay) {
  arche_clock_t clock = {arche_world.now, arche_next_order() - 1};
  (arche_world.rig->timers[timer].fires_last ? arche_timer_start_last : arche_timer_start)(&world.timers[timer], &clock,
                                                                                           delay);
}

void arche_test_stop_timer(size_t timer) { arche_timer_stop(&world.timers[timer]); }

int64_t arche_test_choose(int64_t usual) {
  int64_t choice = usual;
  if (arche_world.choice_count > 0) {
    choice = *arche_world.choices++;
    arche_world.choice_count--;
  }
  if (!arche_world.is_asking) arche_note_choice(choice);
  return choice;
}

void arche_test_stub(size_t part, size_t function, size_t scalar, int64_t choice) {
  world.stubs = arche_resize(world.stubs, world.stub_count + 1, sizeof *world.stubs);
  world.stubs[world.stub_count++] = (stub_t){part, function, scalar, choice};
}

int64_t arche_test_stubbed(size_t part, size_t function, size_t scalar, int64_t lowest) {
  for (size_t i = world.stub_count; i-- > 0;) {
    const stub_t *stub = &world.stubs[i];
    if (stub->part == part && stub->function == function && stub->scalar == scalar)
      return arche_test_choose(stub->choice);
  }
  return arche_test_choose(lowest);
}

void arche_world_reset(const arche_test_rig_t *rig) {
  arche_world = (arche_world_t){.rig = rig, .most_moves = arche_world.most_moves, .part = ARCHE_NONE};
  world.suspensions = arche_renew(world.suspensions, model->part_count, sizeof *world.suspensions);
  world.timers = arche_renew(world.timers, rig->timer_count, sizeof *world.timers);
  for (size_t i = 0; i < rig->timer_count; i++) arche_test_stop_timer(i);
  world.stub_count = 0;
  world.clock.scheduled = 0;
  rig->reset();
  model->start_monitors();
  arche_observer_reset();
  arche_links_reset();
}

void arche_world_start(void) {
  for (size_t part = 0; part < model->part_count; part++) start_part(part);
  arche_end_move("start");
}

void arche_world_pass_time(arche_time_t time) {
  arche_world.now = time;
  arche_watch_time(model->watch, time);
}

void arche_consider(arche_due_t *first, arche_due_t other) {
  if (other.due < first->due || (other.due == first->due && other.order < first->order)) *first = other;
}

arche_due_t arche_world_next(void) {
  arche_due_t first = {.due = ARCHE_NEVER};
  for (size_t part = 0; part < model->part_count; part++) {
    const arche_timer_t *timers = model->parts[part].timers;
    if (timers == NULL || arche_is_suspended(part)) continue;
    const size_t timer = arche_timer_first(timers, timer_count(part));
    arche_consider(&first, (arche_due_t){timers[timer].due, timers[timer].order, ARCHE_PART_TIMER, part, timer});
  }
  for (size_t i = 0; i < arche_world.rig->timer_count; i++) {
    arche_consider(&first, (arche_due_t){world.timers[i].due, world.timers[i].order, ARCHE_RIG_TIMER, i, 0});
  }
  arche_links_offer(&first);
  /* What has waited for a suspended part is due now. */
  if (first.due < arche_world.now) first.due = arche_world.now;
  return first;
}

void arche_world_take(arche_due_t next) {
  static arche_text_t name;
  if (next.kind == ARCHE_QUEUE) {
    arche_deliver(next.index);
    arche_end_move(arche_queue_name(next.index));
  } else if (next.kind == ARCHE_RIG_TIMER) {
    arche_test_stop_timer(next.index);
    arche_world_act(arche_world.rig->timers[next.index].name, arche_world.rig->timers[next.index].expire);
  } else {
    const arche_test_part_t *part = &model->parts[next.index];
    const size_t caller = begin_step(next.index);
    part->module->timeout(part->self, arche_world.now);
    arche_test_leave(caller);
    arche_empty(&name);
    if (arche_observer.trace != NULL)
      arche_append(&name, "timer of %s: %s", part->name, part->module->timers[next.timer]);
    arche_end_move(arche_letters(&name));
  }
}

void arche_world_act(const char *name, void (*act)(void)) {
  act();
  arche_end_move(name);
}

bool arche_world_attempt(const char *name, size_t part, bool (*attempt)(void *self, arche_time_t now)) {
  if (arche_is_suspended(part)) return false;
  const uint64_t errors = arche_observer.errors;
  const size_t caller = arche_test_enter(part);
  const bool has_fired = attempt(model->parts[part].self, arche_world.now);
  arche_test_leave(caller);
  if (!has_fired && arche_observer.errors == errors) {
    arche_forget_choices();
    return false;
  }
  arche_note_step(part);
  arche_end_move(name);
  return true;
}

/* If the last instant is cut short, by an error or with more due, a deadline in it has not run out. */
void arche_world_end(void) {
  const bool is_mid_instant =
      arche_observer.last_error_at == arche_world.now || arche_world_next().due == arche_world.now;
  arche_watch_end(model->watch, arche_world.now, is_mid_instant);
  arche_trace_end(is_mid_instant);
}

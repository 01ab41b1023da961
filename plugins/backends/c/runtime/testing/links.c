/* A message's way: from its port through the faults there, along links, and through the faults at the other end. */
#include "internal.h"

enum { INLET_CAPACITY = 16 };

typedef struct entry entry_t;
struct entry {
  entry_t *next;
  arche_time_t due;
  uint64_t order;
  arche_test_gate_t to;
  size_t message;
  bool is_published;
  void *fields;
};

typedef enum { LINK, INLET, HELD } queue_kind_t;

typedef struct {
  queue_kind_t kind;
  arche_text_t name;
  arche_test_gate_t at;
  size_t part; /* Whose suspension stops it. */
  size_t capacity;
  bool lossy;
  bool has_overflowed;
  size_t length;
  entry_t *oldest;
  entry_t *newest;
} queue_t;

/* A message on its way through the faults at a gate. */
typedef struct {
  arche_time_t delay;
  bool is_published;
  const entry_t *place; /* The entry of a message that was due, which keeps its place if no fault delays it. */
} journey_t;

static const arche_test_model_t *const model = &arche_test_model;
static queue_t *queues; /* One for each channel comes first. */
static size_t queue_count;
static journey_t present_journey;

static void release(arche_test_gate_t at, size_t message, const void *fields, bool is_published);

static bool is_same_gate(arche_test_gate_t a, arche_test_gate_t b) {
  return a.part == b.part && a.port == b.port && a.sending == b.sending;
}

static bool leads_from(const arche_test_channel_t *channel, arche_test_gate_t at, size_t message) {
  return is_same_gate(channel->from, at) && arche_is_listed(channel->messages, message);
}

static size_t find_queue(queue_kind_t kind, arche_test_gate_t at) {
  for (size_t i = model->channel_count; i < queue_count; i++) {
    if (queues[i].kind == kind && is_same_gate(queues[i].at, at)) return i;
  }
  return ARCHE_NONE;
}

static queue_t *add_queue(queue_kind_t kind, arche_test_gate_t at, size_t capacity) {
  queues = arche_resize(queues, queue_count + 1, sizeof *queues);
  queues[queue_count] = (queue_t){.kind = kind, .at = at, .part = at.part, .capacity = capacity};
  return &queues[queue_count++];
}

static size_t queue_at(queue_kind_t kind, arche_test_gate_t at, const char *words, size_t capacity) {
  if (find_queue(kind, at) == ARCHE_NONE) {
    const arche_test_part_t *part = &model->parts[at.part];
    queue_t *queue = add_queue(kind, at, capacity);
    arche_append(&queue->name, "%s %s.%s", words, part->name, part->module->ports[at.port]);
    if (at.sending) queue->part = ARCHE_NONE;
  }
  return find_queue(kind, at);
}

static entry_t *take_oldest(queue_t *queue) {
  entry_t *oldest = queue->oldest;
  queue->oldest = oldest->next;
  if (--queue->length == 0) queue->newest = NULL;
  return oldest;
}

static void free_entry(entry_t *entry) {
  free(entry->fields);
  free(entry);
}

void arche_links_reset(void) {
  for (; queue_count > 0; queue_count--) {
    while (queues[queue_count - 1].length > 0) free_entry(take_oldest(&queues[queue_count - 1]));
    free(queues[queue_count - 1].name.letters);
  }
  for (size_t i = 0; i < model->channel_count; i++) {
    queue_t *queue = add_queue(LINK, model->channels[i].to, model->channels[i].capacity);
    queue->lossy = model->channels[i].lossy;
    arche_append(&queue->name, "link %s", model->channels[i].name);
  }
  for (size_t i = 0; i < arche_world.rig->fault_count; i++) {
    const arche_test_fault_t *fault = &arche_world.rig->faults[i];
    if (fault->at.port == ARCHE_NONE) continue;
    const size_t held =
        queue_at(HELD, fault->at, fault->at.sending ? "what faults hold after" : "what faults hold before", 0);
    if (fault->holds > queues[held].capacity) queues[held].capacity = fault->holds;
  }
}

const char *arche_queue_name(size_t queue) { return arche_letters(&queues[queue].name); }

static arche_time_t due_of(size_t queue) {
  return queues[queue].length == 0 || arche_is_suspended(queues[queue].part) ? ARCHE_NEVER : queues[queue].oldest->due;
}

void arche_links_offer(arche_due_t *first) {
  for (size_t i = 0; i < queue_count; i++) {
    if (due_of(i) != ARCHE_NEVER)
      arche_consider(first, (arche_due_t){due_of(i), queues[i].oldest->order, ARCHE_QUEUE, i, 0});
  }
}

static void overflow(queue_t *queue, arche_test_gate_t to, size_t message, const void *fields) {
  static arche_text_t cause;
  arche_empty(&cause);
  arche_append(&cause, "%s: %s is full", queue->lossy ? "lossy" : "queue-overflow", arche_letters(&queue->name));
  arche_note_drop(to, message, fields, arche_letters(&cause));
  if (queue->lossy || queue->has_overflowed) return;
  queue->has_overflowed = true;
  arche_append(&arche_observer.losses, "note: at %s, %s was full, and lost a `%s`\n",
               arche_duration(arche_world.now).letters, arche_letters(&queue->name), model->messages[message].name);
}

static void enqueue(size_t index, arche_test_gate_t to, size_t message, const void *fields, journey_t journey) {
  queue_t *queue = &queues[index];
  if (queue->length == queue->capacity) {
    overflow(queue, to, message, fields);
    return;
  }
  entry_t *ahead = queue->newest;
  /* Behind any but its own copies, it has to wait like one that is delayed. */
  const bool keeps_place =
      journey.place != NULL && journey.delay == 0 && (ahead == NULL || ahead->order == journey.place->order);
  const size_t size = model->messages[message].size;
  entry_t *added = arche_resize(NULL, 1, sizeof *added);
  *added = (entry_t){
      .to = to, .message = message, .is_published = journey.is_published, .fields = arche_resize(NULL, 1, size)};
  if (size > 0) memcpy(added->fields, fields, size);
  added->due = keeps_place ? journey.place->due : arche_later(arche_world.now, journey.delay);
  if (ahead != NULL && ahead->due > added->due) added->due = ahead->due;
  added->order = keeps_place ? journey.place->order : arche_next_order();
  *(ahead != NULL ? &ahead->next : &queue->oldest) = added;
  queue->newest = added;
  queue->length++;
}

static void filter(arche_test_gate_t at, size_t first, size_t message, const void *fields, journey_t journey) {
  for (size_t i = first; i < arche_world.rig->fault_count; i++) {
    const arche_test_fault_t *fault = &arche_world.rig->faults[i];
    if (!is_same_gate(fault->at, at) || !*fault->is_in_force || !arche_is_listed(fault->messages, message)) continue;
    const journey_t outer = present_journey;
    present_journey = journey;
    fault->filter(message, fields);
    present_journey = outer;
    return;
  }
  const size_t held = find_queue(HELD, at);
  /* A part takes each message in a step of its own, so not from inside a fault. */
  if (held == ARCHE_NONE || (journey.delay == 0 && queues[held].length == 0 && (at.sending || first == 0))) {
    release(at, message, fields, journey.is_published);
  } else {
    enqueue(held, at, message, fields, journey);
  }
}

static void send(arche_passing_t how, arche_test_gate_t at, size_t message, const void *fields, bool is_published) {
  arche_note_passing(how, at, message, fields);
  filter(at, 0, message, fields, (journey_t){.is_published = is_published});
}

static const arche_test_fault_t *cutter_of(size_t link) {
  for (size_t i = 0; i < arche_world.rig->fault_count; i++) {
    const arche_test_fault_t *fault = &arche_world.rig->faults[i];
    if (fault->cuts == link && *fault->is_in_force) return fault;
  }
  return NULL;
}

static void hop_on(arche_test_gate_t at, size_t message, const void *fields, bool is_published) {
  for (size_t i = 0; i < model->channel_count; i++) {
    const arche_test_channel_t *channel = &model->channels[i];
    if (!leads_from(channel, at, message)) continue;
    if (cutter_of(channel->link) != NULL) {
      arche_note_drop(channel->to, message, fields, cutter_of(channel->link)->name);
    } else if (channel->capacity == 0) {
      send(ARCHE_SENDS_ON, channel->to, message, fields, is_published);
    } else {
      const bool is_open = channel->least_latency != channel->greatest_latency && queues[i].length < queues[i].capacity;
      const arche_time_t latency = is_open ? arche_test_choose(channel->greatest_latency) : channel->greatest_latency;
      enqueue(i, channel->to, message, fields, (journey_t){latency, is_published, NULL});
    }
  }
}

static void release(arche_test_gate_t at, size_t message, const void *fields, bool is_published) {
  bool has_hop = false;
  bool has_queue = false;
  for (size_t i = 0; i < model->channel_count; i++) {
    if (!leads_from(&model->channels[i], at, message)) continue;
    has_hop = true;
    has_queue = has_queue || model->channels[i].capacity > 0;
  }
  if (at.sending) {
    /* Otherwise it is left to the composite around its sender. */
    const bool publishes = has_queue || !has_hop;
    if (publishes && !is_published) arche_note_passing(ARCHE_PUBLISHES, at, message, fields);
    hop_on(at, message, fields, is_published || publishes);
  } else {
    arche_note_passing(has_hop ? ARCHE_PASSES_ON : ARCHE_RECEIVES, at, message, fields);
    hop_on(at, message, fields, true);
    arche_react(at, message, fields);
  }
}

void arche_deliver(size_t queue) {
  entry_t *entry = take_oldest(&queues[queue]);
  if (queues[queue].kind == HELD) {
    release(entry->to, entry->message, entry->fields, entry->is_published);
  } else if (entry->to.sending) {
    send(ARCHE_SENDS_ON, entry->to, entry->message, entry->fields, entry->is_published);
  } else {
    filter(entry->to, 0, entry->message, entry->fields, (journey_t){0, entry->is_published, entry});
  }
  free_entry(entry);
}

void arche_test_send(size_t part, size_t port, size_t message, const void *fields) {
  send(ARCHE_SENDS, (arche_test_gate_t){part, port, true}, message, fields, false);
}

void arche_test_input(size_t part, size_t port, size_t message, const void *fields) {
  const arche_test_gate_t at = {part, port, false};
  const size_t inlet = queue_at(INLET, at, "what waits at", INLET_CAPACITY);
  const size_t held = find_queue(HELD, at);
  arche_observe();
  arche_note_passing(ARCHE_PUBLISHES, at, message, fields);
  if (held == ARCHE_NONE && queues[inlet].length == 0 && !arche_is_suspended(part)) {
    release(at, message, fields, true);
    arche_observe();
    return;
  }
  enqueue(inlet, at, message, fields, (journey_t){.is_published = true});
  while (due_of(inlet) <= arche_world.now) {
    /* What the faults pass on is taken at once too, unless it has to wait behind others. */
    const bool is_first = held != ARCHE_NONE && queues[held].length == 0;
    arche_deliver(inlet);
    for (; is_first && due_of(held) <= arche_world.now; arche_observe()) arche_deliver(held);
    arche_observe();
  }
}

bool arche_test_has_room(size_t part, size_t port, size_t message) {
  for (size_t i = 0; i < model->channel_count; i++) {
    const arche_test_channel_t *channel = &model->channels[i];
    if (!leads_from(channel, (arche_test_gate_t){part, port, true}, message)) continue;
    if (channel->capacity == 0 ? !arche_test_has_room(channel->to.part, channel->to.port, message)
                               : queues[i].length == channel->capacity) {
      return false;
    }
  }
  return true;
}

void arche_test_pass(size_t fault, size_t message, const void *fields, arche_time_t delay) {
  journey_t journey = present_journey;
  journey.delay = arche_later(journey.delay, delay);
  filter(arche_world.rig->faults[fault].at, fault + 1, message, fields, journey);
}

void arche_test_discard(size_t fault, size_t message, const void *fields) {
  arche_note_drop(arche_world.rig->faults[fault].at, message, fields, arche_world.rig->faults[fault].name);
}

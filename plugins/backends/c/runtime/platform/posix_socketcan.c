/* Buses as Linux's raw CAN sockets. */
#include "posix.h"

#if defined(__linux__)

#include <errno.h>
#include <fcntl.h>
#include <net/if.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include <linux/can.h>
#include <linux/can/raw.h>

static bool attach_socket(int can, unsigned index) {
  const struct sockaddr_can address = {.can_family = AF_CAN, .can_ifindex = (int)index};
  const int wanted = 1;
  /* A kernel without CAN FD refuses this, and still carries classic frames. */
  (void)setsockopt(can, SOL_CAN_RAW, CAN_RAW_FD_FRAMES, &wanted, sizeof wanted);
  return fcntl(can, F_SETFL, O_NONBLOCK) == 0 && bind(can, (const struct sockaddr *)&address, sizeof address) == 0;
}

static void report_socket_error(const char *verb, const char *interface, void (*report)(const char *, int)) {
  const int error = errno;
  char what[128];
  (void)snprintf(what, sizeof what, "cannot %s the CAN interface `%s`", verb, interface);
  report(what, error);
}

int arche_posix_can_open(const char *interface) {
  const unsigned index = if_nametoindex(interface);
  const int can = index != 0 ? socket(PF_CAN, SOCK_RAW, CAN_RAW) : -1;
  if (can >= 0 && attach_socket(can, index)) return can;
  report_socket_error("open", interface, arche_posix_say_error);
  if (can >= 0) (void)close(can);
  return -1;
}

/* A classic frame is laid out as the start of a CAN FD frame, and is told from one by its size. */
bool arche_posix_can_send(int can, const arche_frame_t *frame) {
  struct canfd_frame raw = {.can_id = frame->id | (frame->extended ? CAN_EFF_FLAG : 0), .len = frame->length};
  const size_t size = frame->fd ? CANFD_MTU : CAN_MTU;
  (void)memcpy(raw.data, frame->data, frame->length);
  return write(can, &raw, size) == (ssize_t)size;
}

bool arche_posix_can_receive(int can, const char *interface, arche_frame_t *frame) {
  struct canfd_frame raw = {0};
  const ssize_t size = read(can, &raw, sizeof raw);
  if (size < 0 && errno != EAGAIN && errno != EINTR) {
    /* An interface that is down says so once, and may come up again. */
    report_socket_error("read", interface, errno == ENETDOWN ? arche_posix_say_error : arche_posix_fail);
  }
  const bool is_fd = size == (ssize_t)CANFD_MTU;
  if (!is_fd && size != (ssize_t)CAN_MTU) return false;
  if ((raw.can_id & (CAN_RTR_FLAG | CAN_ERR_FLAG)) != 0 || raw.len > (is_fd ? CANFD_MAX_DLEN : CAN_MAX_DLEN)) {
    return false;
  }
  *frame = (arche_frame_t){
      .id = raw.can_id & CAN_EFF_MASK, .extended = (raw.can_id & CAN_EFF_FLAG) != 0, .fd = is_fd, .length = raw.len};
  (void)memcpy(frame->data, raw.data, raw.len);
  return true;
}

#else

int arche_posix_can_open(const char *interface) {
  arche_posix_say("cannot open the CAN interface `%s`: only Linux has SocketCAN", interface);
  return -1;
}

bool arche_posix_can_send(int can, const arche_frame_t *frame) {
  (void)can;
  (void)frame;
  return false;
}

bool arche_posix_can_receive(int can, const char *interface, arche_frame_t *frame) {
  (void)can;
  (void)interface;
  (void)frame;
  return false;
}

#endif

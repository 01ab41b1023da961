/* Stands in for the kernel, by the linker's --wrap. The interface `mockN` is the open file N, an end of a socket pair.
 * What the port asks for is written to standard error. */
#define _POSIX_C_SOURCE 200809L

#include <errno.h>
#include <stdio.h>
#include <sys/socket.h>

#include <linux/can.h>
#include <linux/can/raw.h>

static unsigned last_index;

unsigned __wrap_if_nametoindex(const char *name) {
  errno = ENODEV;
  return sscanf(name, "mock%u", &last_index) == 1 ? last_index : 0;
}

int __wrap_socket(int domain, int type, int protocol) {
  errno = EAFNOSUPPORT;
  return domain == PF_CAN && type == SOCK_RAW && protocol == CAN_RAW ? (int)last_index : -1;
}

int __wrap_setsockopt(int file, int level, int name, const void *value, socklen_t size) {
  if (level == SOL_CAN_RAW && name == CAN_RAW_FD_FRAMES && size == sizeof(int) && *(const int *)value == 1) {
    fprintf(stderr, "mock: %d takes CAN FD\n", file);
  }
  return 0;
}

int __wrap_bind(int file, const struct sockaddr *address, socklen_t size) {
  const struct sockaddr_can *can = (const struct sockaddr_can *)address;
  if (size == sizeof *can && can->can_family == AF_CAN) {
    fprintf(stderr, "mock: %d is bound to %d\n", file, can->can_ifindex);
  }
  return 0;
}

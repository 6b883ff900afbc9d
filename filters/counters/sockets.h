/* The argument of --sockets: each socket's CPUs, as in 0-63,128-191:64-127,192-255. */
#ifndef FILTERS_COUNTERS_SOCKETS_H
#define FILTERS_COUNTERS_SOCKETS_H

#include "common/base/text.h"

/* How to find the argument, for the end of a message. */
#define SOCKETS_ADVICE \
	"give each socket's CPUs, as in --sockets 0-63:64-127; " \
	"'lscpu -p=CPU,SOCKET' on that node lists them"

/* A zeroed one has no sockets. */
struct sockets {
	size_t count;
	struct cpu_range *ranges;
	size_t range_count;
};

/* A faulty argument, or a CPU on two sockets, is a usage error. The result is never freed. */
struct sockets sockets_parse(const char *argument);

/* Sockets count from 0, in the order given. False if `cpu` is on none. */
bool sockets_find(const struct sockets *sockets, uint64_t cpu, size_t *socket);

#endif

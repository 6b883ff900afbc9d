/* How many threads a filter may use: -j, or the processors that it may run on, up to four. */
#ifndef COMMON_THREADS_H
#define COMMON_THREADS_H

#include <pthread.h>

#include "common/options.h"

enum { THREADS_MOST = 256 };

void threads_add_option(struct command *command);
size_t threads_allowed(void);

/* False where the system has no more to give: the caller does the work itself. */
static inline bool thread_start(pthread_t *thread, void *(*work)(void *), void *argument)
{
	return pthread_create(thread, NULL, work, argument) == 0;
}

#endif

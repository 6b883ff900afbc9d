/* How many threads a filter may use: -j, or the processors that it may run on, up to four. */
#ifndef COMMON_BASE_THREADS_H
#define COMMON_BASE_THREADS_H

#include <pthread.h>
#include <stdbool.h>

enum { THREADS_MOST = 256 };

/* From -j; 0 if it was not given. */
extern long threads_asked;

size_t threads_allowed(void);

/* False where the system has no more to give: the caller does the work itself. */
static inline bool thread_start(pthread_t *thread, void *(*work)(void *), void *argument)
{
	return pthread_create(thread, NULL, work, argument) == 0;
}

#endif

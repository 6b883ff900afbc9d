#include "common/base/threads.h"

#include <sched.h>

/* Login nodes have hundreds of processors, and as many users. */
enum { MOST_BY_DEFAULT = 4 };

long threads_asked;

size_t threads_allowed(void)
{
	cpu_set_t allowed;

	if (threads_asked > 0)
		return (size_t)threads_asked;
	if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
		return MOST_BY_DEFAULT; /* more processors than a cpu_set_t holds */
	int count = CPU_COUNT(&allowed);
	return (size_t)(count < MOST_BY_DEFAULT ? count : MOST_BY_DEFAULT);
}

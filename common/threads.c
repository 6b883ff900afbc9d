#include "common/threads.h"

#include <sched.h>

/* Login nodes have hundreds of processors, and as many users. */
enum { MOST_BY_DEFAULT = 4 };

static long asked;

void threads_add_option(struct command *command)
{
	options_add(command,
	            (struct option_spec[]){{'j', "jobs", "N",
	                                    "use up to N threads; the output is the same for any N",
	                                    .integer = &asked, .least = 1, .most = THREADS_MOST},
	                                   {0}});
}

size_t threads_allowed(void)
{
	cpu_set_t allowed;

	if (asked > 0)
		return (size_t)asked;
	if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
		return MOST_BY_DEFAULT; /* more processors than a cpu_set_t holds */
	int count = CPU_COUNT(&allowed);
	return (size_t)(count < MOST_BY_DEFAULT ? count : MOST_BY_DEFAULT);
}

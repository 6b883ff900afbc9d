/* The CPUs and L2 caches of a simulated system, from gem5's config.ini or from their names. */
#ifndef FILTERS_GEM5_GEM5_SYSTEM_H
#define FILTERS_GEM5_GEM5_SYSTEM_H

#include "common/base/dictionary.h"
#include "common/io/input.h"

enum { CPUS_MOST = 4096 };

enum role { ROLE_CPU, ROLE_SWITCH_CPU, ROLE_L2, ROLE_OTHER };

struct gem5_object {
	enum role role;
	unsigned cpu; /* for either kind of CPU; below CPUS_MOST */
};

/* A zeroed system lists nothing, and goes by names alone. */
struct gem5_system {
	unsigned cpus;
	struct dictionary paths; /* of the CPUs and L2 caches that config.ini lists */
	struct gem5_object *objects;

	size_t capacity;
	struct pattern *namings[ROLE_OTHER];
};

/* False if the input has failed. */
bool gem5_system_read(struct gem5_system *system, struct input *input);

/* What `path`, such as system.cpu3, is: as config.ini has it, or else as its name suggests. */
struct gem5_object gem5_system_find(struct gem5_system *system, struct text path);

void gem5_system_free(struct gem5_system *system);

#endif

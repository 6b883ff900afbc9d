/* The pictures of the screen that gem5 saves in a folder, as fb.SEQUENCE.TICK.FORMAT. */
#ifndef FILTERS_GEM5_SCREENS_H
#define FILTERS_GEM5_SCREENS_H

#include "common/base/text.h"

struct screen {
	uint64_t sequence, tick;
	char *path;
	const char *format; /* such as bmp.gz */
};

struct screens {
	struct screen *items; /* in sequence */
	size_t count, capacity;
};

/* Passes over files of other names. A folder that cannot be read ends the program. */
struct screens screens_list(const char *folder);

void screens_free(struct screens *screens);

#endif

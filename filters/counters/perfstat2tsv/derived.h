/* The figures that perf derives from its counts, and prints after # in the plain form. */
#ifndef PERFSTAT2TSV_DERIVED_H
#define PERFSTAT2TSV_DERIVED_H

#include "common/base/buffer.h"
#include "filters/counters/perfstat2tsv/line.h"

/* A zeroed one is ready. */
struct derived {
	struct buffer metric, value, unit; /* the value is empty for nan */

	/* Of the last counter or group, since further figures come on lines of their own. */
	struct buffer event, place, cgroup;
	struct buffer core; /* cpu_core or cpu_atom on a hybrid processor, else empty */
	bool is_bare_cpu;
};

/* `line` was parsed from padded `text` in that form. False if it has no figure. */
bool derived_read(struct derived *derived, struct text text, const struct line *line, char form);

void derived_free(struct derived *derived);

#endif

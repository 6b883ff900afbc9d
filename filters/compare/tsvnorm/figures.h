/* What a value is, next to its baseline's. */
#ifndef TSVNORM_FIGURES_H
#define TSVNORM_FIGURES_H

#include "common/number/unit.h"

enum figure {
	FIGURE_RATIO,
	FIGURE_SPEEDUP,
	FIGURE_EFFICIENCY,
	FIGURE_DIFFERENCE,
	FIGURE_SHARE,
	FIGURE_COUNT
};

/* What each adds to the name of a column. */
extern const char *const figure_endings[FIGURE_COUNT];

struct scaling {
	bool is_weak; /* the work grows with the nodes */
	bool is_rate; /* the values are work in a time, and not times, whatever their unit */
};

/* Only an efficiency needs the nodes. */
struct point {
	struct number value, nodes;
	const struct unit *unit;
};

/*
 * Exact, but for one division. Missing if a value is, or on a division by zero. The base of a share
 * is the group's sum. The units must fit, and a difference is in the row's.
 */
struct number figure_of(enum figure figure, struct scaling scaling, struct point row,
                        struct point base);

#endif

/* What the nights around a step say of it. A step is named by the number of the level after it. */
#ifndef TSVSTEPS_EVIDENCE_H
#define TSVSTEPS_EVIDENCE_H

#include "filters/compare/tsvsteps/model.h"

enum {
	EVIDENCE_WINDOW = 100, /* nights on each side that bear on a step */
	EVIDENCE_REACH = 12,   /* how far a step may be moved */
};

/* 1 or more if noise like this series' own would hardly ever look so. */
double evidence_strength(const struct model *model, size_t step);

/* The likeliest first night of the new level, which leaves both levels LEAST_NIGHTS. */
size_t evidence_first_night(const struct model *model, size_t step);

/* Whether most of it comes at once, and it stands out from the noise and from such a slope. */
bool evidence_is_abrupt(const struct model *model, size_t step, double slope);

#endif

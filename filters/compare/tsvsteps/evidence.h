/* What the nights around a step say of it. A step is named by the number of the level after it. */
#ifndef TSVSTEPS_EVIDENCE_H
#define TSVSTEPS_EVIDENCE_H

#include "filters/compare/tsvsteps/model.h"

/* 1 or more if noise like this series' own would hardly ever look so. */
double evidence_strength(const struct model *model, size_t step);

/* The likeliest first night of the new level, which leaves both levels LEAST_NIGHTS. */
size_t evidence_first_night(const struct model *model, size_t step);

/* Whether one slope fits both levels clearly better than the step does. */
bool evidence_is_drift(const struct model *model, size_t step);

#endif

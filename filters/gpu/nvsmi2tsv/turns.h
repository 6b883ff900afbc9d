/*
 * A log that names no GPU may hold several, whose rows take turns. Read as one, they would give a
 * part of the energy. This looks for the signs of that in the first rows.
 */
#ifndef NVSMI2TSV_TURNS_H
#define NVSMI2TSV_TURNS_H

#include <stdbool.h>
#include <stddef.h>

enum { TURN_ROWS = 256, MOST_TURNS = 32 };

struct turn {
	double time, watts; /* 0 if the log has none */
	size_t kind;        /* differs between GPUs of two models or sizes of memory */
	bool follows_header;
};

/* The number of GPUs that the rows show, or 1. */
size_t turns_count_gpus(const struct turn *rows, size_t count);

#endif

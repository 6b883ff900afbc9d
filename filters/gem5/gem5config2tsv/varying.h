/* The parameters that differ among runs. Each run is kept as its differences from the first. */
#ifndef GEM5CONFIG2TSV_VARYING_H
#define GEM5CONFIG2TSV_VARYING_H

#include "common/extract/extract.h"
#include "filters/gem5/config.h"

/* A zeroed one is empty and ready. */
struct varying {
	struct dictionary names, values; /* value 0 is empty, and stands for an absent one too */
	struct parameter *parameters;    /* for each name */
	struct dictionary configs;       /* each an array of struct difference, by parameter */
	struct dictionary
		systems; /* the same, less the parameters that only name an output folder */
	struct run *runs;
	size_t run_count, run_capacity, parameter_capacity;
};

void varying_add(struct varying *varying, struct extraction *job, const struct config *config);

/* For write_held(): writes the table, names the runs whose configs are the same, and frees all. */
void varying_write(struct output *output, void *argument);

#endif

/* Turns readings into rows: at each sample, one for each meter. */
#ifndef RAPL2TSV_SAMPLER_H
#define RAPL2TSV_SAMPLER_H

#include "common/base/buffer.h"
#include "filters/counters/rapl2tsv/meter.h"

extern const char *const sampler_columns[];

/* Set the first two fields and zero the rest. Times are nanoseconds on any one clock. */
struct sampler {
	struct meters meters;
	struct buffer labels; /* cells, each followed by its tab */

	uint64_t start, last;
	bool saw_energy, saw_zero;
};

/* The first sample, which ends no interval. */
void sampler_start(struct sampler *sampler, uint64_t now);

/* Appends the rows of the interval that ends now. Warns once of each fault of each meter. */
void sampler_sample(struct sampler *sampler, uint64_t now, struct buffer *rows);

/* Warns if no meter ever moved, and frees the sampler. */
void sampler_finish(struct sampler *sampler);

#endif

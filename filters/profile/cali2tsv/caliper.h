/* One run of Caliper, from either of its formats. */
#ifndef CALI2TSV_CALIPER_H
#define CALI2TSV_CALIPER_H

#include "common/extract/profile.h"

/* The attributes that hold a sample's call stack, a rank, and a thread. */
#define CALIPER_STACK "source.function#callpath.address"
#define CALIPER_RANK "mpi.rank"

static inline bool caliper_names_thread(struct text name)
{
	return text_is(name, "omp.thread.id") || text_is(name, "pthread.id");
}

/* An attribute with numbers, as a file describes it. What it does not say is empty. */
struct quantity {
	struct text name; /* its operations, then what they work on: sum#inclusive#time.duration */
	struct text alias, unit;
};

#define CALIPER_NO_METRIC UINT32_MAX

/* Set `profile.per_rank` and zero the rest. */
struct caliper {
	struct profile profile;
	struct dictionary global_names;
	struct buffer *globals; /* for each name */
	size_t global_capacity;

	struct candidate *candidates; /* for each metric of the profile */
	size_t candidate_capacity;
	struct dictionary unknown; /* quantities that may be metrics, or may be keys */
};

/* Reads the whole input, in either format. What is usable has its final names even after a cut. */
void caliper_read(struct caliper *caliper, struct input *input);
void caliper_free(struct caliper *caliper);

/* The rest is for the two readers. */

void cali_stream_read(struct caliper *caliper, struct input *input);
void json_split_read(struct caliper *caliper, struct input *input);

/* The profile's metric for a quantity, or CALIPER_NO_METRIC if its values cannot be added. */
uint32_t caliper_metric(struct caliper *caliper, const struct quantity *quantity);

/* The first value of a name stays. */
void caliper_add_global(struct caliper *caliper, struct text name, struct text value);

#endif

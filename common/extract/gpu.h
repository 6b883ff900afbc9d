/*
 * The GPU table: run pid device stream kind name start seconds calls bytes grid block.
 * With --profile, the same work is added up by name and written as the profile table instead.
 *
 *	struct gpu_table table = gpu_start(job, options);
 *
 *	for (struct gpu_work work; read_work(&job->input, &work);)
 *		gpu_add(&table, &work);
 *	gpu_finish(&table);
 */
#ifndef COMMON_EXTRACT_GPU_H
#define COMMON_EXTRACT_GPU_H

#include "common/extract/gpu_names.h"
#include "common/extract/profile.h"

/* Host calls and annotations overlap the work of the first three, so they come on request. */
enum gpu_kind { GPU_KERNEL, GPU_COPY, GPU_SET, GPU_API, GPU_RANGE, GPU_KINDS };
extern const char *const gpu_kind_names[GPU_KINDS];

/* One launch, copy or call, or a line of a tool's summary. Leave zeroed what is unknown. */
struct gpu_work {
	enum gpu_kind kind;
	struct text name; /* as the tool spells it */
	struct number pid, device, stream;
	struct number start, seconds;
	uint64_t calls;
	struct number bytes;
	uint64_t grid[3], block[3]; /* in blocks, and in threads */
};

struct gpu_options {
	struct strings kinds;
	bool full_names;
	struct profile_options profile;

	bool wants[GPU_KINDS]; /* set by gpu_settle_options() */
};

/* Adds --kind, --full-names, --profile and --per-rank. */
void gpu_add_options(struct command *command, struct gpu_options *options);

/* Call it after parsing. Returns the `columns` of a struct extractor. */
const char *const *gpu_settle_options(struct gpu_options *options);

/* Whether --kind or --profile was given: a command with other tables then writes this one. */
bool gpu_is_implied(const struct gpu_options *options);

/* The rows of one run. */
struct gpu_table {
	struct extraction *job;
	const struct gpu_options *options;
	uint64_t run; /* taken at the first row, unless the caller has set it */

	struct gpu_names names;
	struct profile profile;
};

struct gpu_table gpu_start(struct extraction *job, const struct gpu_options *options);

/* Writes and commits a row, if --kind accepts its kind and --match its name. */
void gpu_add(struct gpu_table *table, const struct gpu_work *work);

/* Writes the profile, if that is wanted, and frees the table. */
void gpu_finish(struct gpu_table *table);

#endif

/* timemory's regions, as the profile table. */
#include "filters/counters/omnitrace2tsv/regions.h"

#include "common/number/parse.h"
#include "common/table/names.h"
#include "filters/counters/event.h"
#include "filters/counters/omnitrace2tsv/own_values.h"
#include "filters/counters/omnitrace2tsv/trace.h"

struct regions {
	struct profile profile;
	struct buffer clock;        /* the metric that is called time */
	struct dictionary left_out; /* names of metrics */
	struct own_values own;      /* a region is its location, above the 32 bits of its node */
	uint32_t nodes[TIMEMORY_DEPTH_LIMIT]; /* of the current path */
};

/* A table with no column METRIC goes by its title. */
static struct text name_of(struct regions *regions, struct text metric)
{
	if (regions->clock.size == 0 &&
	    (text_ends(metric, "wall_clock") || text_is(metric, "wall") ||
	     text_find(metric, "WALL-CLOCK")))
		buffer_set(&regions->clock, metric);
	return text_equal(metric, buffer_text(&regions->clock)) ? text_of("time") : metric;
}

static void take_entry(void *context, const struct timemory_entry *entry)
{
	struct regions *regions = context;
	struct profile *profile = &regions->profile;
	uint32_t *node = &regions->nodes[entry->path->depth - 1];
	uint64_t location = profile_location(profile, entry->process, entry->thread);
	struct energy_event event;
	struct number sum;

	*node = call_tree_enter(&profile->tree, node > regions->nodes ? node[-1] : CALL_ROOT,
	                        call_path_name(entry->path, entry->path->depth));
	own_values_enter(&regions->own, entry, location << 32 | *node);
	/* Every thread sees the whole of an energy meter. */
	if (!own_values_apply(entry) || energy_event_find(entry->metric, &event))
		dictionary_add(&regions->left_out, entry->metric);
	else if (parse_number(entry->sum, '.', &sum) && sum.kind == NUMBER_FINITE)
		own_values_add(&regions->own,
		               profile_metric(profile, name_of(regions, entry->metric), entry->unit,
		                              PROFILE_EXCLUSIVE),
		               sum);
}

static void write_own_values(struct regions *regions, struct extraction *job)
{
	for (size_t i = 0; i < regions->own.keys.count; i++) {
		struct own_key key = own_values_key(&regions->own, i);

		if (job->input.failure && own_values_is_open(&regions->own, i))
			continue;
		profile_add(&regions->profile, (uint32_t)(key.region >> 32), (uint32_t)key.region,
		            (uint32_t)key.metric, own_values_get(&regions->own, i));
	}
	profile_write(&regions->profile, job, extract_next_number(job));
}

void convert_to_profile(struct extraction *job, void *argument)
{
	const struct settings *settings = argument;
	struct regions regions = {{.per_rank = settings->profile.per_rank}};
	struct timemory timemory = {&job->input, take_entry, &regions};

	if (trace_is_next(&job->input))
		input_fail(&job->input, "--profile reads timemory's profiles, such as "
		                        "wall_clock.txt, and this is a "
		                        "trace; run with OMNITRACE_PROFILE=ON");
	else
		timemory_read(&timemory);
	job->input.line = 0;
	if (regions.left_out.count > 0 && profile_is_usable(job))
		input_warn(&job->input,
		           "left out metrics that do not add up over regions and threads: %s",
		           names_list(&regions.left_out).string);
	if (profile_is_usable(job))
		write_own_values(&regions, job);
	timemory_free(&timemory);
	profile_free(&regions.profile);
	buffer_free(&regions.clock);
	dictionary_free(&regions.left_out);
	own_values_free(&regions.own);
}

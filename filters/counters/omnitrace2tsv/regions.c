/* timemory's regions, as the profile table. */
#include "filters/counters/omnitrace2tsv/convert.h"

#include "common/base/memory.h"
#include "common/number/parse.h"
#include "common/table/names.h"
#include "filters/counters/event.h"
#include "filters/counters/omnitrace2tsv/timemory.h"
#include "filters/counters/omnitrace2tsv/trace.h"

struct key {
	uint32_t location, node, metric;
};

struct regions {
	struct profile profile;
	struct buffer clock;                 /* the metric that is called time */
	struct dictionary threads, left_out; /* the second has names of metrics */

	/* Each region's sum, less those inside it so far. */
	struct dictionary keys;
	struct number *remainders;
	size_t capacity;

	/* The regions on the current path. */
	struct level {
		uint32_t location, node;
		size_t thread;
	} levels[TIMEMORY_DEPTH_LIMIT];
};

/* Every thread sees the whole of an energy meter, and a peak, a level or a rate is no sum. */
static bool adds_up(const struct timemory_entry *entry)
{
	static const char *const marks[] = {"peak", "rss", "util", "percent"};
	struct energy_event event;

	for (size_t i = 0; i < COUNT_OF(marks); i++)
		if (text_find(entry->metric, marks[i]))
			return false;
	return !energy_event_find(entry->metric, &event) && !text_is(entry->unit, "%") &&
	       !text_find_byte(entry->unit, '/');
}

/* A table with no column METRIC goes by its title. */
static struct text name_of(struct regions *regions, struct text metric)
{
	if (regions->clock.size == 0 &&
	    (text_ends(metric, "wall_clock") || text_is(metric, "wall") ||
	     text_find(metric, "WALL-CLOCK")))
		buffer_set(&regions->clock, metric);
	return text_equal(metric, buffer_text(&regions->clock)) ? text_of("time") : metric;
}

static void add(struct regions *regions, const struct level *level, uint32_t metric,
                struct number value)
{
	struct key key = {level->location, level->node, metric};
	size_t number = dictionary_add(&regions->keys, (struct text){(char *)&key, sizeof key});

	regions->remainders =
		grow(regions->remainders, &regions->capacity, number + 1, sizeof value);
	struct number *remainder = &regions->remainders[number];
	*remainder = number_present(*remainder) ? number_add(*remainder, value) : value;
}

/*
 * A region's sum holds those inside it that ran on its own thread. A thread that it started has its
 * regions there too, but their time is no part of the sum.
 */
static void take_entry(void *context, const struct timemory_entry *entry)
{
	struct regions *regions = context;
	struct profile *profile = &regions->profile;
	struct level *level = &regions->levels[entry->path->depth - 1];
	struct text threads = entry->thread;
	struct number value;

	level->location = profile_location(profile, entry->process, entry->thread);
	level->node = call_tree_enter(&profile->tree,
	                              level > regions->levels ? level[-1].node : CALL_ROOT,
	                              call_path_name(entry->path, entry->path->depth));
	level->thread = dictionary_add(&regions->threads, text_cut(&threads, ','));
	if (!adds_up(entry)) {
		dictionary_add(&regions->left_out, entry->metric);
		return;
	}
	if (!parse_number(entry->sum, '.', &value) || value.kind != NUMBER_FINITE)
		return;
	uint32_t metric = profile_metric(profile, name_of(regions, entry->metric), entry->unit,
	                                 PROFILE_EXCLUSIVE);

	add(regions, level, metric, value);
	for (const struct level *above = level; above > regions->levels;)
		if ((--above)->thread == level->thread) {
			add(regions, above, metric, number_negate(value));
			break;
		}
}

/*
 * Where timemory has merged threads, the regions inside one can exceed it. Its own share is then 0.
 */
static void write_remainders(struct regions *regions, struct extraction *job)
{
	for (size_t i = 0; i < regions->keys.count; i++) {
		struct number value = regions->remainders[i];
		struct key key;

		memcpy(&key, dictionary_key(&regions->keys, i).data, sizeof key);
		profile_add(&regions->profile, key.location, key.node, key.metric,
		            number_sign(value) < 0 ? number_integer(0) : value);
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
		write_remainders(&regions, job);
	timemory_free(&timemory);
	profile_free(&regions.profile);
	buffer_free(&regions.clock);
	dictionary_free(&regions.threads);
	dictionary_free(&regions.left_out);
	dictionary_free(&regions.keys);
	free(regions.remainders);
}

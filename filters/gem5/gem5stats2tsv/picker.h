/* Finds the stats of a dump that definitions' rules match. Each thread needs its own. */
#ifndef GEM5STATS2TSV_PICKER_H
#define GEM5STATS2TSV_PICKER_H

#include "filters/gem5/gem5stats2tsv/definitions.h"

/* A stat that a rule matches. */
struct hit {
	uint32_t name, rule;
	uint32_t object; /* a number of `objects` */
	struct number value;
};

struct sighting {
	uint32_t input; /* the last that had the name */
	bool is_hit;
};

struct picker {
	const struct definitions *definitions;
	uint32_t input;            /* the caller counts them here */
	struct dictionary names;   /* of the stats that were seen */
	struct dictionary objects; /* what precedes a rule's match; empty if any object will do */
	struct hit *hits;          /* those of the last dump that ended, and then of the next */
	size_t ended_count, hit_count;

	struct compiled_rule *rules;
	size_t rule_count;
	struct sighting *sightings; /* for each name */
	struct hit *known;          /* all that the names give, in their order, with no values */
	size_t sighting_count, sighting_capacity, known_count, known_capacity, hit_capacity;
};

/* A faulty pattern is a usage error. */
struct picker picker_compile(const struct definitions *definitions);
void picker_free(struct picker *picker);

/* Starting a dump drops one that never ended. */
void picker_start_dump(struct picker *picker);
void picker_end_dump(struct picker *picker);

/* Drops all hits, once they are used. */
void picker_reset(struct picker *picker);

/* Adds the names that the present input has had. */
void picker_list_names(const struct picker *picker, struct dictionary *names);

void picker_examine(struct picker *picker, size_t name, struct text value);

/* Names recur, so the rules try each only once. */
static inline void picker_take(struct picker *picker, struct text name, struct text value)
{
	size_t number = dictionary_add_next(&picker->names, name);

	if (number >= picker->sighting_count || picker->sightings[number].is_hit)
		picker_examine(picker, number, value);
	picker->sightings[number].input = picker->input;
}

#endif

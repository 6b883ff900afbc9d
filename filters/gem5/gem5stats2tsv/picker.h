/* Finds the stats of a dump that definitions' rules match. Each thread needs its own. */
#ifndef GEM5STATS2TSV_PICKER_H
#define GEM5STATS2TSV_PICKER_H

#include "filters/gem5/gem5stats2tsv/definitions.h"

#define PICKER_NONE UINT32_MAX

/* A stat that a rule matches. */
struct hit {
	uint32_t name, rule;
	uint32_t object; /* a number of `objects` */
	bool is_omitted; /* the dump lacks it, so it is 0 */
	struct number value;
};

struct picker {
	const struct definitions *definitions;
	struct dictionary names;   /* of the stats that some rule matches */
	struct dictionary objects; /* what precedes a rule's match; empty if any object will do */
	struct hit *hits;          /* of the current dump; the caller sets their count to 0 */
	size_t hit_count;

	struct compiled_rule *rules;
	size_t rule_count;
	struct pattern *any_rule; /* a quick test that most names fail; may be NULL */
	struct hit *known;        /* all that the names give, with no values */
	size_t known_count, known_capacity, hit_capacity;
};

/* A faulty pattern is a usage error. */
struct picker picker_compile(const struct definitions *definitions);
void picker_free(struct picker *picker);

/* Tries the rules on a name. The result is PICKER_NONE, or is for picker_take(). */
uint32_t picker_try(struct picker *picker, struct text name);

/* Adds the stat's hits. */
void picker_take(struct picker *picker, uint32_t pick, struct text value, bool is_omitted);

/* Voids what picker_try() has returned. */
void picker_forget(struct picker *picker);

#endif

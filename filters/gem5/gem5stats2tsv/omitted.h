/*
 * What it means that a dump lacks a stat. gem5 (base/stats/text.cc) leaves one out if it is 0 and
 * flagged nozero, if it is nan and flagged nonan, or if its prerequisite, often itself, is 0; and
 * it leaves out a whole distribution that has no samples. So an omitted count is 0. An omitted
 * ratio, mean or extreme has no value, and nor has a bucket, since a histogram's edges move as it
 * grows.
 */
#ifndef GEM5STATS2TSV_OMITTED_H
#define GEM5STATS2TSV_OMITTED_H

#include "common/base/dictionary.h"
#include "filters/gem5/gem5stats2tsv/note.h"

/* The distribution whose number of samples or size of bucket this stat is; else empty. */
struct text omitted_distribution(struct text name);

/*
 * Whether the stat is a count. The text does not say, so this goes by its unit, name and
 * description, by the file's distributions, and by whether all its values were whole numbers.
 */
bool omitted_is_zero(struct text name, struct note note, const struct dictionary *distributions,
                     bool is_whole);

#endif

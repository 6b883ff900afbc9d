#include "filters/counters/omnitrace2tsv/own_values.h"

#include "common/base/memory.h"

/* A table with no column METRIC goes by its title, which is in capitals. */
static bool holds(struct text name, struct text word)
{
	for (; name.size >= word.size; name = text_after(name, 1))
		if (text_equal_folded((struct text){name.data, word.size}, word))
			return true;
	return false;
}

bool own_values_apply(const struct timemory_entry *entry)
{
	static const char *const marks[] = {"peak",           "high-water", "rss",
	                                    "virtual_memory", "util",       "percent",
	                                    "gpu_memory",     "gpu_power",  "gpu_temp"};

	for (size_t i = 0; i < COUNT_OF(marks); i++)
		if (holds(entry->metric, text_of(marks[i])))
			return false;
	return !text_is(entry->unit, "%") && !text_find_byte(entry->unit, '/');
}

size_t own_values_enter(struct own_values *own, const struct timemory_entry *entry, uint64_t region)
{
	struct text threads = entry->thread;
	size_t thread = dictionary_add(&own->threads, text_cut(&threads, ','));

	own->depth = entry->path->depth;
	own->levels[own->depth - 1] = (struct own_level){region, thread};
	return thread;
}

/* The value of the nearest region around the current one that has its thread and this metric. */
static size_t find_outer(const struct own_values *own, uint64_t metric)
{
	const struct own_level *level = &own->levels[own->depth - 1];
	size_t outer = DICTIONARY_ABSENT;

	for (const struct own_level *above = level;
	     above > own->levels && outer == DICTIONARY_ABSENT;) {
		struct own_key key = {(--above)->region, metric};

		if (above->thread == level->thread)
			outer = dictionary_find(&own->keys, TEXT_OF_OBJECT(key));
	}
	return outer;
}

size_t own_values_add(struct own_values *own, uint64_t metric, struct number sum)
{
	struct own_key key = {own->levels[own->depth - 1].region, metric};
	size_t number = dictionary_add(&own->keys, TEXT_OF_OBJECT(key));
	size_t outer = find_outer(own, metric);

	own->remainders = grow(own->remainders, &own->capacity, number + 1, sizeof sum);
	struct number *remainder = &own->remainders[number];
	*remainder = number_present(*remainder) ? number_add(*remainder, sum) : sum;
	if (outer != DICTIONARY_ABSENT)
		own->remainders[outer] = number_subtract(own->remainders[outer], sum);
	return number;
}

struct number own_values_get(const struct own_values *own, size_t number)
{
	struct number remainder = own->remainders[number];

	return number_sign(remainder) < 0 ? number_integer(0) : remainder;
}

struct own_key own_values_key(const struct own_values *own, size_t number)
{
	struct own_key key;

	memcpy(&key, dictionary_key(&own->keys, number).data, sizeof key);
	return key;
}

bool own_values_is_open(const struct own_values *own, size_t number)
{
	for (size_t i = 0; i < own->depth; i++)
		if (own->levels[i].region == own_values_key(own, number).region)
			return true;
	return false;
}

void own_values_free(struct own_values *own)
{
	dictionary_free(&own->keys);
	dictionary_free(&own->threads);
	free(own->remainders);
}

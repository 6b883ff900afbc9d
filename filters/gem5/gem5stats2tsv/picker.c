#include "filters/gem5/gem5stats2tsv/picker.h"

#include "common/base/memory.h"
#include "common/base/pattern.h"
#include "common/number/parse.h"

/* Past this many bytes of names we start again, so that memory does not follow the input. */
enum { MOST_REMEMBERED = 16 * 1024 * 1024 };

struct compiled_rule {
	uint32_t number;
	struct pattern *object, *stat;
};

struct picker picker_compile(const struct definitions *definitions)
{
	struct picker picker = {definitions,
	                        .rules = allocate(definitions->rule_count, sizeof *picker.rules)};

	for (uint32_t i = 0; i < definitions->rule_count; i++) {
		const struct rule *rule = &definitions->rules[i];
		const struct definition *definition = &definitions->items[rule->definition];

		if (definition->is_needed && definition->source == rule->source)
			picker.rules[picker.rule_count++] = (struct compiled_rule){
				i, rule->object ? pattern_compile("--stat", rule->object) : NULL,
				pattern_compile("--stat", rule->stat)};
	}
	return picker;
}

static void forget(struct picker *picker)
{
	dictionary_free(&picker->names);
	dictionary_free(&picker->objects);
	picker->sighting_count = picker->known_count = 0;
}

void picker_free(struct picker *picker)
{
	for (size_t i = 0; i < picker->rule_count; i++) {
		pattern_free(picker->rules[i].object);
		pattern_free(picker->rules[i].stat);
	}
	forget(picker);
	free(picker->sightings);
	free(picker->rules);
	free(picker->known);
	free(picker->hits);
}

void picker_start_dump(struct picker *picker)
{
	picker->hit_count = picker->ended_count;
}

void picker_reset(struct picker *picker)
{
	picker->hit_count = picker->ended_count = 0;
	if (picker->names.keys.size > MOST_REMEMBERED)
		forget(picker);
}

void picker_end_dump(struct picker *picker)
{
	picker->hit_count -= picker->ended_count;
	if (picker->ended_count > 0)
		memmove(picker->hits, picker->hits + picker->ended_count,
		        picker->hit_count * sizeof *picker->hits);
	picker->ended_count = picker->hit_count;
}

static void try_rules(struct picker *picker, size_t number)
{
	struct text name = dictionary_key(&picker->names, number);
	size_t before = picker->known_count;

	for (const struct compiled_rule *rule = picker->rules;
	     rule < picker->rules + picker->rule_count; rule++) {
		if (!pattern_matches(rule->stat, name))
			continue;
		struct text object = text_between(
			name.data, rule->object ? pattern_capture(rule->stat, 0).data : name.data);

		if (rule->object && !pattern_matches(rule->object, object))
			continue;
		picker->known = grow(picker->known, &picker->known_capacity,
		                     picker->known_count + 1, sizeof *picker->known);
		picker->known[picker->known_count++] =
			(struct hit){(uint32_t)number, rule->number,
		                     (uint32_t)dictionary_add(&picker->objects, object)};
	}
	picker->sightings = grow(picker->sightings, &picker->sighting_capacity, number + 1,
	                         sizeof *picker->sightings);
	picker->sightings[picker->sighting_count++].is_hit = picker->known_count > before;
}

static size_t first_known(const struct picker *picker, size_t name)
{
	size_t low = 0, high = picker->known_count;

	while (low < high) {
		size_t middle = (low + high) / 2;

		if (picker->known[middle].name < name)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

void picker_list_names(const struct picker *picker, struct dictionary *names)
{
	size_t *order = dictionary_order(&picker->names); /* which earlier inputs cannot change */

	for (size_t i = 0; i < picker->names.count; i++)
		if (picker->sightings[order[i]].input == picker->input)
			dictionary_add(names, dictionary_key(&picker->names, order[i]));
	free(order);
}

void picker_examine(struct picker *picker, size_t name, struct text value)
{
	if (name == picker->sighting_count)
		try_rules(picker, name);
	if (!picker->sightings[name].is_hit)
		return;
	for (size_t i = first_known(picker, name);
	     i < picker->known_count && picker->known[i].name == name; i++) {
		picker->hits = grow(picker->hits, &picker->hit_capacity, picker->hit_count + 1,
		                    sizeof *picker->hits);
		picker->hits[picker->hit_count] = picker->known[i];
		parse_number(value, '.', &picker->hits[picker->hit_count++].value);
	}
}

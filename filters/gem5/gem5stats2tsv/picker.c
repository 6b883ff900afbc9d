#include "filters/gem5/gem5stats2tsv/picker.h"

#include "common/base/memory.h"
#include "common/base/pattern.h"
#include "common/number/parse.h"

struct compiled_rule {
	uint32_t number;
	struct pattern *object, *stat;
};

/* Only the usual definitions are known to be safe to join: a user's may refer to their groups. */
static struct pattern *join_usual_rules(const struct picker *picker)
{
	struct buffer joined = {0};
	bool are_usual = picker->rule_count > 1;

	for (size_t i = 0; i < picker->rule_count; i++) {
		const struct rule *rule = &picker->definitions->rules[picker->rules[i].number];

		are_usual &= rule->source == SOURCE_USUAL;
		buffer_printf(&joined, "%s%s", i > 0 ? "|" : "", rule->stat);
	}
	struct pattern *any = are_usual ? pattern_compile("--stat", buffer_string(&joined)) : NULL;
	buffer_free(&joined);
	return any;
}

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
	picker.any_rule = join_usual_rules(&picker);
	return picker;
}

void picker_forget(struct picker *picker)
{
	dictionary_free(&picker->names);
	dictionary_free(&picker->objects);
	picker->known_count = 0;
}

void picker_free(struct picker *picker)
{
	for (size_t i = 0; i < picker->rule_count; i++) {
		pattern_free(picker->rules[i].object);
		pattern_free(picker->rules[i].stat);
	}
	picker_forget(picker);
	pattern_free(picker->any_rule);
	free(picker->rules);
	free(picker->known);
	free(picker->hits);
}

/* A pick is the place in `known` of a name's first hit. A hit of no name follows its last. */
static void add_known(struct picker *picker, struct hit hit)
{
	picker->known =
		grow(picker->known, &picker->known_capacity, picker->known_count + 1, sizeof hit);
	picker->known[picker->known_count++] = hit;
}

uint32_t picker_try(struct picker *picker, struct text name)
{
	size_t first = picker->known_count;

	if (picker->any_rule && !pattern_matches(picker->any_rule, name))
		return PICKER_NONE;
	for (const struct compiled_rule *rule = picker->rules;
	     rule < picker->rules + picker->rule_count; rule++) {
		if (!pattern_matches(rule->stat, name))
			continue;
		struct text object = text_between(
			name.data, rule->object ? pattern_capture(rule->stat, 0).data : name.data);

		if (!rule->object || pattern_matches(rule->object, object))
			add_known(picker,
			          (struct hit){(uint32_t)dictionary_add(&picker->names, name),
			                       rule->number,
			                       (uint32_t)dictionary_add(&picker->objects, object)});
	}
	if (picker->known_count == first)
		return PICKER_NONE;
	add_known(picker, (struct hit){PICKER_NONE});
	return (uint32_t)first;
}

void picker_take(struct picker *picker, uint32_t pick, struct text value, bool is_omitted)
{
	for (struct hit hit; (hit = picker->known[pick++]).name != PICKER_NONE;) {
		hit.is_omitted = is_omitted;
		parse_number(value, '.', &hit.value);
		picker->hits = grow(picker->hits, &picker->hit_capacity, picker->hit_count + 1,
		                    sizeof hit);
		picker->hits[picker->hit_count++] = hit;
	}
}

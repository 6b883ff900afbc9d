#include "filters/compare/series.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/compare/directives.h"

/* Its column, and then the cell of its key that names its metric, if there is one. */
static void name_quantity(const struct series_set *set, size_t series, size_t metric,
                          struct buffer *name)
{
	struct text key = dictionary_key(&set->keys, series);

	buffer_set(name, dictionary_key(&set->column_names, set->series[series].column));
	for (size_t i = 0; metric != DICTIONARY_ABSENT && i < metric; i++)
		text_cut(&key, '\t');
	if (metric != DICTIONARY_ABSENT)
		row_cell(name, text_cut(&key, '\t'));
}

/* Whether results of one name would stand in different units. */
static bool has_mixed_units(const struct series_set *set)
{
	size_t metric = names_find(&set->header, "metric");
	bool names_units = names_find(&set->header, "unit") != DICTIONARY_ABSENT, is_mixed = false;
	struct unit_cache firsts = {0};
	struct buffer name = {0};

	for (size_t i = 0; i < set->keys.count && !is_mixed && !names_units; i++) {
		const struct unit_mix *mix = &set->series[i].mix;

		if (!mix->unit)
			continue;
		name_quantity(set, i, metric, &name);
		const struct unit **first = unit_slot(&firsts, buffer_text(&name));
		is_mixed = mix->is_mixed || !unit_agrees(*first, mix->unit);
		*first = mix->unit;
	}
	unit_cache_free(&firsts);
	buffer_free(&name);
	return is_mixed;
}

void series_finish(struct series_set *set)
{
	set->is_converted = has_mixed_units(set);
	for (size_t i = 0; set->is_converted && i < set->keys.count; i++) {
		struct unit_mix *mix = &set->series[i].mix;

		if (mix->unit && !unit_agrees(mix->unit, mix->unit->base))
			set->rescale(set->owner, i, mix->unit);
		mix->unit = mix->unit ? mix->unit->base : NULL;
	}
	if (set->keys.count > 0)
		directives_warn_of_unused(set);
}

struct text series_name(const struct series_set *set, size_t series)
{
	static struct buffer name;

	buffer_set(&name, dictionary_key(&set->keys, series));
	for (size_t i = 0; i < name.size; i++)
		if (name.data[i] == '\t')
			name.data[i] = ' ';
	struct text cells = text_trim(buffer_text(&name));
	return cells.size > 0 ? cells
	                      : dictionary_key(&set->column_names, set->series[series].column);
}

void header_add(struct dictionary *header, struct text name)
{
	if (!dictionary_add_new(header, name))
		die("the column %s has the name of a result; copy it to another with tsvcalc",
		    quote(name).string);
}

void header_add_metric(struct dictionary *header)
{
	if (!dictionary_add_new(header, text_of("metric")))
		header_add(header, text_of("column"));
}

void header_add_keys(struct dictionary *header, const struct series_set *set)
{
	for (size_t i = 0; i < set->header.count; i++)
		header_add(header, dictionary_key(&set->header, i));
}

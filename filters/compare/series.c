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

/*
 * Results of one name and kind go to their base unit if they differ in scale. Returns whether they
 * did, or whether results of one name differ in kind, so that each row must name its unit.
 */
static bool unify_units(struct series_set *set)
{
	size_t metric = names_find(&set->header, "metric");
	size_t *kinds = allocate(set->keys.count, sizeof *kinds);
	struct unit_mix *mixes = allocate(set->keys.count, sizeof *mixes);
	struct dictionary names = {0}, named_kinds = {0};
	struct buffer name = {0};
	bool is_mixed = false;

	for (size_t i = 0; i < set->keys.count; i++) {
		const struct unit_mix *own = &set->series[i].mix;

		if (!own->unit)
			continue;
		name_quantity(set, i, metric, &name);
		dictionary_add(&names, buffer_text(&name));
		buffer_printf(&name, "\t%s", own->unit->base->name.data);
		kinds[i] = dictionary_add(&named_kinds, buffer_text(&name));
		unit_mix_add(&mixes[kinds[i]], own->unit);
		mixes[kinds[i]].is_mixed |= own->is_mixed;
	}
	for (size_t i = 0; i < set->keys.count; i++) {
		struct unit_mix *own = &set->series[i].mix;

		if (!own->unit || !mixes[kinds[i]].is_mixed)
			continue;
		if (!unit_agrees(own->unit, own->unit->base))
			set->rescale(set->owner, i, own->unit);
		own->unit = own->unit->base;
		is_mixed = true;
	}
	is_mixed |= named_kinds.count > names.count;
	dictionary_free(&names);
	dictionary_free(&named_kinds);
	buffer_free(&name);
	free(kinds);
	free(mixes);
	return is_mixed;
}

void series_finish(struct series_set *set)
{
	set->is_converted =
		names_find(&set->header, "unit") == DICTIONARY_ABSENT && unify_units(set);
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

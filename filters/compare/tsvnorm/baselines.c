#include "filters/compare/tsvnorm/baselines.h"

#include "common/base/memory.h"

/* Gives an array `width` elements of that size for each group. */
static void *grow_array(const struct baselines *baselines, void *array, size_t group, size_t size)
{
	size_t capacity = baselines->capacity;

	return grow(array, &capacity, group + 1, baselines->width * size);
}

void baselines_make_room(struct baselines *baselines, size_t group)
{
	baselines->bases = grow_array(baselines, baselines->bases, group, sizeof(struct quantity));
	if (baselines->has_units)
		baselines->kinds =
			grow_array(baselines, baselines->kinds, group, sizeof(struct unit *));
	if (baselines->has_totals)
		baselines->totals =
			grow_array(baselines, baselines->totals, group, sizeof(struct total));
	baselines->has_base =
		grow(baselines->has_base, &baselines->capacity, group + 1, sizeof(bool));
}

void baselines_free(struct baselines *baselines)
{
	for (size_t i = 0; baselines->totals && i < baselines->capacity * baselines->width; i++) {
		sum_free(&baselines->totals[i].with_unit);
		sum_free(&baselines->totals[i].without);
	}
	free(baselines->has_base);
	free(baselines->bases);
	free(baselines->kinds);
	free(baselines->totals);
}

void baselines_check_kinds(struct baselines *baselines, size_t group, struct quantity *numbers,
                           struct table *table)
{
	for (size_t i = 0; i < baselines->width; i++) {
		const struct unit **kind = &baselines->kinds[group * baselines->width + i];
		const struct unit *unit = numbers[i].unit;

		if (!number_present(numbers[i].number))
			numbers[i].unit = NULL;
		else if (!unit_fits(*kind, unit))
			table_die(table, "%s", unit_clash(*kind, unit, "-g").string);
		else if (!*kind)
			*kind = unit;
	}
}

void baselines_add(struct baselines *baselines, size_t group, const struct quantity *numbers,
                   size_t count)
{
	for (size_t i = 0; i < count; i++) {
		struct total *total = &baselines->totals[group * baselines->width + i];
		struct quantity term = numbers[i];
		struct unit_mix before = total->mix;

		if (!number_present(term.number))
			continue;
		unit_mix_add(&total->mix, term.unit);
		if (total->mix.is_mixed && !before.is_mixed) {
			struct number so_far =
				unit_to_base(sum_total(&total->with_unit), before.unit);

			sum_free(&total->with_unit);
			if (number_present(so_far))
				sum_add(&total->with_unit, &so_far);
		}
		term.number = unit_convert(term.number, term.unit, total->mix.unit);
		sum_add(term.unit ? &total->with_unit : &total->without, &term.number);
	}
}

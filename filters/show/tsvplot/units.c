#include "filters/show/tsvplot/units.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/format.h"
#include "common/number/parse.h"

/* A mix for each kind of unit on each scale of y. */
struct mixes {
	struct dictionary keys;
	struct unit_mix *items;
	size_t capacity;
};

static struct unit_mix *find_mix(struct mixes *mixes, size_t scale, const struct unit *unit)
{
	uintptr_t key[] = {scale, (uintptr_t)unit->base};
	size_t number = dictionary_add_next(&mixes->keys, (struct text){(char *)key, sizeof key});

	mixes->items = grow(mixes->items, &mixes->capacity, number + 1, sizeof *mixes->items);
	return &mixes->items[number];
}

/* Through its digits, so that 900 ms is the very double that 0.9 s is. */
static void convert(double *value, const struct unit *unit)
{
	if (isfinite(*value))
		*value = number_to_double(unit_to_base(number_from_double(*value), unit));
}

/* `x` is a unit that the heights must agree with if they are of its kind, or NULL. */
static bool convert_heights(struct chart *chart, struct point_units *units, const struct unit *x)
{
	struct mixes mixes = {0};
	size_t apart = chart->request.has_own_scales; /* 1 if each panel has a scale */
	bool is_converted = false;

	for (size_t i = 0; i < chart->count; i++) {
		const struct unit *unit = units[i].height;
		struct unit_mix *mix =
			unit ? find_mix(&mixes, apart * chart->points[i].panel, unit) : NULL;

		if (mix && unit_mix_add(mix, unit))
			unit_mix_add(mix, x);
	}
	for (size_t i = 0; i < chart->count; i++) {
		const struct unit *unit = units[i].height;
		struct unit_mix mix = unit ? *find_mix(&mixes, apart * chart->points[i].panel, unit)
		                           : (struct unit_mix){0};

		units[i].height = mix.unit;
		is_converted |= mix.is_mixed;
		if (mix.is_mixed)
			convert(&chart->points[i].height, unit);
		if (mix.is_mixed && chart->details) {
			convert(&chart->details[i].error.low, unit);
			convert(&chart->details[i].error.high, unit);
		}
	}
	dictionary_free(&mixes.keys);
	free(mixes.items);
	return is_converted;
}

/* The cells of x become those of the base unit. */
static void convert_positions(struct chart *chart, const struct point_units *units)
{
	struct dictionary cells = {0};
	char room[FORMAT_SIZE];

	for (size_t i = 0; i < chart->count; i++) {
		struct text cell = dictionary_key(&chart->x.cells, (size_t)chart->points[i].x);
		struct number number;

		if (parse_number(cell, '.', &number))
			cell = text_between(room,
			                    format_number(room, unit_to_base(number, units[i].x)));
		chart->points[i].x = (double)dictionary_add(&cells, cell);
	}
	dictionary_free(&chart->x.cells);
	chart->x.cells = cells;
}

/*
 * Gives each panel, or else each series, its unit. False, with the `clash`, if one has two kinds.
 */
static bool part_by(struct chart *chart, const struct point_units *units, struct dimension *owners,
                    const struct unit *clash[2])
{
	const struct unit **own = allocate(owners->cells.count, sizeof(const struct unit *));

	for (size_t i = 0; i < chart->count; i++) {
		struct point point = chart->points[i];
		const struct unit **unit =
			&own[owners == &chart->facets ? point.panel : point.series];

		if (!unit_fits(*unit, units[i].height)) {
			clash[0] = *unit;
			clash[1] = units[i].height;
			free(own);
			return false;
		}
		*unit = *unit ? *unit : units[i].height;
	}
	owners->units = own;
	return true;
}

/* Forgets the owners' units if they are all the same, and then returns that one. */
static const struct unit *take_shared_unit(struct dimension *owners)
{
	const struct unit *first = owners->units[0];

	for (size_t i = 1; i < owners->cells.count; i++)
		if (!first != !owners->units[i] || !unit_agrees(first, owners->units[i]))
			return NULL;
	free(owners->units);
	owners->units = NULL;
	return first;
}

static const struct unit *tell_kinds_apart(struct chart *chart, const struct point_units *units)
{
	struct request *request = &chart->request;
	bool is_heatmap = request->style == STYLE_HEATMAP; /* its panels share their colours */
	const struct unit *clash[2];

	if (part_by(chart, units, &chart->facets, clash)) {
		const struct unit *shared = take_shared_unit(&chart->facets);

		for (size_t i = 0;
		     is_heatmap && chart->facets.units && i < chart->facets.cells.count; i++)
			for (size_t j = 0; j < i; j++)
				if (!unit_fits(chart->facets.units[j], chart->facets.units[i]))
					die("%s", unit_clash(chart->facets.units[j],
					                     chart->facets.units[i], "--where")
					                  .string);
		request->has_own_scales |= chart->facets.units && !is_heatmap;
		return shared;
	}
	if (is_heatmap || request->is_stacked || !part_by(chart, units, &chart->series, clash))
		die("%s",
		    unit_clash(clash[0], clash[1], is_heatmap ? "--where" : "--facet").string);
	return NULL;
}

void units_settle(struct chart *chart, struct point_units *units, struct axis_unit *x,
                  struct axis_unit *height)
{
	struct unit_mix positions = {0};
	bool has_curves = chart->request.curve_count > 0;

	for (size_t i = 0; i < chart->count; i++)
		if (!unit_mix_add(&positions, units[i].x))
			die("%s", unit_clash(positions.unit, units[i].x, "--where").string);
	height->is_converted = convert_heights(chart, units, has_curves ? positions.unit : NULL);
	height->unit = tell_kinds_apart(chart, units);
	/* A curve such as equal=x needs both axes in one unit. */
	if (has_curves && positions.unit)
		unit_mix_add(&positions, height->unit);
	if (positions.is_mixed)
		convert_positions(chart, units);
	*x = (struct axis_unit){positions.unit, positions.is_mixed};
}

#include "filters/reshape/tsvagg/functions.h"

#include "common/base/memory.h"
#include "common/number/parse.h"
#include "filters/reshape/tsvagg/extremes.h"
#include "filters/reshape/tsvagg/formulas.h"
#include "filters/reshape/tsvagg/picks.h"
#include "filters/reshape/tsvagg/sample.h"
#include "filters/reshape/tsvagg/total.h"

enum { MOST_PERCENT_DECIMALS = 12 };

static struct number rows(struct view *view)
{
	return number_integer(*(uint64_t *)view_part(view, PART_COUNT));
}

static struct number count(struct view *view)
{
	if (!(view->measure->kinds & 1U << PART_TOTAL))
		return rows(view);
	return number_integer(total_unpack(view_part(view, PART_TOTAL)).count);
}

static struct number least(struct view *view)
{
	return extremes_get(view_part(view, PART_EXTREMES), LEAST);
}

static struct number greatest(struct view *view)
{
	return extremes_get(view_part(view, PART_EXTREMES), GREATEST);
}

static struct number distinct(struct view *view)
{
	return number_integer(((struct dictionary *)view_part(view, PART_DISTINCT))->count);
}

static struct number quantile(struct view *view)
{
	struct sample *sample = view_part(view, PART_SAMPLE);

	return sample->count > 0 ? or_undefined(sample_quantile(sample, *view->share))
	                         : (struct number){.kind = NUMBER_MISSING};
}

static struct text picked(struct view *view, const struct pick *pick)
{
	view->cell_unit = pick->unit;
	return (struct text){pick->data, pick->size};
}

static struct text first(struct view *view)
{
	return picked(view, view_part(view, PART_FIRST));
}

static struct text last(struct view *view)
{
	return picked(view, view_part(view, PART_LAST));
}

static struct text least_row(struct view *view)
{
	return picked(view, contest_winner(view_part(view, PART_LEAST_ROW), view->is_converted));
}

static struct text greatest_row(struct view *view)
{
	return picked(view, contest_winner(view_part(view, PART_GREATEST_ROW), view->is_converted));
}

enum { TOTAL = 1 << PART_TOTAL, SPREAD = TOTAL | 1 << PART_SQUARES, EXTREMES = 1 << PART_EXTREMES };

static const struct function functions[] = {
	{"median", OPERAND_NUMBER, OPERAND_NONE, 1 << PART_SAMPLE, UNIT_OF_COLUMN, quantile},
	{"rows", OPERAND_NONE, OPERAND_NONE, 1 << PART_COUNT, UNIT_OF_NONE, rows},
	{"count", OPERAND_TEXT, OPERAND_NONE, 1 << PART_COUNT, UNIT_OF_NONE, count},
	{"sum", OPERAND_NUMBER, OPERAND_NONE, TOTAL, UNIT_OF_COLUMN, formula_sum},
	{"mean", OPERAND_NUMBER, OPERAND_NONE, TOTAL, UNIT_OF_COLUMN, formula_mean},
	{"min", OPERAND_NUMBER, OPERAND_NONE, EXTREMES, UNIT_OF_COLUMN, least},
	{"max", OPERAND_NUMBER, OPERAND_NONE, EXTREMES, UNIT_OF_COLUMN, greatest},
	{"first", OPERAND_TEXT, OPERAND_NONE, 1 << PART_FIRST, UNIT_OF_COLUMN, .cell = first},
	{"last", OPERAND_TEXT, OPERAND_NONE, 1 << PART_LAST, UNIT_OF_COLUMN, .cell = last},
	{"distinct", OPERAND_TEXT, OPERAND_NONE, 1 << PART_DISTINCT, UNIT_OF_NONE, distinct},
	{"var", OPERAND_NUMBER, OPERAND_NONE, SPREAD, UNIT_OF_SQUARE, formula_variance},
	{"stdev", OPERAND_NUMBER, OPERAND_NONE, SPREAD, UNIT_OF_COLUMN, formula_deviation},
	{"ci95", OPERAND_NUMBER, OPERAND_NONE, SPREAD, UNIT_OF_COLUMN, formula_half_interval},
	{"geomean", OPERAND_NUMBER, OPERAND_NONE, TOTAL | 1 << PART_LOGARITHMS, UNIT_OF_COLUMN,
         formula_geometric_mean},
	{"hmean", OPERAND_NUMBER, OPERAND_NONE, TOTAL | 1 << PART_RECIPROCALS, UNIT_OF_COLUMN,
         formula_harmonic_mean},
	{"imbalance", OPERAND_NUMBER, OPERAND_NONE, TOTAL | EXTREMES, UNIT_OF_NONE,
         formula_imbalance},
	{"wmean", OPERAND_NUMBER, OPERAND_NUMBER, 1 << PART_WEIGHTED, UNIT_OF_COLUMN,
         formula_weighted_mean},
	{"corr", OPERAND_NUMBER, OPERAND_NUMBER, 1 << PART_PAIRS, UNIT_OF_NONE,
         formula_correlation},
	{"slope", OPERAND_NUMBER, OPERAND_NUMBER, 1 << PART_PAIRS, UNIT_OF_BOTH, formula_slope},
	{"argmin", OPERAND_NUMBER, OPERAND_TEXT, 1 << PART_LEAST_ROW, UNIT_OF_NONE,
         .cell = least_row},
	{"argmax", OPERAND_NUMBER, OPERAND_TEXT, 1 << PART_GREATEST_ROW, UNIT_OF_NONE,
         .cell = greatest_row},
};

static bool read_percentile(struct text name, struct number *share)
{
	if (!text_take(&name, "p") || name.size == 0 || !is_digit(name.data[0]) ||
	    !parse_number(name, '.', share) || share->exponent > 0 ||
	    share->exponent < -MOST_PERCENT_DECIMALS)
		return false;
	share->exponent -= 2;
	return number_compare(*share, number_integer(1)) <= 0;
}

const struct function *function_find(struct text name, struct number *share)
{
	if (read_percentile(name, share))
		return &functions[0];
	*share = number_finite(5, -1);
	for (size_t i = 0; i < COUNT_OF(functions); i++)
		if (text_equal_folded(name, text_of(functions[i].name)))
			return &functions[i];
	return NULL;
}

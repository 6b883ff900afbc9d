#include "filters/tsvagg/functions.h"

#include <math.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "common/number/parse.h"
#include "common/number/statistics.h"
#include "filters/tsvagg/picks.h"
#include "filters/tsvagg/sample.h"
#include "filters/tsvagg/sums.h"

/* For roots and logarithms, which are worked out to some 18 digits. */
enum { REAL_DIGITS = 16, MOST_PERCENT_DECIMALS = 12 };

static const struct number missing = {.kind = NUMBER_MISSING}, undefined = {.kind = NUMBER_NAN};

static void *part_of(const struct view *view, enum part_kind kind)
{
	return view->state + view->measure->offsets[kind];
}

static uint64_t count_of(const struct view *view, enum part_kind kind)
{
	return ((const struct total *)part_of(view, kind))->count;
}

static const struct sum *sum_of(const struct view *view, enum part_kind kind)
{
	return &((const struct total *)part_of(view, kind))->sum;
}

static struct number from_real(long double real)
{
	return number_from_real(real, REAL_DIGITS);
}

/* With values to go on, only inf - inf and its like have no answer. */
static struct number or_undefined(struct number number)
{
	return number.kind == NUMBER_MISSING ? undefined : number;
}

static struct number rows(struct view *view)
{
	return number_integer(*(uint64_t *)part_of(view, PART_COUNT));
}

static struct number count(struct view *view)
{
	return view->measure->kinds & 1U << PART_TOTAL ? number_integer(count_of(view, PART_TOTAL))
	                                               : rows(view);
}

static struct number sum(struct view *view)
{
	if (count_of(view, PART_TOTAL) == 0)
		return missing;
	struct number total = or_undefined(sum_total(sum_of(view, PART_TOTAL)));
	if (total.digits != 0 &&
	    digit_count(magnitude_of(total.digits)) + total.exponent > NUMBER_DIGITS)
		view->trouble |= TROUBLE_ROUNDED;
	return total;
}

static struct number mean(struct view *view)
{
	struct number total = sum(view);

	return number_present(total) ? number_divide(total, count(view)) : total;
}

static struct number least(struct view *view)
{
	return ((struct extremes *)part_of(view, PART_EXTREMES))->least;
}

static struct number greatest(struct view *view)
{
	return ((struct extremes *)part_of(view, PART_EXTREMES))->greatest;
}

static struct number distinct(struct view *view)
{
	return number_integer(((struct dictionary *)part_of(view, PART_DISTINCT))->count);
}

static struct number quantile(struct view *view)
{
	struct sample *sample = part_of(view, PART_SAMPLE);

	return sample->count > 0 ? or_undefined(sample_quantile(sample, view->share)) : missing;
}

static struct number variance(struct view *view)
{
	uint64_t values = count_of(view, PART_TOTAL);

	if (values < 2)
		return missing;
	return or_undefined(
		statistics_variance(values, sum_of(view, PART_TOTAL), sum_of(view, PART_SQUARES)));
}

static struct number deviation(struct view *view)
{
	struct number square = variance(view);

	return number_present(square) ? from_real(sqrtl(number_to_real(square))) : square;
}

static struct number half_interval(struct view *view)
{
	static _Thread_local struct {
		uint64_t values;
		double t;
	} last; /* groups tend to be of one size */
	struct number square = variance(view);
	uint64_t values = count_of(view, PART_TOTAL);

	if (!number_present(square))
		return square;
	if (last.values != values) {
		last.values = values;
		last.t = statistics_t95((double)(values - 1));
	}
	return from_real(last.t * sqrtl(number_to_real(square) / values));
}

/* Whether the group has values, and `kind` took them all: it takes no negative one. */
static bool has_every_term(struct view *view, enum part_kind kind)
{
	if (count_of(view, kind) != count_of(view, PART_TOTAL))
		view->trouble |= TROUBLE_NEGATIVE;
	return count_of(view, kind) == count_of(view, PART_TOTAL) && count_of(view, kind) > 0;
}

static struct number geometric_mean(struct view *view)
{
	if (!has_every_term(view, PART_LOGARITHMS))
		return missing;
	long double total = number_to_real(sum_total(sum_of(view, PART_LOGARITHMS)));
	return from_real(expl(ldexpl(total / count_of(view, PART_TOTAL), -LOGARITHM_BITS)));
}

static struct number harmonic_mean(struct view *view)
{
	if (!has_every_term(view, PART_RECIPROCALS))
		return missing;
	return from_real(count_of(view, PART_TOTAL) /
	                 number_to_real(sum_total(sum_of(view, PART_RECIPROCALS))));
}

static struct number imbalance(struct view *view)
{
	return number_divide(number_multiply(greatest(view), count(view)), sum(view));
}

static struct number weighted_mean(struct view *view)
{
	const struct weighted *weighted = part_of(view, PART_WEIGHTED);

	return number_divide(sum_total(&weighted->products.sum), sum_total(&weighted->weights.sum));
}

static struct text picked(const struct view *view, enum part_kind kind)
{
	const struct pick *pick = part_of(view, kind);

	return (struct text){pick->data, pick->size};
}

static struct text first(struct view *view)
{
	return picked(view, PART_FIRST);
}

static struct text last(struct view *view)
{
	return picked(view, PART_LAST);
}

static struct text least_row(struct view *view)
{
	return picked(view, PART_LEAST_ROW);
}

static struct text greatest_row(struct view *view)
{
	return picked(view, PART_GREATEST_ROW);
}

enum { TOTAL = 1 << PART_TOTAL, SPREAD = TOTAL | 1 << PART_SQUARES, EXTREMES = 1 << PART_EXTREMES };

static const struct function functions[] = {
	{"median", OPERAND_NUMBER, OPERAND_NONE, 1 << PART_SAMPLE, quantile},
	{"rows", OPERAND_NONE, OPERAND_NONE, 1 << PART_COUNT, rows},
	{"count", OPERAND_TEXT, OPERAND_NONE, 1 << PART_COUNT, count},
	{"sum", OPERAND_NUMBER, OPERAND_NONE, TOTAL, sum},
	{"mean", OPERAND_NUMBER, OPERAND_NONE, TOTAL, mean},
	{"min", OPERAND_NUMBER, OPERAND_NONE, EXTREMES, least},
	{"max", OPERAND_NUMBER, OPERAND_NONE, EXTREMES, greatest},
	{"first", OPERAND_TEXT, OPERAND_NONE, 1 << PART_FIRST, .cell = first},
	{"last", OPERAND_TEXT, OPERAND_NONE, 1 << PART_LAST, .cell = last},
	{"distinct", OPERAND_TEXT, OPERAND_NONE, 1 << PART_DISTINCT, distinct},
	{"var", OPERAND_NUMBER, OPERAND_NONE, SPREAD, variance},
	{"stdev", OPERAND_NUMBER, OPERAND_NONE, SPREAD, deviation},
	{"ci95", OPERAND_NUMBER, OPERAND_NONE, SPREAD, half_interval},
	{"geomean", OPERAND_NUMBER, OPERAND_NONE, TOTAL | 1 << PART_LOGARITHMS, geometric_mean},
	{"hmean", OPERAND_NUMBER, OPERAND_NONE, TOTAL | 1 << PART_RECIPROCALS, harmonic_mean},
	{"imbalance", OPERAND_NUMBER, OPERAND_NONE, TOTAL | EXTREMES, imbalance},
	{"wmean", OPERAND_NUMBER, OPERAND_NUMBER, 1 << PART_WEIGHTED, weighted_mean},
	{"argmin", OPERAND_NUMBER, OPERAND_TEXT, 1 << PART_LEAST_ROW, .cell = least_row},
	{"argmax", OPERAND_NUMBER, OPERAND_TEXT, 1 << PART_GREATEST_ROW, .cell = greatest_row},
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

void function_write(const struct function *function, struct view *view, struct buffer *row)
{
	if (function->cell) {
		row_cell(row, function->cell(view));
		return;
	}
	struct number result = function->number(view);
	if (result.rounded)
		view->trouble |= TROUBLE_ROUNDED;
	row_number(row, result);
}

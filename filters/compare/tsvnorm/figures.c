#include "filters/compare/tsvnorm/figures.h"

const char *const figure_endings[FIGURE_COUNT] = {"_ratio", "_speedup", "_efficiency",
                                                  "_difference", "_share"};

/* Operands that were rounded to NUMBER_DIGITS cannot give an exact quotient. */
static struct number quotient(struct number top, struct number bottom)
{
	struct number result = number_divide(top, bottom);

	return result.rounded ? number_round(result, NUMBER_QUOTIENT_DIGITS) : result;
}

struct number figure_of(enum figure figure, struct scaling scaling, struct point row,
                        struct point base)
{
	if (figure == FIGURE_DIFFERENCE)
		return number_subtract(row.value, unit_convert(base.value, base.unit, row.unit));
	if (!unit_agrees(row.unit, base.unit)) {
		row.value = unit_to_base(row.value, row.unit);
		base.value = unit_to_base(base.value, base.unit);
	}
	scaling.is_rate |= unit_direction(row.unit ? row.unit : base.unit) == MORE_IS_BETTER;
	bool is_inverse =
		(figure == FIGURE_SPEEDUP || figure == FIGURE_EFFICIENCY) && !scaling.is_rate;
	struct number top = is_inverse ? base.value : row.value;
	struct number bottom = is_inverse ? row.value : base.value;

	/* A rate should grow with the nodes in either kind of scaling. */
	if (figure == FIGURE_EFFICIENCY && (scaling.is_rate || !scaling.is_weak))
		return quotient(number_multiply(top, base.nodes),
		                number_multiply(bottom, row.nodes));
	return quotient(top, bottom);
}

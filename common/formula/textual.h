/*
 * The functions that take text or give it. A number's text is its cell, or else what would be
 * written for it. Text that is a number can be used as one.
 */
#ifndef COMMON_FORMULA_TEXTUAL_H
#define COMMON_FORMULA_TEXTUAL_H

#include "common/base/pattern.h"
#include "common/formula/value.h"
#include "common/number/order.h"

/* What one call in a formula keeps from row to row. A zeroed one is ready, but for its pattern. */
struct workspace {
	struct pattern *pattern; /* from the second operand */
	struct buffer cell;      /* of the latest result */
	struct buffer subject, replacement, result;
	struct order order; /* for a comparison */
};

void workspace_free(struct workspace *workspace);

/* No operand is a fault. */
typedef struct value textual_function(const struct value *const *operands, size_t count,
                                      struct workspace *workspace);

textual_function textual_concat, textual_sub, textual_gsub, textual_match, textual_fixed,
	textual_bytes, textual_seconds, textual_date, textual_epoch;

#endif

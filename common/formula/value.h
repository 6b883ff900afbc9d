/* What a formula works on: a number, text, or a fault that waits to be reported. */
#ifndef COMMON_FORMULA_VALUE_H
#define COMMON_FORMULA_VALUE_H

#include "common/formula/fraction.h"
#include "common/number/parse.h"

enum __attribute__((packed)) value_kind {
	VALUE_NUMBER, /* or missing */
	VALUE_TEXT,   /* a cell, or a function's text, that is not a number */
	VALUE_QUOTED, /* text from the formula itself */

	/*
	 * A value that an operation could not use. It is an error only if it reaches a result, so
	 * that if(unit == "s", value * 1000, value) can pass over text although both sides are
	 * worked out.
	 */
	VALUE_FAULT,
};

enum __attribute__((packed)) fault {
	FAULT_NO_NUMBER,
	FAULT_IN_QUOTES,
	FAULT_NO_SIZE,
	FAULT_NO_THOUSAND,
	FAULT_NO_DURATION,
	FAULT_NO_DATE,
	FAULT_OTHER_FORMAT,
	FAULT_NO_INSTANT,
	FAULT_NO_PLACES,
	FAULT_UNLIKE,
	FAULT_TOO_LONG,
};

struct value {
	struct fraction number;
	struct text cell; /* as it is written, escaped; `data` is NULL for a computed number */
	size_t column;    /* that `cell` is from, if `in_table` */
	enum value_kind kind;
	bool rounded; /* something that it depends on lost digits, or its exponent */
	bool in_table;
	enum __attribute__((packed)) {
		MATCH_NONE,
		MATCH_FAILED,
		MATCH_FOUND
	} match; /* its truth */
	enum fault fault;
};

/* Reads `cell`, which must be padded. A nan becomes missing, and makes this false. */
static inline bool value_read_cell(struct value *value)
{
	struct number *number = &value->number.top;

	value->kind = VALUE_NUMBER;
	if (parse_plain(value->cell, number))
		return true;
	if (!parse_cell(value->cell, '.', number)) {
		value->kind = VALUE_TEXT;
	} else if (number->kind == NUMBER_NAN) {
		*number = (struct number){.kind = NUMBER_MISSING};
		return false;
	}
	return true;
}

/* The first fault is the one that counts. */
static inline struct value value_fault(struct value value, enum fault fault)
{
	if (value.kind != VALUE_FAULT)
		value.fault = value.kind == VALUE_QUOTED && fault == FAULT_NO_NUMBER
		                      ? FAULT_IN_QUOTES
		                      : fault;
	value.kind = VALUE_FAULT;
	return value;
}

/* Whether a calculation that takes it is not exact. */
static inline bool value_is_rounded(const struct value *value)
{
	return value->rounded || fraction_is_rounded(&value->number);
}

#endif

/*
 * usage: calculate < LINES
 * Puts common/'s numbers within reach of a script. Each line is an operation and its operands, and
 * gets a line in answer: the result, then " ~" if it is marked as rounded.
 */
#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/input.h"
#include "common/number/parse.h"
#include "common/number/statistics.h"
#include "common/table/row.h"

static struct number take_number(struct text *operands)
{
	struct text word = text_word(operands);
	struct number number;

	if (!parse_number(word, '.', &number))
		die("%s is not a number", quote(word).string);
	return number;
}

/* Doubles travel as their 64 bits, in decimal. */
static double take_double(struct text *operands)
{
	uint64_t bits = (uint64_t)take_number(operands).digits;
	double value;

	memcpy(&value, &bits, sizeof value);
	return value;
}

static char *put_number(char *out, struct number number)
{
	return stpcpy(format_number(out, number), number.rounded ? " ~" : "");
}

static char *parse(char *out, struct text operands)
{
	struct number number;

	return parse_number(operands, '.', &number) ? put_number(out, number) : stpcpy(out, "no");
}

static char *plain(char *out, struct text operands)
{
	struct number number;

	return parse_plain(text_word(&operands), &number) ? put_number(out, number)
	                                                  : stpcpy(out, "no");
}

static char *compare(char *out, struct text operands)
{
	struct number a = take_number(&operands);
	int order = number_compare(a, take_number(&operands));

	return format_integer(out, (order > 0) - (order < 0));
}

static char *round_to(char *out, struct text operands)
{
	struct number number = take_number(&operands);

	return put_number(out, number_round(number, (int)take_number(&operands).digits));
}

static char *print_double(char *out, struct text operands)
{
	return format_double(out, take_double(&operands));
}

static char *from_double(char *out, struct text operands)
{
	return put_number(out, number_from_double(take_double(&operands)));
}

static char *to_double(char *out, struct text operands)
{
	double value = number_to_double(take_number(&operands));
	uint64_t bits;

	memcpy(&bits, &value, sizeof bits);
	return format_unsigned(out, bits);
}

/* The terms go by turns to two sums, which are then merged. */
static char *sum_terms(char *out, struct text operands)
{
	struct sum halves[2] = {0};

	for (size_t i = 0; operands.size > 0; i++) {
		struct number term = take_number(&operands);

		sum_add(&halves[i % 2], &term);
	}
	sum_merge(&halves[0], &halves[1]);
	out = put_number(out, sum_total(&halves[0]));
	sum_free(&halves[0]);
	sum_free(&halves[1]);
	return out;
}

static char *sum_products(char *out, struct text operands)
{
	struct sum products = {0};

	while (operands.size > 0) {
		struct number a = take_number(&operands);

		sum_add_product(&products, a, take_number(&operands));
	}
	out = put_number(out, sum_total(&products));
	sum_free(&products);
	return out;
}

static char *variance(char *out, struct text operands)
{
	struct sum values = {0}, squares = {0};
	uint64_t count = 0;

	for (; operands.size > 0; count++) {
		struct number value = take_number(&operands);

		sum_add(&values, &value);
		sum_add_product(&squares, value, value);
	}
	out = put_number(out, statistics_variance(count, &values, &squares));
	sum_free(&values);
	sum_free(&squares);
	return out;
}

static char *interpolate(char *out, struct text operands)
{
	struct number low = take_number(&operands), high = take_number(&operands);

	return put_number(out, statistics_interpolate(low, high, take_number(&operands)));
}

static char *t95(char *out, struct text operands)
{
	return format_double(out, statistics_t95(number_to_double(take_number(&operands))));
}

static const struct operation {
	const char *name;
	char *(*answer)(char *out, struct text operands);
	struct number (*of_two)(struct number a, struct number b);
} operations[] = {
	{"add", .of_two = number_add},
	{"subtract", .of_two = number_subtract},
	{"multiply", .of_two = number_multiply},
	{"divide", .of_two = number_divide},
	{"parse", parse},
	{"plain", plain},
	{"compare", compare},
	{"round_to", round_to},
	{"print_double", print_double},
	{"from_double", from_double},
	{"to_double", to_double},
	{"sum_terms", sum_terms},
	{"sum_products", sum_products},
	{"variance", variance},
	{"interpolate", interpolate},
	{"t95", t95},
};

static char *answer(char *out, struct text line)
{
	struct text name = text_word(&line);

	for (size_t i = 0; i < COUNT_OF(operations); i++) {
		if (!text_is(name, operations[i].name))
			continue;
		if (operations[i].answer)
			return operations[i].answer(out, line);
		struct number a = take_number(&line);
		return put_number(out, operations[i].of_two(a, take_number(&line)));
	}
	die("%s is no operation", quote(name).string);
}

int main(void)
{
	struct output output = output_standard();
	struct input input;

	input_open(&input, "-");
	for (struct text line; input_line(&input, &line);) {
		/* No more room than the contract gives, so that a sanitizer sees an overrun. */
		char result[FORMAT_SIZE];

		row_cell(&output.buffer, text_between(result, answer(result, line)));
		output_end_row(&output);
	}
	input_finish(&input);
	output_close(&output);
	return 0;
}

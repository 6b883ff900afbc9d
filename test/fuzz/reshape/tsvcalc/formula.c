/* The formula parser, and whatever it accepts worked out on rows of awkward values. */
#include <stdlib.h>

#include "filters/reshape/tsvcalc/sheet.h"
#include "test/fuzz/fuzz.h"

static const char rows[] = "a\tb\tc\todd name\n"
			   "1\t3\t-2.50\t7\n"
			   "0\t\tnan\tNA\n"
			   "inf\t-inf\t0.000\t-0\n"
			   "9.9999999999999999999999999999999999999e999\t1e-999\t-3e500\t7e-500\n"
			   "99999999999999999999999999999999999999\t18446744073709551615\t0.1\t-1\n"
			   "text\t1,5\t\t2\n"
			   "32kB\t1-02:03:04\t1m2.5s\t a\\tb \n";

/* The next filter must be able to read what we computed. */
static void check_result(const struct value *result)
{
	char text[FORMAT_SIZE];
	struct number again;

	if (!result->cell.data &&
	    !parse_number(text_between(text, format_number(text, result->number.top)), '.', &again))
		abort();
}

static void work_out(struct formula *formula)
{
	struct table_options options = {.skip = -1};
	struct table table;
	struct sheet sheet = {&table, formula, 1, .replace = true};
	struct buffer out = {0};

	formula_compile(formula);
	if (table_start(&table, &options, fuzz_input((const uint8_t *)rows, sizeof rows - 1)) &&
	    sheet_start(&sheet, &(struct strings){0}, &(struct strings){0}, &out))
		while (table_read_row(&table) && sheet_write_row(&sheet, &out))
			check_result(&sheet.values[table.width]);
	buffer_free(&out);
	sheet_free(&sheet);
	table_free(&table);
}

/* A faulty pattern or replacement ends the program, as a usage error. */
static bool has_pattern(const struct formula *formula)
{
	for (size_t i = 0; i < formula->count; i++)
		if (formula->steps[i].operation && formula->steps[i].operation->takes_pattern)
			return true;
	return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *argument = text_copy((struct text){(const char *)data, size});
	struct formula formula;

	bool parsed = formula_parse(&formula, argument);
	if (parsed == (formula.failure != NULL))
		abort();
	if (!formula.failure && !has_pattern(&formula))
		work_out(&formula);
	formula_free(&formula);
	free(argument);
	return 0;
}

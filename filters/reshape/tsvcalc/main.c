#include <inttypes.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/names.h"
#include "filters/reshape/tsvcalc/sheet.h"

static struct table_options reading;
static struct table table;
static struct sheet sheet = {.table = &table};
static struct strings keep_lists, keep, drop_lists, drop, conditions, files;

static const struct option_spec options[] = {
	{0, "keep", "COL,...", "write only these columns, in this order", .list = &keep_lists},
	{0, "drop", "COL,...", "write all columns but these", .list = &drop_lists},
	{0, "if", "EXPR", "keep the rows for which this is true; repeatable", .list = &conditions},
	{0, "replace", NULL, "let a formula overwrite the column of its name",
         .flag = &sheet.replace},
	{0}};

/* The header must hold each name that no earlier formula has given. */
static void want(const char *name)
{
	for (size_t i = 0; i < sheet.formula_count; i++)
		if (sheet.formulas[i].name &&
		    text_equal_folded(text_of(name), text_of(sheet.formulas[i].name)))
			return;
	table_want(&reading, name);
}

static void add_formula(struct formula *formula, bool (*parse)(struct formula *, const char *),
                        const char *argument)
{
	if (!parse(formula, argument))
		die_usage("%s: %s", quote(text_of(argument)).string, formula->failure);
	formula_compile(formula);
	for (size_t i = 0; i < formula->count; i++)
		if (formula->steps[i].name)
			want(formula->steps[i].name);
	sheet.formula_count++;
}

static bool uses(const struct formula *formula, const char *name)
{
	for (size_t i = 0; i < formula->count; i++)
		if (formula->steps[i].name && strcasecmp(formula->steps[i].name, name) == 0)
			return true;
	return false;
}

/* A condition comes as soon as it can, so that it keeps rows from formulas that they would fail. */
static void add_condition(struct formula *formulas, const char *argument)
{
	size_t at = sheet.formula_count;

	add_formula(&formulas[at], formula_parse_expression, argument);
	struct formula condition = formulas[at];
	for (; at > 0 && formulas[at - 1].name && !uses(&condition, formulas[at - 1].name); at--)
		formulas[at] = formulas[at - 1];
	formulas[at] = condition;
}

static void take_operands(struct strings operands)
{
	struct formula *formulas = allocate(operands.count + conditions.count, sizeof *formulas);

	sheet.formulas = formulas;
	for (size_t i = 0; i < operands.count; i++)
		if (formula_is_meant(operands.items[i]))
			add_formula(&formulas[sheet.formula_count], formula_parse,
			            operands.items[i]);
		else
			strings_add(&files, operands.items[i]);
	for (size_t i = 0; i < conditions.count; i++)
		add_condition(formulas, conditions.items[i]);
	keep = names_split("--keep", &keep_lists);
	drop = names_split("--drop", &drop_lists);
	for (size_t i = 0; i < keep.count + drop.count; i++)
		want(i < keep.count ? keep.items[i] : drop.items[i - keep.count]);
	if (sheet.formula_count + keep.count + drop.count + reading.where.count == 0)
		die_usage(
			"give a NAME=EXPR, --where, --if, --keep or --drop; try 'tsvcalc --help'");
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [NAME=EXPR]... [FILE]...",
		.summary = "Add columns that are calculated from others, in exact arithmetic.\n"
			   "EXPR has columns, {odd names}, \"text\", the operators\n"
			   "  + - * / % ^ == != < <= > >= && || !\n"
			   "and the functions\n"
			   "  abs ceil floor int round min max sqrt exp log log2 log10 pow\n"
			   "  if coalesce missing concat sub gsub match fixed bytes seconds\n"
			   "  date(SECONDS[, FORMAT]) epoch(TEXT[, FORMAT])\n"
			   "With no formula, it only picks rows and columns.",
		.example = "tsvcalc 'mpki=1000*{l2.misses::total}/insts' --keep bench,l2,mpki "
			   "tables/sweep.tsv"};
	static struct output output;

	options_add(&command, options);
	table_add_options(&command, &reading);
	take_operands(options_parse(&command, argc, argv));

	output = table_output();
	reading.output = &output;
	reading.only_chosen_columns = keep.count > 0;
	table_open(&table, &reading, files);
	if (sheet_start(&sheet, &keep, &drop, &output.buffer))
		while (table_next(&table) && sheet_write_row(&sheet, &output.buffer))
			output_advance(&output);
	table_close(&table);
	output_close(&output);
	if (sheet.rounded_count > 0)
		warn("rounded %" PRIu64
		     " result%s that needed over %d digits or too large an exponent",
		     sheet.rounded_count, sheet.rounded_count == 1 ? "" : "s", NUMBER_DIGITS);
	sheet_free(&sheet);
	return EXIT_SUCCESS;
}

#include <inttypes.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/names.h"
#include "filters/reshape/tsvcalc/sheet.h"

static struct table_options reading;
static struct table table;
static struct sheet sheet = {.table = &table};
static struct strings keep_lists, keep, files;

static const struct option_spec options[] = {
	{0, "keep", "COL,...", "write only these columns, in this order", .list = &keep_lists},
	{0, "replace", NULL, "let a formula overwrite the column of its name",
         .flag = &sheet.replace},
	{0}};

/* The header must hold each name that no earlier formula has given. */
static void want(const char *name)
{
	for (size_t i = 0; i < sheet.formula_count; i++)
		if (text_equal_folded(text_of(name), text_of(sheet.formulas[i].name)))
			return;
	table_want(&reading, name);
}

static void add_formula(struct formula *formula, const char *argument)
{
	if (!formula_parse(formula, argument))
		die_usage("%s: %s", quote(text_of(argument)).string, formula->failure);
	formula_compile(formula);
	for (size_t i = 0; i < formula->count; i++)
		if (formula->steps[i].name)
			want(formula->steps[i].name);
	sheet.formula_count++;
}

static void take_operands(struct strings operands)
{
	struct formula *formulas = allocate(operands.count, sizeof *formulas);

	sheet.formulas = formulas;
	for (size_t i = 0; i < operands.count; i++)
		if (formula_is_meant(operands.items[i]))
			add_formula(&formulas[sheet.formula_count], operands.items[i]);
		else
			strings_add(&files, operands.items[i]);
	keep = names_split("--keep", &keep_lists);
	for (size_t i = 0; i < keep.count; i++)
		want(keep.items[i]);
	if (sheet.formula_count == 0 && keep.count == 0)
		die_usage("give a NAME=EXPR or --keep; try 'tsvcalc --help'");
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... NAME=EXPR... [FILE]...",
		.summary = "Add columns that are calculated from others, in exact arithmetic.\n"
			   "EXPR has columns, {odd names}, \"text\", the operators\n"
			   "  + - * / % ^ == != < <= > >= && || !\n"
			   "and the functions\n"
			   "  abs ceil floor int round min max sqrt exp log log2 log10 pow\n"
			   "  if coalesce missing concat sub gsub match fixed bytes seconds",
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
	if (sheet_start(&sheet, &keep, &output.buffer))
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

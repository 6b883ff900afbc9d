#include "filters/reshape/tsvcalc/sheet.h"

#include "common/base/memory.h"
#include "common/base/report.h"

struct operand {
	size_t column;
	bool only_copied; /* then a nan in it is not left out */
};

/* The number of a name in `names`. */
static bool find(struct sheet *sheet, const char *name, size_t *found)
{
	*found = names_look_up(&sheet->names, &sheet->folded, text_of(name));
	if (*found == DICTIONARY_ABSENT)
		return input_fail(&sheet->table->input, "no column %s; the header has: %s",
		                  quote(text_of(name)).string, names_list(&sheet->names).string);
	if (sheet->slots[*found] < sheet->table->width)
		sheet->table->chosen[*found] = true;
	return true;
}

static bool bind_steps(struct sheet *sheet, struct formula *formula)
{
	for (struct step *step = formula->steps; step < formula->steps + formula->count; step++) {
		size_t name;

		if (!step->name)
			continue;
		if (!find(sheet, step->name, &name))
			return false;
		step->source = &sheet->values[sheet->slots[name]];
	}
	return true;
}

static bool bind_result(struct sheet *sheet, size_t index)
{
	struct text name = text_of(sheet->formulas[index].name);
	struct buffer cell = {0};
	size_t known = sheet->names.count;

	cell_escape(&cell, name);
	size_t number = dictionary_add(&sheet->names, buffer_text(&cell));
	buffer_free(&cell);
	names_free_folded(&sheet->folded);
	sheet->slots[number] = sheet->table->width + index;
	return number == known || sheet->replace ||
	       input_fail(&sheet->table->input,
	                  "there is a column %s already; choose another name, or give --replace",
	                  quote(name).string);
}

/* Lists each column once, however many steps push it. */
static void list_operands(struct sheet *sheet)
{
	enum { COPIED = 1, CALCULATED = 2 };
	size_t width = sheet->table->width;
	unsigned char *uses = allocate(width + sheet->formula_count, 1);

	for (size_t i = 0; i < sheet->formula_count; i++) {
		const struct formula *formula = &sheet->formulas[i];

		for (size_t j = 0; j < formula->count; j++)
			if (formula->steps[j].name)
				uses[formula->steps[j].source - sheet->values] |=
					formula->count == 1 && formula->name ? COPIED : CALCULATED;
	}
	sheet->operands = allocate(width, sizeof *sheet->operands);
	for (size_t i = 0; i < width; i++)
		if (uses[i])
			sheet->operands[sheet->operand_count++] =
				(struct operand){i, uses[i] == COPIED};
	free(uses);
}

static bool add_to_header(struct sheet *sheet, size_t name)
{
	sheet->written[sheet->header.count] = sheet->slots[name];
	return dictionary_add_new(&sheet->header, dictionary_key(&sheet->names, name)) ||
	       input_fail(&sheet->table->input, "--keep has the column %s twice",
	                  quote(dictionary_key(&sheet->names, name)).string);
}

static bool choose_header(struct sheet *sheet, const struct strings *keep,
                          const struct strings *drop)
{
	size_t count = keep->count > 0 ? keep->count : sheet->names.count, name;
	bool *is_dropped = allocate(sheet->names.count, sizeof *is_dropped);

	sheet->written = allocate(count, sizeof *sheet->written);
	for (size_t i = 0; i < drop->count && find(sheet, drop->items[i], &name); i++)
		is_dropped[name] = true;
	for (size_t i = 0; i < count && !sheet->table->input.failure; i++) {
		name = i;
		if ((keep->count == 0 || find(sheet, keep->items[i], &name)) && !is_dropped[name])
			add_to_header(sheet, name);
	}
	free(is_dropped);
	if (sheet->header.count == 0 && drop->count > 0)
		input_fail(&sheet->table->input, "--drop leaves no column");
	return !sheet->table->input.failure;
}

static bool is_written(const struct sheet *sheet, size_t column)
{
	for (size_t i = 0; i < sheet->header.count; i++)
		if (sheet->written[i] == column)
			return true;
	return false;
}

static bool is_read(const struct sheet *sheet, size_t column)
{
	for (size_t i = 0; i < sheet->operand_count; i++)
		if (sheet->operands[i].column == column)
			return true;
	return false;
}

/* A value that a formula reads, or that loses its unit, must have one scale. */
static void choose_rescaling(struct sheet *sheet)
{
	struct table *table = sheet->table;
	size_t metric = names_find(&table->names, "metric");

	metric = is_written(sheet, metric) || is_read(sheet, metric) ? metric : TABLE_ABSENT;
	sheet->rescaling = (struct rescaling){table, metric};
	for (size_t column = 0; column < table->width; column++) {
		size_t unit = unit_column_of(&table->names, column);

		/* A formula that reads the unit takes care of it. */
		if (unit == TABLE_ABSENT || is_read(sheet, unit))
			continue;
		if (is_read(sheet, column) ||
		    (is_written(sheet, column) && !is_written(sheet, unit))) {
			rescaling_add(&sheet->rescaling, column);
			sheet->rescaling.refuses_kinds |=
				metric == TABLE_ABSENT && !is_written(sheet, unit);
		}
	}
}

bool sheet_start(struct sheet *sheet, const struct strings *keep, const struct strings *drop,
                 struct buffer *row)
{
	size_t width = sheet->table->width;

	sheet->slots = allocate(width + sheet->formula_count, sizeof *sheet->slots);
	sheet->values = allocate(width + sheet->formula_count, sizeof *sheet->values);
	for (size_t i = 0; i < width; i++) {
		sheet->slots[dictionary_add(&sheet->names, table_name(sheet->table, i))] = i;
		sheet->values[i] = (struct value){.column = i, .in_table = true};
	}
	for (size_t i = 0; i < sheet->formula_count; i++) {
		if (!bind_steps(sheet, &sheet->formulas[i]) ||
		    (sheet->formulas[i].name && !bind_result(sheet, i)))
			return false;
	}
	list_operands(sheet);
	if (!choose_header(sheet, keep, drop))
		return false;
	choose_rescaling(sheet);
	row_header(row, &sheet->header);
	return true;
}

static void read_operand(struct sheet *sheet, struct operand operand)
{
	struct value *value = &sheet->values[operand.column];

	value->cell = sheet->table->cells[operand.column];
	if (!value_read_cell(value))
		sheet->table->nan_count += !operand.only_copied;
}

static bool report_fault(struct table *table, const struct value *value)
{
	static const char *const problems[] = {
		[FAULT_IN_QUOTES] = "is in quotes, so it is text and not a number",
		[FAULT_NO_SIZE] = "is not a size, such as 64B, 32kB or 1.5GiB",
		[FAULT_NO_THOUSAND] =
			"is neither 1000 nor 1024, one of which bytes() needs for a k",
		[FAULT_NO_DURATION] =
			"is not a duration, such as 1-02:03:04, 3:04.5, 1m30s or 250ms",
		[FAULT_NO_DATE] = "is no date, or can be read in two ways; give epoch() its format",
		[FAULT_OTHER_FORMAT] = "does not fit the format that epoch() was given",
		[FAULT_NO_INSTANT] = "is not seconds since 1970 that give a year from 1 to 9999",
		[FAULT_NO_PLACES] = "is not a count of places from 0 to 38, which fixed() needs",
		[FAULT_UNLIKE] = "has no sure order against the text in quotes",
		[FAULT_TOO_LONG] = "is longer than the 16 MiB that a line may have",
	};
	const char *problem =
		value->fault == FAULT_NO_NUMBER ? parse_fault(value->cell) : problems[value->fault];
	struct number number;

	if (!value->in_table)
		return input_fail(&table->input, "%s %s", quote(value->cell).string, problem);
	if (value->fault == FAULT_NO_NUMBER) /* the table has the better words for that */
		return table_read_odd_number(table, value->column, &number);
	return input_fail(&table->input, "%s in column %s %s", quote(value->cell).string,
	                  quote(table_name(table, value->column)).string, problem);
}

/* Later formulas see a result as it is written, just as they would in a second tsvcalc. */
static bool work_out(struct sheet *sheet, size_t index)
{
	const struct value *result = formula_run(&sheet->formulas[index]);
	struct value *slot = &sheet->values[sheet->table->width + index];

	if (result->kind == VALUE_FAULT)
		return report_fault(sheet->table, result);
	if (result->cell.data) {
		*slot = *result;
		slot->rounded = false;
		slot->match = MATCH_NONE;
		sheet->rounded_count += result->rounded;
		return true;
	}
	slot->kind = VALUE_NUMBER;
	slot->in_table = false;
	slot->cell.data = NULL;
	slot->number.top = fraction_to_number(&result->number);
	sheet->rounded_count += slot->number.top.rounded | result->rounded;
	slot->number.top.rounded = false;
	return true;
}

/* A condition that is missing does not hold. */
static bool holds(struct sheet *sheet, size_t index)
{
	struct value truth = operation_truth(formula_run(&sheet->formulas[index]));

	if (truth.kind == VALUE_FAULT)
		return report_fault(sheet->table, &truth);
	return fraction_present(truth.number) && truth.number.top.digits != 0;
}

bool sheet_write_row(struct sheet *sheet, struct buffer *row)
{
	const struct table *table = sheet->table;

	if (sheet->rescaling.count > 0)
		rescaling_apply(&sheet->rescaling);
	for (size_t i = 0; i < sheet->operand_count; i++)
		read_operand(sheet, sheet->operands[i]);
	for (size_t i = 0; i < sheet->formula_count; i++)
		if (!(sheet->formulas[i].name ? work_out(sheet, i) : holds(sheet, i)))
			return !table->input.failure;
	for (size_t i = 0; i < sheet->header.count; i++) {
		size_t slot = sheet->written[i];

		if (slot < table->width)
			row_padded_cell(row, table->cells[slot]);
		else if (sheet->values[slot].cell.data)
			row_cell(row, sheet->values[slot].cell);
		else
			row_number(row, sheet->values[slot].number.top);
	}
	row_end(row);
	return true;
}

void sheet_free(struct sheet *sheet)
{
	dictionary_free(&sheet->names);
	names_free_folded(&sheet->folded);
	dictionary_free(&sheet->header);
	free(sheet->slots);
	free(sheet->values);
	rescaling_free(&sheet->rescaling);
	free(sheet->operands);
	free(sheet->written);
}

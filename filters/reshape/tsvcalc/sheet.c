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

		step->source = &step->value;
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
					formula->count == 1 ? COPIED : CALCULATED;
	}
	sheet->operands = allocate(width, sizeof *sheet->operands);
	for (size_t i = 0; i < width; i++)
		if (uses[i])
			sheet->operands[sheet->operand_count++] =
				(struct operand){i, uses[i] == COPIED};
	free(uses);
}

static bool choose_header(struct sheet *sheet, const struct strings *keep)
{
	size_t count = keep->count > 0 ? keep->count : sheet->names.count;

	sheet->written = allocate(count, sizeof *sheet->written);
	for (size_t i = 0; i < count; i++) {
		size_t name = i;

		if (keep->count > 0 && !find(sheet, keep->items[i], &name))
			return false;
		if (!dictionary_add_new(&sheet->header, dictionary_key(&sheet->names, name)))
			return input_fail(&sheet->table->input, "--keep has the column %s twice",
			                  quote(dictionary_key(&sheet->names, name)).string);
		sheet->written[i] = sheet->slots[name];
	}
	return true;
}

bool sheet_start(struct sheet *sheet, const struct strings *keep, struct buffer *row)
{
	size_t width = sheet->table->width, longest = 0;

	sheet->slots = allocate(width + sheet->formula_count, sizeof *sheet->slots);
	sheet->values = allocate(width + sheet->formula_count, sizeof *sheet->values);
	for (size_t i = 0; i < width; i++) {
		sheet->slots[dictionary_add(&sheet->names, table_name(sheet->table, i))] = i;
		sheet->values[i] = (struct value){.column = i, .in_table = true};
	}
	for (size_t i = 0; i < sheet->formula_count; i++) {
		if (!bind_steps(sheet, &sheet->formulas[i]) || !bind_result(sheet, i))
			return false;
		if (sheet->formulas[i].count > longest)
			longest = sheet->formulas[i].count;
	}
	sheet->stack = allocate(longest, sizeof(const struct value *));
	list_operands(sheet);
	if (!choose_header(sheet, keep))
		return false;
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

static const struct value *run(struct formula *formula, const struct value **stack)
{
	const struct value **top = stack;

	for (struct step *step = formula->steps; step < formula->steps + formula->count; step++) {
		top -= step->operand_count;
		if (step->operation)
			operation_apply(step->operation, top, step->operand_count, &step->workspace,
			                &step->value);
		*top++ = step->source;
	}
	return *stack;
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
		[FAULT_NO_PLACES] = "is not a count of places from 0 to 38, which fixed() needs",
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
	const struct value *result = run(&sheet->formulas[index], sheet->stack);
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

bool sheet_write_row(struct sheet *sheet, struct buffer *row)
{
	const struct table *table = sheet->table;

	for (size_t i = 0; i < sheet->operand_count; i++)
		read_operand(sheet, sheet->operands[i]);
	for (size_t i = 0; i < sheet->formula_count; i++)
		if (!work_out(sheet, i))
			return false;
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
	free(sheet->stack);
	free(sheet->operands);
	free(sheet->written);
}

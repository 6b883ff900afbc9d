/* ncu --csv: a row for each metric on the details page, and for each launch on the raw page. */
#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/gpu/ncu2tsv/reader.h"
#include "filters/gpu/numeral.h"

#define NO_COLUMN SIZE_MAX

static const char *const heads[CSV_COLUMNS] = {
	"ID",     "Process ID",  "Kernel Name",  "Stream",      "Block Size",  "Grid Size",
	"Device", "Invocations", "Section Name", "Metric Name", "Metric Unit", "Metric Value"};

static const char *const statistic_heads[STATISTICS] = {"Minimum", "Maximum", "Average"};

static void forget_metrics(struct csv_form *form)
{
	for (size_t i = 0; form->names && i < form->width; i++) {
		free(form->names[i]);
		free(form->units[i]);
	}
	free(form->names);
	free(form->units);
	form->names = form->units = NULL;
}

static size_t find_head(const struct csv_cells *cells, const char *head)
{
	for (size_t i = 0; i < cells->count; i++)
		if (text_equal_folded(text_trim(cells->items[i]), text_of(head)))
			return i;
	return NO_COLUMN;
}

/* The other columns of the raw page are words, or lists of NVTX ranges. */
static bool is_metric(struct text head)
{
	return text_find_byte(head, '_') && !text_find_byte(head, ' ') &&
	       !text_find(head, "_Range:");
}

static void find_metrics(struct csv_form *form)
{
	form->names = allocate(form->width, sizeof *form->names);
	form->units = allocate(form->width, sizeof *form->units);
	for (size_t i = 0; i < form->width; i++)
		if (is_metric(text_trim(form->cells.items[i])))
			form->names[i] = text_copy(text_trim(form->cells.items[i]));
}

/* Returns the separator, or 0 for a line that is no header. */
static char split_header(struct csv_cells *cells, struct text line)
{
	for (const char *separator = ",;\t"; *separator; separator++)
		if (text_find_byte(line, *separator) && csv_split(cells, line, *separator) &&
		    find_head(cells, heads[CSV_KERNEL]) != NO_COLUMN &&
		    find_head(cells, heads[CSV_PID]) != NO_COLUMN)
			return *separator;
	return 0;
}

static bool read_header(struct csv_form *form, struct launch *launch, struct text line)
{
	char separator = split_header(&form->cells, line);

	if (!separator)
		return false;
	launch_finish(launch);
	launch->starts_run = true;
	forget_metrics(form);
	form->separator = separator;
	form->width = form->cells.count;
	form->has_units = false;
	for (size_t i = 0; i < CSV_COLUMNS; i++)
		form->column[i] = find_head(&form->cells, heads[i]);
	if (form->column[CSV_VALUE] == NO_COLUMN)
		form->column[CSV_VALUE] =
			find_head(&form->cells, statistic_heads[launch->sink->statistic]);
	form->starts_with_number = form->column[CSV_ID] == 0 || form->column[CSV_PID] == 0;
	if (form->column[CSV_NAME] == NO_COLUMN)
		find_metrics(form);
	else if (form->column[CSV_VALUE] == NO_COLUMN || form->column[CSV_UNIT] == NO_COLUMN)
		input_fail(launch->input,
		           "the header lacks the column Metric Unit or Metric Value");
	return true;
}

static struct text cell_of(const struct csv_form *form, enum csv_column column)
{
	size_t index = form->column[column];

	return index < form->cells.count ? form->cells.items[index] : text_of("");
}

static struct number integer_in(const struct csv_form *form, enum csv_column column)
{
	struct number value;

	return numeral_read(cell_of(form, column), 0, &value) ? value : (struct number){0};
}

static void read_size(const struct csv_form *form, enum csv_column column, uint64_t size[3],
                      struct input *input)
{
	struct text cell = cell_of(form, column);

	if (text_starts(cell, "(") && !launch_take_size(&cell, size))
		input_fail(input, "%s is not a size such as (256, 1, 1)",
		           quote(cell_of(form, column)).string);
}

static void start_launch(struct csv_form *form, struct launch *launch)
{
	launch_start(launch);
	buffer_set(&launch->kernel, cell_of(form, CSV_KERNEL));
	launch->id = integer_in(form, CSV_ID);
	launch->pid = integer_in(form, CSV_PID);
	launch->device = integer_in(form, CSV_DEVICE);
	launch->stream = integer_in(form, CSV_STREAM);
	read_size(form, CSV_GRID, launch->grid, launch->input);
	read_size(form, CSV_BLOCK, launch->block, launch->input);
	if (form->column[CSV_INVOCATIONS] != NO_COLUMN)
		launch_set_invocations(launch, cell_of(form, CSV_INVOCATIONS));
	form->identity.size = 0;
	for (enum csv_column column = 0; column < CSV_SECTION; column++) {
		buffer_add(&form->identity, cell_of(form, column));
		buffer_add_byte(&form->identity, '\n');
	}
}

static bool is_same_launch(const struct csv_form *form)
{
	struct text rest = buffer_text(&form->identity);

	for (enum csv_column column = 0; column < CSV_SECTION; column++) {
		struct text cell = cell_of(form, column);

		if (rest.size <= cell.size || rest.data[cell.size] != '\n' ||
		    !text_equal((struct text){rest.data, cell.size}, cell))
			return false;
		rest = text_after(rest, cell.size + 1);
	}
	return true;
}

/* A row that names no metric holds advice. */
static void read_details(struct csv_form *form, struct launch *launch)
{
	if (cell_of(form, CSV_NAME).size == 0)
		return;
	if (!launch->is_open || !is_same_launch(form))
		start_launch(form, launch);
	launch_add(launch, cell_of(form, CSV_SECTION), cell_of(form, CSV_NAME),
	           cell_of(form, CSV_UNIT), cell_of(form, CSV_VALUE));
}

static void read_units(struct csv_form *form)
{
	for (size_t i = 0; i < form->width; i++)
		if (form->cells.items[i].size > 0) {
			free(form->units[i]);
			form->units[i] = text_copy(form->cells.items[i]);
		}
	form->has_units = true;
}

static void read_raw(struct csv_form *form, struct launch *launch)
{
	if (!form->has_units) {
		input_fail(launch->input, "the raw page lacks its row of units under the header");
		return;
	}
	start_launch(form, launch);
	for (size_t i = 0; i < form->width; i++)
		if (form->names[i])
			launch_add(launch, text_of(""), text_of(form->names[i]),
			           text_of(form->units[i] ? form->units[i] : ""),
			           form->cells.items[i]);
	launch_finish(launch);
}

static bool starts_with_digit(struct text line)
{
	text_take(&line, "\"");
	return line.size > 0 && is_digit(line.data[0]);
}

/* Tells a row, even a damaged one, from what else a job prints. The row of units has no number. */
static bool is_row(const struct csv_form *form, struct text line, bool may_be_cut)
{
	if (!form->starts_with_number)
		return text_find_byte(line, form->separator);
	bool is_quoted = text_take(&line, "\"");
	bool has_number = text_digits(&line).size > 0;

	text_take(&line, ".0");
	if (line.size == 0)
		return may_be_cut && (is_quoted || has_number);
	return line.data[0] == (is_quoted ? '"' : form->separator) && (has_number || form->names);
}

/* Advice may have line breaks inside its quotes. */
static bool split_record(struct csv_form *form, struct input *input, struct text *line)
{
	enum { MOST_LINES = 200 };

	for (size_t count = 1; !csv_split(&form->cells, *line, form->separator); count++) {
		if (count == 1)
			buffer_set(&form->record, *line);
		if (count == MOST_LINES || !input_line(input, line))
			return false;
		if (line->size > 1 && line->data[0] == '"' && is_digit(line->data[1]))
			return input_fail(input, "the row before this one stops inside a quote");
		buffer_add_byte(&form->record, '\n');
		buffer_add(&form->record, *line);
		*line = buffer_text(&form->record);
	}
	return true;
}

/* A spreadsheet may save a file with no quotes and no last newline. Details have two decimals. */
static bool ends_whole(const struct csv_form *form, struct text line)
{
	struct text fraction = form->cells.items[form->cells.count - 1];

	text_cut(&fraction, '.');
	return text_ends(line, "\"") || (!form->names && fraction.size == 2);
}

bool csv_form_read(struct csv_form *form, struct launch *launch, struct text line)
{
	struct input *input = launch->input;

	if (!starts_with_digit(line) && read_header(form, launch, line))
		return true;
	if (!form->separator)
		return false;
	if (!is_row(form, line, input->unterminated)) {
		if (text_starts(line, "\"") && csv_split(&form->cells, line, form->separator))
			form->inset_width = form->cells.count;
		return false;
	}
	bool is_closed = split_record(form, input, &line);
	size_t least = form->names ? form->width : form->column[CSV_VALUE] + 1;
	if (is_closed && form->cells.count == form->inset_width && form->inset_width < least)
		return true;
	form->inset_width = 0;
	bool fits = is_closed && form->cells.count >= least && form->cells.count <= form->width + 1;

	if (input->unterminated && !fits)
		input_fail_cut(input, "the input ends in the middle of a row");
	else if (input->unterminated && form->cells.count == least && !ends_whole(form, line))
		input_fail_cut(input, "the last line has no newline, so its value may be cut; if "
		                      "it is whole, add one");
	else if (!is_closed)
		input_fail(input, "a quote is never closed");
	else if (!fits)
		input_fail(input, "this row has %zu cells, and its header %zu", form->cells.count,
		           form->width);
	else if (form->names && cell_of(form, CSV_PID).size == 0)
		read_units(form);
	else if (form->names)
		read_raw(form, launch);
	else
		read_details(form, launch);
	return true;
}

void csv_form_free(struct csv_form *form)
{
	forget_metrics(form);
	csv_cells_free(&form->cells);
	buffer_free(&form->record);
	buffer_free(&form->identity);
}

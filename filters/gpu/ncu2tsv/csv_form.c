/* ncu --csv: a row for each metric on the details page, and for each launch on the raw page. */
#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/gpu/ncu2tsv/reader.h"

#define NO_COLUMN SIZE_MAX

static const char *const heads[CSV_COLUMNS] = {
	"ID",     "Process ID",  "Kernel Name",  "Stream",      "Block Size",  "Grid Size",
	"Device", "Invocations", "Section Name", "Metric Name", "Metric Unit", "Metric Value"};

static const char *const statistic_heads[STATISTICS] = {"Minimum", "Maximum", "Average"};

/* Columns of the raw page that are neither metrics nor of use. */
static const char *const other_heads[] = {"Kernel Time", "Context", "CC"};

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
		if (text_equal_folded(cells->items[i], text_of(head)))
			return i;
	return NO_COLUMN;
}

static void find_metrics(struct csv_form *form)
{
	form->first_metric = 0;
	for (size_t i = 0; i < CSV_SECTION + COUNT_OF(other_heads); i++) {
		size_t column = i < CSV_SECTION
		                        ? form->column[i]
		                        : find_head(&form->cells, other_heads[i - CSV_SECTION]);

		if (column != NO_COLUMN && column >= form->first_metric)
			form->first_metric = column + 1;
	}
	form->names = allocate(form->width, sizeof *form->names);
	form->units = allocate(form->width, sizeof *form->units);
	for (size_t i = form->first_metric; i < form->width; i++)
		form->names[i] = text_copy(form->cells.items[i]);
}

/* The byte after the first head, which is ID or Process ID; 0 for any other line. */
static char separator_of(struct text line)
{
	text_take(&line, "\"");
	size_t size = line.size > 0 && (line.data[0] == 'P' || line.data[0] == 'p')
	                      ? strlen("Process ID")
	                      : strlen("ID");
	struct text head = {line.data, size};

	if (line.size <= size || !(text_equal_folded(head, text_of("ID")) ||
	                           text_equal_folded(head, text_of("Process ID"))))
		return 0;
	line = text_after(line, size);
	text_take(&line, "\"");
	return line.size > 0 && text_find_byte(text_of(",;\t"), line.data[0]) ? line.data[0] : 0;
}

static bool read_header(struct csv_form *form, struct launch *launch, struct text line)
{
	char separator = separator_of(line);

	if (!separator || !csv_split(&form->cells, line, separator) ||
	    find_head(&form->cells, heads[CSV_KERNEL]) == NO_COLUMN ||
	    find_head(&form->cells, heads[CSV_PID]) == NO_COLUMN)
		return false;
	launch_finish(launch);
	launch->starts_run = true;
	forget_metrics(form);
	form->separator = separator;
	form->width = form->cells.count;
	for (size_t i = 0; i < CSV_COLUMNS; i++)
		form->column[i] = find_head(&form->cells, heads[i]);
	if (form->column[CSV_VALUE] == NO_COLUMN)
		form->column[CSV_VALUE] =
			find_head(&form->cells, statistic_heads[launch->sink->statistic]);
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
	int64_t value;

	return text_to_integer(cell_of(form, column), &value) ? number_integer(value)
	                                                      : (struct number){0};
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
	if (!launch->is_open || !is_same_launch(form))
		start_launch(form, launch);
	if (cell_of(form, CSV_NAME).size > 0)
		launch_add(launch, cell_of(form, CSV_SECTION), cell_of(form, CSV_NAME),
		           cell_of(form, CSV_UNIT), cell_of(form, CSV_VALUE));
}

static void read_raw(struct csv_form *form, struct launch *launch)
{
	const struct text *cells = form->cells.items;
	bool is_units = cell_of(form, CSV_PID).size == 0;

	if (!is_units && !form->units[form->width - 1]) {
		input_fail(launch->input, "the raw page lacks its row of units under the header");
		return;
	}
	if (!is_units)
		start_launch(form, launch);
	for (size_t i = form->first_metric; i < form->width; i++)
		if (!is_units)
			launch_add(launch, text_of(""), text_of(form->names[i]),
			           text_of(form->units[i]), cells[i]);
		else if (!form->units[i])
			form->units[i] = text_copy(cells[i]);
	launch_finish(launch);
}

/* A row starts with a number, or with nothing where it holds the units. */
static bool is_row(const struct csv_form *form, struct text line, bool may_be_cut)
{
	bool is_quoted = text_take(&line, "\"");
	struct text number = text_digits(&line);

	if (line.size == 0)
		return may_be_cut && (is_quoted || number.size > 0);
	if (number.size == 0 && (!form->names || form->units[form->width - 1]))
		return false;
	return is_quoted ? line.data[0] == '"' : line.data[0] == form->separator;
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
		if (is_row(form, *line, false) && text_starts(*line, "\""))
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

	if (!form->separator || !is_row(form, line, input->unterminated))
		return read_header(form, launch, line);
	bool is_closed = split_record(form, input, &line);
	size_t least = form->names ? form->width : form->column[CSV_VALUE] + 1;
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

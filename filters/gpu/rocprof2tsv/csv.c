/* One CSV file: launches, counters, copies, host calls, or statistics of any of them. */
#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/parse.h"
#include "common/table/csv_cells.h"
#include "filters/gpu/rocprof2tsv/columns.h"
#include "filters/gpu/rocprof2tsv/reader.h"

enum { V3_DECIMALS = 6 };

struct sheet {
	struct input *input;
	const struct file_name *file;
	const struct rocprof_sink *sink;

	char separator;
	struct csv_cells cells;
	struct columns columns;
	void (*read_row)(struct sheet *sheet); /* NULL before the header */
	size_t last_cell_size;                 /* of the row before */
	uint64_t calls;                        /* in the statistics so far */

	struct dictionary launches; /* those that were given, where each has several rows */
	struct number *values;      /* for each counter */
};

struct text rocprof_kernel_name(struct text name)
{
	static const char *const suffixes[] = {" [clone .kd]", " (.kd)", ".kd"};

	for (size_t i = 0; i < COUNT_OF(suffixes); i++)
		if (text_take_end(&name, suffixes[i]))
			break;
	return name;
}

void rocprof_count_blocks(struct gpu_work *work)
{
	for (size_t i = 0; i < 3; i++) {
		uint64_t threads = work->grid[i], each = work->block[i];

		work->grid[i] = each > 0 ? threads / each + (threads % each > 0) : 0;
	}
}

static struct text cell_of(const struct sheet *sheet, enum column column)
{
	size_t index = sheet->columns.at[column];

	return index == NO_COLUMN ? text_of("") : text_trim(sheet->cells.items[index]);
}

static struct number integer_in(struct sheet *sheet, enum column column)
{
	struct text cell = cell_of(sheet, column), digits = cell;
	uint64_t value;

	if (column == COLUMN_DEVICE || column == COLUMN_DESTINATION)
		while (digits.size > 0 && !is_digit(digits.data[0])) /* Agent 2, or GPU 0 */
			digits = text_after(digits, 1);
	text_take_end(&digits, ".0");
	if (text_to_unsigned(digits, &value))
		return number_integer(value);
	if (cell.size > 0)
		input_fail(sheet->input, "%s is not a whole number", quote(cell).string);
	return (struct number){0};
}

static struct number pid_of(struct sheet *sheet)
{
	return columns_have(&sheet->columns, COLUMN_PID) ? integer_in(sheet, COLUMN_PID)
	                                                 : sheet->file->pid;
}

static struct number value_of(struct sheet *sheet, struct text cell)
{
	struct number value = {0};

	if (!parse_number(cell, '.', &value) &&
	    !(sheet->separator != ',' && parse_number(cell, ',', &value)))
		input_fail(sheet->input, "%s %s", quote(cell).string, parse_fault(cell));
	return value;
}

static void refuse_rounded(struct sheet *sheet, enum column column)
{
	input_fail(sheet->input,
	           "the time %s was rounded, as by a spreadsheet, so durations cannot be found",
	           quote(cell_of(sheet, column)).string);
}

/*
 * A time has a fraction where rocprof-compute has averaged its passes. One with an exponent and
 * few digits has been through a spreadsheet.
 */
static struct number time_in(struct sheet *sheet, enum column column)
{
	enum { DIGITS_OF_A_DOUBLE = 15 };
	struct text cell = cell_of(sheet, column);
	struct number time = {0};

	if (!parse_plain(cell, &time))
		time = value_of(sheet, cell);
	if (time.kind != NUMBER_FINITE)
		input_fail(sheet->input, "%s is not a time in nanoseconds", quote(cell).string);
	else if (time.exponent > 0 && digit_count(magnitude_of(time.digits)) < DIGITS_OF_A_DOUBLE)
		refuse_rounded(sheet, column);
	time.exponent -= 9;
	return time;
}

/* Times of 0 stand for none. */
static void read_times(struct sheet *sheet, struct gpu_work *work)
{
	if (!columns_have(&sheet->columns, COLUMN_START) ||
	    !columns_have(&sheet->columns, COLUMN_END))
		return;
	struct number start = time_in(sheet, COLUMN_START), end = time_in(sheet, COLUMN_END);
	if (start.digits == 0 && end.digits == 0)
		return;
	work->start = start;
	work->seconds = number_subtract(end, start);
	if (number_sign(work->seconds) < 0)
		input_fail(sheet->input, "this ends at %s, before its start at %s",
		           quote(cell_of(sheet, COLUMN_END)).string,
		           quote(cell_of(sheet, COLUMN_START)).string);
	else if (work->kind == GPU_KERNEL && work->seconds.digits == 0 &&
	         start.digits % 1000000 == 0)
		refuse_rounded(sheet, COLUMN_START);
}

static void add_event(struct sheet *sheet, struct gpu_work *work, enum grade grade)
{
	bool has_stream = columns_have(&sheet->columns, COLUMN_STREAM);

	if (!sheet->sink->wants[work->kind])
		return;
	work->calls = 1;
	work->pid = pid_of(sheet);
	work->stream = integer_in(sheet, has_stream ? COLUMN_STREAM : COLUMN_QUEUE);
	read_times(sheet, work);
	if (!sheet->input->failure)
		sheet->sink->add_work(sheet->sink->context, work, cell_of(sheet, COLUMN_DOMAIN),
		                      columns_have(&sheet->columns, COLUMN_END) ? grade
		                                                                : GRADE_UNTIMED);
}

/* Version 1 lists the waits between kernels among them. */
static bool is_barrier(struct text name)
{
	return text_starts(name, "<barrier packet>");
}

/* A size of one number counts as its X. */
static void read_size(struct sheet *sheet, enum column first, uint64_t size[3])
{
	for (enum column i = 0; i < 3; i++)
		size[i] = i == 0 || columns_have(&sheet->columns, first + i)
		                  ? (uint64_t)integer_in(sheet, first + i).digits
		                  : 1;
}

static void add_launch(struct sheet *sheet, enum grade grade)
{
	struct gpu_work work = {GPU_KERNEL, rocprof_kernel_name(cell_of(sheet, COLUMN_KERNEL)),
	                        .device = integer_in(sheet, COLUMN_DEVICE)};

	read_size(sheet, COLUMN_GRID, work.grid);
	read_size(sheet, COLUMN_BLOCK, work.block);
	rocprof_count_blocks(&work);
	if (work.name.size == 0)
		input_fail(sheet->input, "this row names no kernel");
	else if (!is_barrier(work.name))
		add_event(sheet, &work, grade);
}

static struct counter launch_of(struct sheet *sheet)
{
	return (struct counter){pid_of(sheet), integer_in(sheet, COLUMN_DEVICE),
	                        integer_in(sheet, COLUMN_LAUNCH),
	                        rocprof_kernel_name(cell_of(sheet, COLUMN_KERNEL))};
}

static void add_counter_columns(struct sheet *sheet)
{
	const struct columns *columns = &sheet->columns;
	struct counter counter = launch_of(sheet);

	for (size_t i = 0; i < columns->counters.count; i++)
		sheet->values[i] = number_integer(0);
	for (size_t i = 0, index; i < columns->width; i++)
		if ((index = columns->counter_at[i]) != DICTIONARY_ABSENT)
			sheet->values[index] = number_add(sheet->values[index],
			                                  value_of(sheet, sheet->cells.items[i]));
	for (size_t i = 0; i < columns->counters.count && !sheet->input->failure; i++) {
		counter.name = dictionary_key(&columns->counters, i);
		counter.value = sheet->values[i];
		sheet->sink->add_counter(sheet->sink->context, &counter);
	}
}

static void read_launch(struct sheet *sheet)
{
	if (!sheet->sink->wants_counters)
		add_launch(sheet, sheet->file->is_one_pass ? GRADE_COUNTED : GRADE_TRACE);
	else if (!is_barrier(cell_of(sheet, COLUMN_KERNEL)))
		add_counter_columns(sheet);
}

/* Each counter of a launch has a row, with the launch's times again. */
static void read_counter(struct sheet *sheet)
{
	struct counter counter = launch_of(sheet);
	int64_t ids[] = {(int64_t)counter.pid.digits, (int64_t)counter.device.digits,
	                 (int64_t)counter.launch.digits};

	if (sheet->sink->wants_counters) {
		counter.name = cell_of(sheet, COLUMN_COUNTER);
		counter.value = value_of(sheet, cell_of(sheet, COLUMN_VALUE));
		if (!sheet->input->failure)
			sheet->sink->add_counter(sheet->sink->context, &counter);
	} else if (dictionary_add_new(&sheet->launches, TEXT_OF_OBJECT(ids))) {
		add_launch(sheet, GRADE_COUNTED);
	}
}

/* Version 2 lists kernels, copies and waits in one file of operations. */
static void read_operation(struct sheet *sheet)
{
	struct text operation = cell_of(sheet, COLUMN_DIRECTION),
		    kernel = cell_of(sheet, COLUMN_KERNEL);
	struct gpu_work work = {GPU_COPY, operation};

	if (kernel.size > 0)
		work = (struct gpu_work){GPU_KERNEL, rocprof_kernel_name(kernel)};
	else if (text_starts(operation, "Fill"))
		work.kind = GPU_SET;
	else if (!text_find(operation, "Copy") && !text_find(operation, "COPY") &&
	         !text_find(operation, "_TO_"))
		return;
	work.device = integer_in(sheet, text_ends(operation, "HOST_TO_DEVICE") ? COLUMN_DESTINATION
	                                                                       : COLUMN_DEVICE);
	add_event(sheet, &work, GRADE_TRACE);
}

static void read_call(struct sheet *sheet)
{
	bool is_range = text_starts(cell_of(sheet, COLUMN_DOMAIN), "MARKER");

	add_event(
		sheet,
		&(struct gpu_work){is_range ? GPU_RANGE : GPU_API, cell_of(sheet, COLUMN_FUNCTION)},
		GRADE_TRACE);
}

static void read_statistic(struct sheet *sheet)
{
	const struct file_name *file = sheet->file;
	struct gpu_work work = {file->kind, cell_of(sheet, COLUMN_NAME), file->pid};

	if (!sheet->sink->wants[work.kind] || is_barrier(work.name))
		return;
	if (work.kind == GPU_KERNEL)
		work.name = rocprof_kernel_name(work.name);
	work.calls = (uint64_t)integer_in(sheet, COLUMN_CALLS).digits;
	if (work.calls == sheet->calls && text_equal_folded(work.name, text_of("Total")))
		return; /* a row that a spreadsheet has added */
	sheet->calls += work.calls;
	work.seconds = integer_in(sheet, COLUMN_TOTAL);
	work.seconds.exponent = -9;
	if (!sheet->input->failure)
		sheet->sink->add_work(sheet->sink->context, &work, file->topic, GRADE_STATISTICS);
}

/* The first form whose columns are all there is the file's. */
static const struct form {
	enum column columns[3];
	void (*read_row)(struct sheet *sheet);
} forms[] = {
	{{COLUMN_COUNTER, COLUMN_VALUE, COLUMN_LAUNCH}, read_counter},
	{{COLUMN_DIRECTION, COLUMN_START, COLUMN_END}, read_operation},
	{{COLUMN_KERNEL, COLUMN_DEVICE, COLUMN_GRID}, read_launch},
	{{COLUMN_KERNEL, COLUMN_START, COLUMN_END}, read_launch},
	{{COLUMN_FUNCTION, COLUMN_START, COLUMN_END}, read_call},
	{{COLUMN_NAME, COLUMN_CALLS, COLUMN_TOTAL}, read_statistic},
};

static void read_header(struct sheet *sheet, struct text line)
{
	struct columns *columns = &sheet->columns;

	for (const char *separator = ",;\t"; *separator && !sheet->read_row; separator++) {
		if (!text_find_byte(line, *separator) ||
		    !csv_split(&sheet->cells, line, *separator))
			continue;
		sheet->separator = *separator;
		for (size_t i = 0; i < sheet->cells.count; i++)
			sheet->cells.items[i] = text_trim(sheet->cells.items[i]);
		columns_read(columns, sheet->cells.items, sheet->cells.count,
		             sheet->sink->wants_instances, sheet->file->level);
		for (const struct form *form = forms;
		     form < forms + COUNT_OF(forms) && !sheet->read_row; form++)
			if (columns_have(columns, form->columns[0]) &&
			    columns_have(columns, form->columns[1]) &&
			    columns_have(columns, form->columns[2]))
				sheet->read_row = form->read_row;
	}
	if (sheet->read_row && sheet->input->unterminated)
		input_fail_cut(sheet->input, "the input ends in its header");
	if (sheet->read_row == read_statistic && sheet->file->kind == GPU_KINDS &&
	    !sheet->sink->wants_counters)
		input_fail(sheet->input,
		           "statistics of kernels, copies and host calls look alike, and this "
		           "file's name does not tell which these are; say so with --kind kernel, "
		           "copy, api or range");
}

static bool is_empty_row(const struct csv_cells *cells)
{
	for (size_t i = 0; i < cells->count; i++)
		if (cells->items[i].size > 0)
			return false;
	return true;
}

/*
 * Editors drop a file's last newline, and a cut does too. The last cell tells which it was, if it
 * is quoted, or is a number whose length is known.
 */
static bool ends_whole(const struct sheet *sheet, struct text line)
{
	size_t last = sheet->columns.width - 1;
	struct text cell = sheet->cells.items[last], fraction = cell;

	text_cut(&fraction, '.');
	if (text_ends(line, "\"") || text_ends(cell, "e+00") || fraction.size == V3_DECIMALS)
		return true;
	if (last == sheet->columns.at[COLUMN_END])
		return cell.size >= cell_of(sheet, COLUMN_START).size;
	bool is_value = last == sheet->columns.at[COLUMN_VALUE] ||
	                sheet->columns.counter_at[last] != DICTIONARY_ABSENT;
	return !(is_value && sheet->sink->wants_counters) && sheet->last_cell_size > 0 &&
	       cell.size >= sheet->last_cell_size;
}

static void read_line(struct sheet *sheet, struct text line)
{
	struct input *input = sheet->input;
	bool is_closed = csv_split(&sheet->cells, line, sheet->separator);
	size_t width = sheet->columns.width;

	if (is_closed && is_empty_row(&sheet->cells))
		return;
	if (input->unterminated &&
	    !(is_closed && sheet->cells.count == width && ends_whole(sheet, line)))
		input_fail_cut(
			input,
			"the last line has no newline, so it may be cut; if it is whole, add one");
	else if (!is_closed)
		input_fail(input, "a quote is not closed");
	else if (sheet->cells.count != width)
		input_fail(input, "this row has %zu cells, and the header %zu", sheet->cells.count,
		           width);
	else if (sheet->read_row != read_statistic || !sheet->sink->wants_counters)
		sheet->read_row(sheet);
	sheet->last_cell_size = sheet->cells.items[sheet->cells.count - 1].size;
}

void rocprof_read_csv(struct input *input, const struct file_name *file,
                      const struct rocprof_sink *sink)
{
	enum { MOST_LINES_ABOVE = 20 };
	struct sheet sheet = {input, file, sink};
	struct text line;

	while (!sheet.read_row && input->line <= MOST_LINES_ABOVE && input_line(input, &line))
		read_header(&sheet, line);
	if (!sheet.read_row) {
		input->line = 0;
		input_fail(input,
		           "not a file of rocprof: it has no header of launches, counters, copies, "
		           "calls or statistics");
	}
	sheet.values = allocate(sheet.columns.counters.count + 1, sizeof *sheet.values);
	while (sheet.read_row && input_line(input, &line))
		read_line(&sheet, line);
	free(sheet.values);
	csv_cells_free(&sheet.cells);
	columns_free(&sheet.columns);
	dictionary_free(&sheet.launches);
}

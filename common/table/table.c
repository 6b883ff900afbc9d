/* Opening and closing a table's files, and finding its columns. */
#include "common/table/table.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/base/threads.h"
#include "common/table/csv_reader.h"
#include "common/table/names.h"
#include "common/table/where.h"

void table_add_options(struct command *command, struct table_options *options)
{
	options->skip = -1;
	options_add(command, (struct option_spec[]){
				     {'w', "where", "COND",
	                              "only rows where COL=TEXT, !=, ~REGEX, !~, <, <=, > or >=",
	                              .list = &options->where},
				     {0, "csv", "SEP", "the input is CSV, cut at SEP or commas",
	                              .string = &options->csv, .implied = ","},
				     {0, "skip", "N", "the header follows the first N lines",
	                              .integer = &options->skip, .most = INT_MAX},
				     {0, "names", "COL,...",
	                              "the input has no header, and these are its columns",
	                              .list = &options->names},
				     {0, "decimal-comma", NULL, "read 1,5 as 1.5",
	                              .flag = &options->decimal_comma},
				     {0, "strict", NULL,
	                              "the first line is the header, and every later line is a row",
	                              .flag = &options->strict},
				     {0}});
	options_add_jobs(command);
}

void table_want(struct table_options *options, const char *name)
{
	strings_add(&options->wanted, name);
}

void table_want_all(struct table_options *options, const struct strings *names)
{
	for (size_t i = 0; i < names->count; i++)
		table_want(options, names->items[i]);
}

/* Only whole lines: the filter may be in the middle of one. */
static void flush_lines(struct output *output)
{
	const char *last = output && output->buffer.size > 0
	                           ? memrchr(output->buffer.data, '\n', output->buffer.size)
	                           : NULL;

	if (!last)
		return;
	struct text lines = text_between(output->buffer.data, last + 1);
	output_write(output, lines);
	buffer_drop(&output->buffer, lines.size);
}

static void observe(void *output, enum input_event event)
{
	if (event == INPUT_PAUSING)
		flush_lines(output);
}

static _Noreturn void stop(const struct table *table)
{
	flush_lines(table->options->output);
	die("%s", table->input.failure);
}

void table_die(struct table *table, const char *format, ...)
{
	char message[2048];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(message, sizeof message, format, arguments);
	va_end(arguments);
	input_fail(&table->input, "%s", message);
	stop(table);
}

/* Our column for one of a later file: by its exact name, else by one that differs only in case. */
static size_t position_of(struct table *table, struct text name)
{
	size_t position = names_look_up(&table->names, &table->folded, name);

	if (position == TABLE_ABSENT || text_equal(table_name(table, position), name))
		return position;
	bool is_taken =
		dictionary_find(&table->file_names, table_name(table, position)) != TABLE_ABSENT;
	return is_taken ? TABLE_ABSENT : position;
}

static bool match_columns(struct table *table)
{
	bool needs_all = !table->options->only_chosen_columns;

	table->positions = allocate(table->file_width, sizeof *table->positions);
	table->split = allocate(table->file_width, sizeof *table->split);
	table->is_plain = !table->options->decimal_comma && table->file_width == table->width &&
	                  table->file_names.count == table->width;
	memset(table->cells, 0, table->width * sizeof *table->cells);
	for (size_t i = 0; i < table->file_names.count; i++) {
		struct text name = dictionary_key(&table->file_names, i);
		size_t position = position_of(table, name);

		if (position != TABLE_ABSENT && table->cells[position].data)
			position = TABLE_ABSENT;
		if (position == TABLE_ABSENT && needs_all)
			return input_fail(&table->input, "the first file has no column %s",
			                  quote(name).string);
		if (position != TABLE_ABSENT)
			table->cells[position] = name;
		table->positions[i] = position;
		table->is_plain &= position == i;
	}
	for (size_t i = 0; i < table->width; i++) {
		if (!table->cells[i].data && (needs_all || table->chosen[i]))
			return input_fail(&table->input, "no column %s; the header has: %s",
			                  quote(table_name(table, i)).string,
			                  names_list(&table->file_names).string);
		table->cells[i] = (struct text){table->names.keys.data, 0};
	}
	return true;
}

static void adopt_names(struct table *table, const struct dictionary *names)
{
	table->width = names->count;
	for (size_t i = 0; i < names->count; i++)
		dictionary_add(&table->names, dictionary_key(names, i));
	table->cells = allocate(table->width, sizeof *table->cells);
	table->chosen = allocate(table->width, sizeof *table->chosen);
}

static bool begin_file(struct table *table)
{
	const struct table_options *options = table->options;
	struct strings wanted = {0};

	table->input.observer = observe;
	table->input.context = options->output;
	for (size_t i = 0; i < options->wanted.count; i++)
		strings_add(&wanted, options->wanted.items[i]);
	for (size_t i = 0; i < options->where.count; i++)
		strings_add(&wanted, table->conditions[i].name);
	bool has_header = table_read_header(table, wanted);
	free(wanted.items);
	if (!has_header)
		return false;
	if (table->width == 0)
		adopt_names(table, &table->file_names);
	table->headers++;
	table->suspects = header_suspects(&table->file_names);
	return match_columns(table);
}

static void end_file(struct table *table)
{
	input_close(&table->input);
	dictionary_free(&table->file_names);
	csv_reader_free(table->csv);
	free(table->positions);
	free(table->split);
	table->csv = NULL;
	table->positions = NULL;
	table->split = NULL;
	table->next_mark = table->mark_count = 0;
}

size_t table_find(struct table *table, const char *name)
{
	size_t column = names_look_up(&table->names, &table->folded, text_of(name));

	if (column != TABLE_ABSENT)
		table->chosen[column] = true;
	return column;
}

size_t table_adopt_column(struct table *table, size_t file_column)
{
	if (table->positions[file_column] != TABLE_ABSENT ||
	    !dictionary_add_new(&table->names, dictionary_key(&table->file_names, file_column)))
		return table->positions[file_column];
	table->cells = reallocate(table->cells, ++table->width, sizeof *table->cells);
	table->chosen = reallocate(table->chosen, table->width, sizeof *table->chosen);
	table->chosen[table->width - 1] = false;
	names_free_folded(&table->folded);
	table->folded = (struct folded_names){0};
	free(table->positions);
	free(table->split);
	match_columns(table);
	return table->positions[file_column];
}

bool table_require(struct table *table, const char *name, size_t *column)
{
	*column = table_find(table, name);
	return *column != TABLE_ABSENT ||
	       input_fail(&table->input, "no column %s; the header has: %s",
	                  quote(text_of(name)).string, names_list(&table->names).string);
}

size_t table_column(struct table *table, const char *name)
{
	size_t column;

	if (!table_require(table, name, &column))
		stop(table);
	return column;
}

size_t *table_columns(struct table *table, const struct strings *names)
{
	size_t *columns = allocate(names->count, sizeof *columns);

	for (size_t i = 0; i < names->count; i++)
		columns[i] = table_column(table, names->items[i]);
	return columns;
}

static void prepare(struct table *table, const struct table_options *options)
{
	*table = (struct table){.options = options};
	table->conditions = allocate(options->where.count, sizeof *table->conditions);
	for (size_t i = 0; i < options->where.count; i++)
		table->conditions[i] = condition_parse(options->where.items[i]);
}

static bool bind_conditions(struct table *table)
{
	for (size_t i = 0; i < table->options->where.count; i++)
		if (!table_require(table, table->conditions[i].name, &table->conditions[i].column))
			return false;
	return true;
}

bool table_start(struct table *table, const struct table_options *options, struct input input)
{
	prepare(table, options);
	table->input = input;
	return begin_file(table) && bind_conditions(table);
}

void table_open(struct table *table, const struct table_options *options, struct strings files)
{
	struct input input;

	input_open(&input, files.count > 0 ? files.items[0] : "-");
	if (!table_start(table, options, input))
		stop(table);
	table->files = files;
	table->next_file = 1;
	visits_is_new(&table->visits, &table->input);
}

void table_open_twin(struct table *twin, const struct table *table)
{
	prepare(twin, table->options);
	input_open_twin(&twin->input, &table->input);
	adopt_names(twin, &table->names);
	for (size_t i = 0; i < table->file_names.count; i++)
		dictionary_add(&twin->file_names, dictionary_key(&table->file_names, i));
	twin->file_width = table->file_width;
	twin->suspects = table->suspects;
	if (table->csv)
		twin->csv = csv_reader_new(csv_reader_separator(table->csv), false);
	match_columns(twin);
	bind_conditions(twin);
}

bool table_next_file(struct table *table)
{
	if (table->input.failure)
		stop(table);
	while (table->next_file < table->files.count) {
		struct input input;

		input_open(&input, table->files.items[table->next_file++]);
		if (!visits_is_new(&table->visits, &input)) {
			input_close(&input);
			continue;
		}
		end_file(table);
		table->input = input;
		if (!begin_file(table))
			stop(table);
		return true;
	}
	return false;
}

bool table_next(struct table *table)
{
	while (!table_read_row(table))
		if (!table_next_file(table))
			return false;
	return true;
}

struct number table_number(struct table *table, size_t column)
{
	struct number number;

	if (!table_read_number(table, column, &number))
		stop(table);
	return number;
}

void table_free(struct table *table)
{
	end_file(table);
	for (size_t i = 0; i < table->options->where.count; i++)
		condition_free(&table->conditions[i]);
	dictionary_free(&table->names);
	names_free_folded(&table->folded);
	visits_free(&table->visits);
	buffer_free(&table->rewritten);
	free(table->conditions);
	free(table->cells);
	free(table->chosen);
	free(table->marks);
}

void table_warn_of_nans(uint64_t count)
{
	if (count > 0)
		warn("left out %llu nan value%s", (unsigned long long)count, count == 1 ? "" : "s");
}

void table_close(struct table *table)
{
	if (table->input.failure)
		stop(table);
	table_warn_of_nans(table->nan_count);
	table_free(table);
}

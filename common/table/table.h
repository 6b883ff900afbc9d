/*
 * The table reader that every filter shares; share/doc/tables.md has its rules.
 *
 *	static struct table_options reading;
 *	table_add_options(&command, &reading);
 *	struct strings files = options_parse(&command, argc, argv);
 *
 *	table_want(&reading, "value");
 *	table_open(&table, &reading, files);
 *	size_t value = table_column(&table, "value");
 *	while (table_next(&table))
 *		total = number_add(total, table_number(&table, value));
 *	table_close(&table);
 *
 * Those calls end the program on bad input. The ones under "Without exiting" leave the failure in
 * `table.input` instead, for threads and tests.
 */
#ifndef COMMON_TABLE_TABLE_H
#define COMMON_TABLE_TABLE_H

#include "common/base/dictionary.h"
#include "common/base/options.h"
#include "common/io/input.h"
#include "common/number/parse.h"
#include "common/table/header.h"
#include "common/table/names.h"
#include "common/table/visits.h"
#include "common/table/writer.h"

#define TABLE_ABSENT DICTIONARY_ABSENT

struct table_options {
	/* From the command line. */
	struct strings where;
	struct strings names; /* lists; with any, the files have no header */
	const char *csv;
	long skip; /* -1 when not given */
	bool decimal_comma, strict;

	/* From the filter. */
	struct strings wanted;
	bool only_chosen_columns; /* later files need only the columns that were looked up */
	struct output *output;    /* flushed before a wait or an error, so that a stream flows */
};

/* Sets the defaults, and adds --where, --csv, --skip, --names, --decimal-comma, --strict and -j. */
void table_add_options(struct command *command, struct table_options *options);

/* Names columns that the header must hold. That settles which line it is, and how it is cut. */
void table_want(struct table_options *options, const char *name);
void table_want_all(struct table_options *options, const struct strings *names);

struct table {
	struct dictionary names; /* the first file's header, as cells */
	size_t width;
	struct text *cells; /* the current row: padded, escaped (see row.h) and not trimmed */
	struct input input; /* the current file */
	uint64_t nan_count;
	size_t headers; /* how many have been met: each file's, and each that was repeated */

	const struct table_options *options;
	struct strings files;
	size_t next_file;
	struct visits visits;
	bool *chosen; /* for each column, whether it was looked up */
	struct condition *conditions;
	struct folded_names folded;

	/* The current file. */
	struct dictionary file_names;
	size_t file_width;  /* with any nameless columns at the right */
	size_t *positions;  /* for each of its columns, ours or TABLE_ABSENT */
	struct text *split; /* a row in its order */
	struct csv_reader *csv;
	struct buffer rewritten;
	bool is_plain; /* rows need nothing but cutting at tabs */
	struct suspects suspects;

	/* The current block: `marks` are the offsets of its tabs and newlines. */
	const char *block;
	uint32_t *marks;
	size_t next_mark, mark_count, mark_capacity;
	bool is_ordinary; /* each of its lines is surely a row, and of the right width */
};

/* Opens the first of `files`, or standard input if there are none, and reads its header. */
void table_open(struct table *table, const struct table_options *options, struct strings files);

/* Moves to the next row that meets --where, in this file or a later one. */
bool table_next(struct table *table);

/* Warns of any nan that was left out. */
void table_close(struct table *table);
void table_warn_of_nans(uint64_t count);

/* A column by name. When there is none, the first is TABLE_ABSENT and the second an error. */
size_t table_find(struct table *table, const char *name);
size_t table_column(struct table *table, const char *name);

/*
 * With `only_chosen_columns`: our column for one of the current file's, which is added if the first
 * file lacked it. Call it before that file's first row. Files without it give empty cells.
 */
size_t table_adopt_column(struct table *table, size_t file_column);

/* table_column() for each name, in an array that the caller frees. */
size_t *table_columns(struct table *table, const struct strings *names);

static inline struct text table_name(const struct table *table, size_t column)
{
	return dictionary_key(&table->names, column);
}

/* A cell to group or match by: spaces around it make no difference. */
static inline struct text table_key(const struct table *table, size_t column)
{
	return text_trim(table->cells[column]);
}

/* Replaces `key` with those cells, each followed by a tab: ready for a dictionary, or a row. */
void table_join_keys(const struct table *table, const size_t *columns, size_t count,
                     struct buffer *key);

/* Text is an error. A nan is counted, and comes back as missing. */
struct number table_number(struct table *table, size_t column);

/* Ends the program with "file:line: message" for the current row. */
__attribute__((format(printf, 2, 3))) _Noreturn void table_die(struct table *table,
                                                               const char *format, ...);

/* Without exiting. */

/* Reads the header of an input that is open already, and that the table now owns. */
bool table_start(struct table *table, const struct table_options *options, struct input input);

/* A step of that: takes titles and header, and sets `csv`, `file_names` and `file_width`. */
bool table_read_header(struct table *table, struct strings wanted);

/* table_column() for such a table. */
bool table_require(struct table *table, const char *name, size_t *column);

/* The next row of the current file. */
bool table_read_row(struct table *table);

/*
 * Rows that lie ready in the buffer, for a filter that works a column at a time. It may get none,
 * and must then call table_read_row(). `cells` is not set, and `input.line` is the last row's.
 */
struct table_run {
	const char *block;
	const uint32_t *marks;
	size_t width, count;
};

struct table_run table_read_run(struct table *table, size_t most);

static inline struct text table_run_cell(const struct table_run *run, size_t row, size_t column)
{
	const uint32_t *mark = run->marks + row * run->width + column;
	const char *start = run->block + (uint32_t)(mark[-1] + 1), *end = run->block + *mark;

	/* No row of a run is empty, so there is a byte before its end. */
	return text_between(start, column + 1 == run->width ? end - (end[-1] == '\r') : end);
}

bool table_read_odd_number(struct table *table, size_t column, struct number *number);

static inline bool table_read_number(struct table *table, size_t column, struct number *number)
{
	return parse_plain(table->cells[column], number) ||
	       table_read_odd_number(table, column, number);
}

/* A second reader of the current file, for another thread; input_select() gives it its part. */
void table_open_twin(struct table *twin, const struct table *table);

void table_free(struct table *table);

/* After table_read_row(): ends the program if it failed, else opens the next file, if any. */
bool table_next_file(struct table *table);

#endif

#include "filters/darshan/darshan2tsv/tables.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/darshan/darshan2tsv/heatmap.h"
#include "filters/darshan/darshan2tsv/impossible.h"
#include "filters/darshan/darshan2tsv/lustre.h"
#include "filters/darshan/darshan2tsv/scan.h"

/* A counter that gets a row or a column. Its texts have fixed sizes, which are quick to copy. */
struct column {
	char name[48];   /* and a tab */
	char ending[16]; /* a tab, the unit and a newline */
	size_t name_size, ending_size, counter;
	enum kind kind;
};

struct columns {
	struct column items[MOST_COUNTERS];
	size_t count;
};

static void choose_columns(struct columns *columns, const struct module *module,
                           struct matcher *matcher)
{
	columns->count = 0;
	for (size_t i = 0; module->counters[i].name; i++) {
		const struct counter *counter = &module->counters[i];
		struct column *column = &columns->items[columns->count];

		*column = (struct column){.counter = i, .kind = counter->kind};
		char *end = stpcpy(stpcpy(column->name, module->prefix), counter->name);
		if (counter->until > 0 ||
		    !matcher_accepts(matcher, text_between(column->name, end)))
			continue;
		*end = '\t';
		column->name_size = strlen(column->name);
		stpcpy(stpcpy(stpcpy(column->ending, "\t"), kind_unit(counter->kind)), "\n");
		column->ending_size = strlen(column->ending);
		columns->count++;
	}
}

static bool has_counter(const struct module *module, const char *name)
{
	const struct counter *counter = module->counters;

	while (counter->name && strcmp(counter->name, name) != 0)
		counter++;
	return counter->name != NULL;
}

/*
 * A metric's name tells its layer, but a pattern such as BYTES_WRITTEN would pick the same bytes
 * in each. This drops the counters that POSIX has too, and that match under no layer's name.
 */
static void drop_repeats(struct columns *columns, struct scan *scan)
{
	const struct module *module = &modules[scan->reader.record.module];
	size_t kept = 0;

	for (size_t i = 0; i < columns->count; i++) {
		const char *name = module->counters[columns->items[i].counter].name;
		const char *with_underscore = columns->items[i].name + strlen(module->prefix) - 1;

		if (!has_counter(&modules[POSIX], name) ||
		    !extract_matches(scan->job, (struct text){with_underscore, strlen(name) + 1}))
			columns->items[kept++] = columns->items[i];
	}
	if (kept == columns->count)
		return;
	columns->count = kept;
	extract_take_turn(scan->job);
	if (!scan->settings->has_explained_match)
		input_warn(&scan->job->input,
		           "--match leaves out the counters of %s that a lower layer repeats; "
		           "--module all keeps them",
		           module->name);
	scan->settings->has_explained_match = true;
}

static inline char *format_value(char *out, const struct reader *reader,
                                 const struct column *column)
{
	union word value = reader->record.values[column->counter];

	if (value.bits < 10 && (column->kind < SECONDS || value.bits == 0)) { /* as most are */
		*out = (char)('0' + value.bits);
		return out + 1;
	}
	if (value.bits == reader->layout.fields[column->counter].missing.bits)
		return out;
	if (column->kind >= SECONDS)
		return format_double(out, value.real);
	return column->kind >= RECORD_ID ? format_unsigned(out, value.bits)
	                                 : format_integer(out, value.integer);
}

static void add_long_rows(struct scan *scan, const struct columns *columns)
{
	struct buffer *rows = &scan->job->rows;
	struct text keys = buffer_text(&scan->keys);
	char *out = buffer_reserve(rows, columns->count *
	                                         (keys.size + sizeof(struct column) + FORMAT_SIZE));

	for (const struct column *column = columns->items; column < columns->items + columns->count;
	     column++) {
		out = mempcpy(out, keys.data, keys.size);
		memcpy(out, column->name, sizeof column->name);
		out = format_value(out + column->name_size, &scan->reader, column);
		memcpy(out, column->ending, sizeof column->ending);
		out += column->ending_size;
	}
	rows->size = (size_t)(out - rows->data);
}

static void add_wide_row(struct scan *scan, const struct columns *columns)
{
	struct buffer *row = &scan->job->rows;

	buffer_add(row, buffer_text(&scan->keys));
	for (size_t i = 0; i < columns->count; i++)
		row_close_cell(row, format_value(buffer_reserve(row, FORMAT_SIZE), &scan->reader,
		                                 &columns->items[i]));
	row_end(row);
}

static void add_fixed_records(struct scan *scan, void (*add)(struct scan *, const struct columns *))
{
	struct columns columns;

	choose_columns(&columns, &modules[scan->reader.record.module], &scan->job->matcher);
	if (scan->settings->extract.matches.count > 0 &&
	    modules_have(settings_repeats(scan->settings, &scan->reader),
	                 scan->reader.record.module))
		drop_repeats(&columns, scan);
	while (reader_next(&scan->reader)) {
		for (size_t i = 0; i < columns.count; i++)
			impossible_check(&scan->reader, columns.items[i].counter);
		scan_set_keys(scan);
		add(scan, &columns);
		scan_commit(scan);
	}
}

/* Records that vary in size. */

static void list_metrics(struct scan *scan, void (*take)(void *scan, struct metric metric))
{
	const struct record *record = &scan->reader.record;

	(record->module == LUSTRE ? lustre_list : heatmap_list)(record,
	                                                        &(struct metric_sink){take, scan});
}

static bool is_chosen(struct scan *scan, struct metric metric)
{
	if (!extract_matches(scan->job, metric.name))
		return false;
	if (*metric.unit && text_starts(metric.value, "-"))
		impossible_report(&scan->reader, metric.name, metric.value);
	return true;
}

static void add_long_row(void *context, struct metric metric)
{
	struct scan *scan = context;
	struct buffer *row = &scan->job->rows;

	if (!is_chosen(scan, metric))
		return;
	buffer_add(row, buffer_text(&scan->keys));
	row_cell(row, metric.name);
	row_text(row, metric.value);
	row_cell(row, text_of(metric.unit));
	row_end(row);
	scan_commit(scan);
}

static void hold_cell(void *context, struct metric metric)
{
	struct scan *scan = context;

	if (is_chosen(scan, metric))
		wide_add(&scan->settings->held, metric.name, metric.value);
}

/* The tables. */

static void add_long_module(struct scan *scan)
{
	if (modules[scan->reader.record.module].counters) {
		add_fixed_records(scan, add_long_rows);
		return;
	}
	while (reader_next(&scan->reader)) {
		scan_set_keys(scan);
		list_metrics(scan, add_long_row);
	}
}

static void add_wide_module(struct scan *scan)
{
	if (modules[scan->reader.record.module].counters) {
		add_fixed_records(scan, add_wide_row);
		return;
	}
	while (reader_next(&scan->reader)) {
		scan_set_keys(scan);
		wide_start_row(&scan->settings->held, buffer_text(&scan->keys));
		list_metrics(scan, hold_cell);
		wide_end_row(&scan->settings->held);
	}
}

static void read_long(struct extraction *job, void *argument)
{
	struct settings *settings = argument;
	const char *what = settings->modules == COUNTER_MODULES
	                           ? "I/O records"
	                           : "records of the modules asked for";

	scan_log(job, settings, settings->modules, what, add_long_module);
}

static void read_wide(struct extraction *job, void *argument)
{
	struct settings *settings = argument;

	scan_log(job, settings, settings->modules, "records of the module asked for",
	         add_wide_module);
}

static void write_held(struct output *output, void *argument)
{
	wide_write(&((struct settings *)argument)->held, output);
}

struct extractor long_extractor(struct settings *settings)
{
	static const char *const names[] = {RECORD_KEYS, "metric", "value", "unit", NULL};

	return (struct extractor){names, read_long, settings, .parallel = true};
}

struct extractor wide_extractor(struct settings *settings)
{
	enum { KEY_COUNT = COUNT_OF(((const char *[]){RECORD_KEYS})) };
	static const char *names[KEY_COUNT + MOST_COUNTERS + 1] = {RECORD_KEYS};
	static struct columns columns;

	if (__builtin_popcount(settings->modules) != 1)
		die_usage("--wide needs one module, such as --module POSIX");
	const struct module *module = &modules[__builtin_ctz(settings->modules)];
	if (!module->counters)
		return (struct extractor){names, read_wide, settings, .write_held = write_held,
		                          .held_count = &settings->held.row_count};

	struct matcher matcher = matcher_compile("--match", &settings->extract.matches);
	choose_columns(&columns, module, &matcher);
	matcher_free(&matcher);
	for (size_t i = 0; i < columns.count; i++) {
		columns.items[i].name[columns.items[i].name_size - 1] = '\0';
		names[KEY_COUNT + i] = columns.items[i].name;
	}
	return (struct extractor){names, read_wide, settings, .parallel = true};
}

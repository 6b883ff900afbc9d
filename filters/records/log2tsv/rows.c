#include "filters/records/log2tsv/rows.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/extract/wide.h"
#include "common/number/parse.h"
#include "common/table/names.h"
#include "filters/records/log2tsv/reader.h"

struct layout {
	const struct query *query;
	bool forgives_cuts;
	struct strings names;    /* of the columns that every row has, and a NULL */
	bool *is_chosen;         /* by --match, for each column of the query */
	struct wide_table table; /* for --table, whose columns the inputs decide */
	struct matcher drops;
	struct pattern **melts;
};

struct writer {
	struct extraction *job;
	struct layout *layout;
};

/* Most values are plain decimals, which need no escapes. */
static void add_value(struct buffer *cells, struct text value)
{
	if (value.size > 0 && parse_find_point(value) > 0)
		row_padded_cell(cells, value);
	else
		row_text(cells, value);
}

static struct buffer *start_row(const struct writer *writer, const struct log_row *row)
{
	const struct query *query = writer->layout->query;
	struct buffer *cells = extract_row(writer->job);

	if (query->request->ranks)
		row_cell(cells, row->rank);
	if (query->shape != ROW_PER_STREAM)
		row_unsigned(cells, row->number);
	for (size_t i = 0; i < query->columns.count; i++)
		if (writer->layout->is_chosen[i])
			add_value(cells, row->values[i]);
	return cells;
}

static void write_row(void *context, const struct log_row *row)
{
	const struct writer *writer = context;

	row_end(start_row(writer, row));
	extract_commit(writer->job);
}

static void start_held_row(const struct writer *writer, const struct log_row *row)
{
	struct buffer *leading = start_row(writer, row);

	wide_start_row(&writer->layout->table, buffer_text(leading));
	leading->size = 0;
}

static void hold_cell(const struct writer *writer, struct text name, struct text value)
{
	struct layout *layout = writer->layout;

	if (!(layout->query->request->drops.count > 0 && matcher_accepts(&layout->drops, name)) &&
	    extract_matches(writer->job, name))
		wide_add(&layout->table, name, value);
}

/* Parts a name such as copy_value, by --melt. `metric` is empty for any other. */
static void part_name(const struct layout *layout, struct text *name, struct text *metric)
{
	*metric = text_of("");
	for (size_t i = 0; i < layout->query->request->melts.count; i++)
		if (pattern_matches(layout->melts[i], *name) &&
		    pattern_capture(layout->melts[i], 1).size > 0 &&
		    pattern_capture(layout->melts[i], 2).size > 0) {
			*metric = pattern_capture(layout->melts[i], 1);
			*name = pattern_capture(layout->melts[i], 2);
			return;
		}
}

/* The cells that belong to no metric, and those of `wanted`. */
static void hold_metric(const struct writer *writer, const struct log_row *row, struct text wanted)
{
	bool is_named = false;

	start_held_row(writer, row);
	for (size_t i = 0; i < row->table_names->count; i++) {
		struct text name = dictionary_key(row->table_names, i), metric;

		part_name(writer->layout, &name, &metric);
		if (metric.size > 0 && !text_equal(metric, wanted))
			continue;
		if (metric.size > 0 && !is_named)
			hold_cell(writer, text_of("metric"), metric);
		is_named = is_named || metric.size > 0;
		hold_cell(writer, name, row->table_values[i]);
	}
	wide_end_row(&writer->layout->table);
}

static void check_melted_name(const struct writer *writer, const struct log_row *row,
                              struct text name)
{
	if (query_has_column(writer->layout->query, name) ||
	    dictionary_find(row->table_names, name) != DICTIONARY_ABSENT)
		input_fail(&writer->job->input, "--melt would make a second column called %s",
		           quote(name).string);
}

static void hold_row(void *context, const struct log_row *row)
{
	const struct writer *writer = context;
	struct dictionary metrics = {0};

	for (size_t i = 0; i < row->table_names->count && writer->layout->melts; i++) {
		struct text name = dictionary_key(row->table_names, i), metric;

		part_name(writer->layout, &name, &metric);
		if (metric.size == 0)
			continue;
		dictionary_add(&metrics, metric);
		check_melted_name(writer, row, name);
		check_melted_name(writer, row, text_of("metric"));
	}
	if (metrics.count == 0)
		hold_metric(writer, row, text_of(""));
	for (size_t i = 0; i < metrics.count && !writer->job->input.failure; i++)
		hold_metric(writer, row, dictionary_key(&metrics, i));
	dictionary_free(&metrics);
}

static void read_log(struct extraction *job, void *settings)
{
	struct writer writer = {job, settings};
	const struct query *query = writer.layout->query;

	if (!job->local)
		job->local = log_reader_new(query, writer.layout->forgives_cuts);
	for (size_t i = 0; i < query->columns.count; i++) /* so that the loop knows the names */
		extract_matches(job, dictionary_key(&query->columns, i));
	log_read(job->local, &job->input, query->shape == ROW_PER_TABLE_LINE ? hold_row : write_row,
	         &writer);
}

static void free_reader(void *reader)
{
	log_reader_free(reader);
}

static void write_tables(struct output *output, void *settings)
{
	wide_write(&((struct layout *)settings)->table, output);
}

static void choose_columns(struct layout *layout, const struct strings *matches)
{
	const struct query *query = layout->query;
	struct matcher matcher = matcher_compile("--match", matches);

	if (query->request->ranks)
		strings_add(&layout->names, "rank");
	if (query_counter(query))
		strings_add(&layout->names, query_counter(query));
	size_t own = layout->names.count;

	layout->is_chosen = allocate(query->columns.count, sizeof *layout->is_chosen);
	for (size_t i = 0; i < query->columns.count; i++) {
		struct text name = dictionary_key(&query->columns, i);

		layout->is_chosen[i] = matcher_accepts(&matcher, name);
		if (layout->is_chosen[i])
			strings_add(&layout->names, text_copy(name));
	}
	matcher_free(&matcher);
	layout->table.has_own_results = layout->names.count > own;
	if (layout->names.count == own && query->shape != ROW_PER_TABLE_LINE)
		die_usage("--match chooses none of the groups: %s",
		          names_list(&query->columns).string);
	strings_add(&layout->names, NULL);
}

static void compile_melts(struct layout *layout)
{
	const struct strings *melts = &layout->query->request->melts;

	layout->melts = melts->count > 0 ? allocate(melts->count, sizeof(struct pattern *)) : NULL;
	for (size_t i = 0; i < melts->count; i++) {
		layout->melts[i] = pattern_compile("--melt", melts->items[i]);
		if (pattern_capture_count(layout->melts[i]) != 2)
			die_usage("--melt %s needs two groups: the metric, and the new column",
			          quote(text_of(melts->items[i])).string);
	}
}

int rows_extract(const struct query *query, const struct extract_options *options,
                 struct strings files)
{
	static struct layout layout;
	bool holds = query->shape == ROW_PER_TABLE_LINE;

	layout = (struct layout){query, options->allow_truncated};
	layout.drops = matcher_compile("--drop", &query->request->drops);
	compile_melts(&layout);
	choose_columns(&layout, &options->matches);

	struct extractor extractor = {.columns = layout.names.items,
	                              .read = read_log,
	                              .settings = &layout,
	                              .free_local = free_reader,
	                              .write_held = holds ? write_tables : NULL,
	                              .pools_repeats = true,
	                              .held_count = holds ? &layout.table.row_count : NULL,
	                              .parallel = !holds};
	return extract_run(&extractor, options, files);
}

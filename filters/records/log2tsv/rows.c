#include "filters/records/log2tsv/rows.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/extract/wide.h"
#include "common/table/names.h"
#include "filters/records/log2tsv/reader.h"

struct layout {
	const struct query *query;
	bool forgives_cuts;
	struct strings names;    /* of the columns that every row has, and a NULL */
	bool *is_chosen;         /* by --match, for each column of the query */
	struct wide_table table; /* for --table, whose columns the inputs decide */
};

struct writer {
	struct extraction *job;
	struct layout *layout;
};

static struct buffer *start_row(const struct writer *writer, const struct log_row *row)
{
	const struct query *query = writer->layout->query;
	struct buffer *cells = extract_row(writer->job);

	if (query->ranks)
		row_cell(cells, row->rank);
	if (query->shape != ROW_PER_STREAM)
		row_unsigned(cells, row->number);
	for (size_t i = 0; i < query->columns.count; i++)
		if (writer->layout->is_chosen[i])
			row_text(cells, row->values[i]);
	return cells;
}

static void write_row(void *context, const struct log_row *row)
{
	const struct writer *writer = context;

	row_end(start_row(writer, row));
	extract_commit(writer->job);
}

static void hold_row(void *context, const struct log_row *row)
{
	const struct writer *writer = context;
	struct wide_table *table = &writer->layout->table;
	struct buffer *leading = start_row(writer, row);

	wide_start_row(table, buffer_text(leading));
	leading->size = 0;
	for (size_t i = 0; i < row->table_names->count; i++) {
		struct text name = dictionary_key(row->table_names, i);

		if (extract_matches(writer->job, name))
			wide_add(table, name, row->table_values[i]);
	}
	wide_end_row(table);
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

	if (query->ranks)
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
	if (layout->names.count == own && query->shape != ROW_PER_TABLE_LINE)
		die_usage("--match chooses none of the groups: %s",
		          names_list(&query->columns).string);
	strings_add(&layout->names, NULL);
}

int rows_extract(const struct query *query, const struct extract_options *options,
                 struct strings files)
{
	static struct layout layout;
	bool holds = query->shape == ROW_PER_TABLE_LINE;

	layout = (struct layout){query, options->allow_truncated};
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

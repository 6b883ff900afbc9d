/* Two tables, as the sides of each key; sides.h has the contract. */
#include "common/base/memory.h"
#include "filters/compare/tsvdiff/sides.h"

struct reader {
	struct comparison *comparison;
	long runs;
	struct table table;
	bool is_new;
	size_t variance_column, runs_column; /* perfstat2tsv's, or TABLE_ABSENT */
};

static void find_spread(struct reader *reader)
{
	const struct series_set *set = reader->comparison->set;
	const struct dictionary *names = &reader->table.names;

	reader->runs_column = names_find(names, "repeats");
	reader->variance_column = TABLE_ABSENT;
	/* Another table's `variance` is something else; `running` marks it as perf's. */
	if (!set->is_wide &&
	    text_equal_folded(dictionary_key(&set->column_names, 0), text_of("value")) &&
	    (reader->runs > 0 || reader->runs_column != TABLE_ABSENT ||
	     names_find(names, "running") != TABLE_ABSENT))
		reader->variance_column = names_find(names, "variance");
	if (reader->runs > 0 && reader->variance_column == TABLE_ABSENT)
		input_warn(&reader->table.input,
		           "--repeats needs perfstat2tsv's columns 'variance' and 'value'");
}

/* perf prints the standard error of the mean, in percent. */
static void read_spread(struct reader *reader, struct reading *reading)
{
	struct number percent;
	uint64_t runs = 0;

	if (reader->runs_column != TABLE_ABSENT)
		text_to_unsigned(table_key(&reader->table, reader->runs_column), &runs);
	if (runs < 2)
		runs = (uint64_t)reader->runs;
	if (!parse_loosely(reader->table.cells[reader->variance_column], &percent) ||
	    percent.kind != NUMBER_FINITE)
		return;
	if (runs < 2 || runs > UINT32_MAX) {
		reader->comparison->lacks_runs = true;
		return;
	}
	percent.exponent -= 2;
	reading->runs = (uint32_t)runs;
	reading->error = number_to_double(percent);
}

static struct pair *pair_of(struct comparison *comparison, size_t key)
{
	if (key >= comparison->capacity)
		comparison->pairs = grow(comparison->pairs, &comparison->capacity, key + 1,
		                         sizeof(struct pair));
	return &comparison->pairs[key];
}

static void take(void *owner, size_t key, const struct measurement *measurement)
{
	struct reader *reader = owner;
	struct pair *pair = pair_of(reader->comparison, key);
	struct reading reading = {measurement->value};

	if (reader->variance_column != TABLE_ABSENT)
		read_spread(reader, &reading);
	side_add(reader->is_new ? &pair->new : &pair->base, &reading);
}

static void rescale(void *owner, size_t key, const struct unit *unit)
{
	struct pair *pair = pair_of(((struct reader *)owner)->comparison, key);

	side_rescale(&pair->base, unit);
	side_rescale(&pair->new, unit);
}

static void read_table(struct reader *reader, const struct table_options *reading, const char *path)
{
	table_open(&reader->table, reading, (struct strings){&path, 1});
	bool *is_taken = allocate(reader->table.width, sizeof *is_taken);
	struct series_reader *rows = series_open(reader->comparison->set, &reader->table, is_taken);

	find_spread(reader);
	while (table_next(&reader->table))
		series_read_row(rows, (struct position){0});
	reader->variance_column = TABLE_ABSENT;
	series_close(rows);
	table_close(&reader->table);
	free(is_taken);
}

void sides_from_tables(struct comparison *comparison, const struct table_options *reading,
                       const char *base, const char *new, long runs)
{
	struct reader reader = {comparison, runs};

	comparison->set->owner = &reader;
	comparison->set->take = take;
	comparison->set->rescale = rescale;
	read_table(&reader, reading, base);
	reader.is_new = true;
	read_table(&reader, reading, new);
	series_finish(comparison->set);
	comparison->set->owner = NULL;
}

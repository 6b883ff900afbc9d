#include "filters/logpyle/log.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/base/options.h"
#include "common/base/report.h"

const struct message_table log_message_tables[2] = {{"warnings", "category"}, {"logging", "level"}};

int64_t log_rank(const struct log_run *run, size_t index)
{
	int64_t rank;

	memcpy(&rank, dictionary_key(&run->ranks, index).data, sizeof rank);
	return rank;
}

static void add_rank(struct log_run *run, int64_t rank)
{
	if (rank >= 0)
		dictionary_add_next(&run->ranks, TEXT_OF_OBJECT(rank));
}

void column_value(sqlite3_stmt *rows, int column, struct value *value)
{
	int type = sqlite3_column_type(rows, column);

	if (type == SQLITE_INTEGER) {
		value_set_integer(value, sqlite3_column_int64(rows, column));
	} else if (type == SQLITE_FLOAT) {
		value_set_real(value, sqlite3_column_double(rows, column));
	} else if (type == SQLITE_BLOB) {
		value_unpickle(value, column_blob(rows, column));
	} else {
		value_set_text(value, type == SQLITE_NULL ? VALUE_NONE : VALUE_STRING,
		               column_text(rows, column));
	}
}

static struct log_run *add_run(struct log *log)
{
	log->runs = grow(log->runs, &log->run_capacity, log->run_count + 1, sizeof *log->runs);
	return &log->runs[log->run_count++];
}

bool log_find_run(struct log *log, sqlite3_stmt *rows, int column, size_t *run)
{
	*run = 0;
	if (!log->gathered)
		return true;
	int64_t id = sqlite3_column_int64(rows, column);
	*run = dictionary_find(&log->run_ids, TEXT_OF_OBJECT(id));
	return *run != DICTIONARY_ABSENT ||
	       input_fail(log->database.input, "a row has the run_id %s, which is not in 'runs'",
	                  quote(column_text(rows, column)).string);
}

static struct text constant_key(size_t run, int64_t rank, struct text name, struct buffer *key)
{
	int64_t owner[] = {(int64_t)run, rank};

	buffer_set(key, TEXT_OF_OBJECT(owner));
	buffer_add(key, name);
	return buffer_text(key);
}

static struct log_constant *find_constant(struct log *log, size_t run, int64_t rank,
                                          struct text name)
{
	struct buffer key = {0};
	size_t general =
		dictionary_find(&log->constant_keys, constant_key(run, RANK_UNKNOWN, name, &key));
	size_t index =
		dictionary_add(&log->constant_keys,
	                       constant_key(run, log->gathered ? rank : RANK_UNKNOWN, name, &key));

	buffer_free(&key);
	if (index < log->constant_count)
		return &log->constants[index];
	log->constants = grow(log->constants, &log->constant_capacity, ++log->constant_count,
	                      sizeof *log->constants);
	log->constants[index] = (struct log_constant){run, rank, text_copy(name),
	                                              .is_detail = general != DICTIONARY_ABSENT};
	if (general != DICTIONARY_ABSENT)
		log->constants[general].has_details = true;
	return &log->constants[index];
}

static void set_constant(struct log *log, size_t run, int64_t rank, struct text name,
                         sqlite3_stmt *rows, int column)
{
	struct log_constant *constant = find_constant(log, run, rank, name);
	struct value *value = &constant->value;

	buffer_set(&constant->pickle, column_blob(rows, column));
	column_value(rows, column, value);
	if (constant->is_detail)
		return;
	if (text_is(name, "unique_run_id") && value->kind != VALUE_NONE &&
	    !text_is(buffer_text(&value->text), VALUE_PLACEHOLDER))
		column_value(rows, column, &log->runs[run].unique_id);
	if (text_is(name, "rank_count") && value->kind == VALUE_INTEGER && value->integer > 0)
		log->runs[run].rank_count = value->integer;
}

/* runalyzer-gather knows the keywords that SQLite had before these. */
bool log_is_keyword(struct text name)
{
	struct text newer = text_of(
		"always current do exclude filter first following generated groups last "
		"materialized nothing nulls others over partition preceding range recursive "
		"returning rows ties unbounded window with without");

	while (newer.size > 0)
		if (text_equal_folded(name, text_word(&newer)))
			return false;
	return name.size < 32 && sqlite3_keyword_check(name.data, (int)name.size);
}

static struct text constant_of_column(struct text column)
{
	struct text stem = {column.data, column.size - text_ends(column, "_")};

	return log_is_keyword(stem) ? stem : column;
}

static void read_run(struct log *log, sqlite3_stmt *rows, const struct dictionary *columns)
{
	int64_t id = sqlite3_column_int64(rows, 0);

	if (!dictionary_add_new(&log->run_ids, TEXT_OF_OBJECT(id))) {
		input_fail(log->database.input, "the table 'runs' has an id twice");
		return;
	}
	struct log_run *run = add_run(log);
	run->dirname = text_copy(column_text(rows, 1));
	run->filename = text_copy(column_text(rows, 2));
	for (size_t i = 3; i < columns->count; i++)
		set_constant(log, log->run_count - 1, RANK_UNKNOWN,
		             constant_of_column(dictionary_key(columns, i)), rows, (int)i);
}

/* Up to logpyle 2025.0, each column past the first three is a constant. */
static void read_runs(struct log *log)
{
	struct dictionary stored = database_columns(&log->database, "runs"), columns = {0};
	struct strings names = {0};

	dictionary_add(&columns, text_of("id"));
	dictionary_add(&columns, text_of("dirname"));
	dictionary_add(&columns, text_of("filename"));
	for (size_t i = 0; i < stored.count; i++)
		dictionary_add(&columns, dictionary_key(&stored, i));
	for (size_t i = 0; i < columns.count; i++) {
		struct text name = dictionary_key(&columns, i);

		strings_add(&names, string_format("?%.*s", (int)name.size, name.data));
	}
	strings_add(&names, NULL);
	sqlite3_stmt *rows = database_select(&log->database, "runs", names.items);
	while (database_next(&log->database, rows))
		read_run(log, rows, &columns);
	sqlite3_finalize(rows);
	for (size_t i = 0; i < names.count; i++)
		free((void *)names.items[i]);
	free(names.items);
	dictionary_free(&columns);
	dictionary_free(&stored);
}

/* upgrade-db leaves NULL or a pickled None where the rank belongs. */
static void read_constants(struct log *log)
{
	sqlite3_stmt *rows =
		database_select(&log->database, "constants",
	                        (const char *[]){"?run_id", "?rank", "name", "value", NULL});

	for (size_t run; database_next(&log->database, rows) && log_find_run(log, rows, 0, &run);) {
		bool has_rank = sqlite3_column_type(rows, 1) == SQLITE_INTEGER;
		int64_t rank = has_rank ? sqlite3_column_int64(rows, 1) : RANK_UNKNOWN;

		add_rank(&log->runs[run], rank);
		set_constant(log, run, rank, column_text(rows, 2), rows, 3);
	}
	sqlite3_finalize(rows);
}

static void read_quantities(struct log *log)
{
	const char *aggregator = log->gathered ? "?rank_aggregator" : "?default_aggregator";
	sqlite3_stmt *rows = database_select(
		&log->database, "quantities",
		(const char *[]){"name", "?unit", "?description", aggregator, NULL});
	struct dictionary names = {0};

	while (database_next(&log->database, rows)) {
		if (!dictionary_add_new(&names, column_text(rows, 0)))
			continue;
		log->quantities = grow(log->quantities, &log->quantity_capacity,
		                       log->quantity_count + 1, sizeof *log->quantities);
		struct log_quantity *quantity = &log->quantities[log->quantity_count++];
		quantity->name = text_copy(column_text(rows, 0));
		column_value(rows, 1, &quantity->unit);
		column_value(rows, 2, &quantity->description);
		column_value(rows, 3, &quantity->aggregator);
	}
	sqlite3_finalize(rows);
	dictionary_free(&names);
}

struct text log_unit(const struct log_quantity *quantity)
{
	struct text unit = buffer_text(&quantity->unit.text);
	bool is_memory = text_starts(text_of(quantity->name), "memory_usage");

	return is_memory && text_is(unit, "MByte") ? text_of("MiB") : unit;
}

sqlite3_stmt *log_select_samples(struct log *log, const struct log_quantity *quantity)
{
	return database_select(
		&log->database, quantity->name,
		(const char *[]){"step", "rank", "value", log->gathered ? "run_id" : NULL, NULL});
}

static bool refuse_cell(struct log *log, const struct log_quantity *quantity, sqlite3_stmt *rows,
                        int column)
{
	return input_fail(log->database.input, "the table %s has the %s %s, which is no %snumber",
	                  quote(text_of(quantity->name)).string, sqlite3_column_name(rows, column),
	                  quote(column_text(rows, column)).string, column < 2 ? "whole " : "");
}

/* The values are "unprotected", which is safe on a connection that has no mutex to hold. */
bool log_next_sample(struct log *log, const struct log_quantity *quantity, sqlite3_stmt *rows,
                     struct sample *sample)
{
	if (!database_next(&log->database, rows))
		return false;
	sqlite3_value *step = sqlite3_column_value(rows, 0), *rank = sqlite3_column_value(rows, 1);
	sqlite3_value *value = sqlite3_column_value(rows, 2);
	int type = sqlite3_value_type(value);

	if (sqlite3_value_type(step) != SQLITE_INTEGER)
		return refuse_cell(log, quantity, rows, 0);
	if (sqlite3_value_type(rank) != SQLITE_INTEGER)
		return refuse_cell(log, quantity, rows, 1);
	if (type == SQLITE_TEXT || type == SQLITE_BLOB)
		return refuse_cell(log, quantity, rows, 2);
	sample->step = sqlite3_value_int64(step);
	sample->rank = sqlite3_value_int64(rank);
	sample->value = type == SQLITE_NULL ? (double)NAN : sqlite3_value_double(value);
	return log_find_run(log, rows, 3, &sample->run);
}

sqlite3_stmt *log_select_messages(struct log *log, const struct message_table *table)
{
	if (!database_has_column(&log->database, table->name, "message"))
		return NULL;
	return database_select(&log->database, table->name,
	                       (const char *[]){"?run_id", "?rank", "?step", "?unixtime",
	                                        table->level, "message", "?filename", "?lineno",
	                                        NULL});
}

static bool lacks_ranks(const struct log *log, const struct log_run *run)
{
	if (!log->gathered)
		return run->ranks.count == 0;
	return run->rank_count == 0 || run->ranks.count < (uint64_t)run->rank_count;
}

/* Before schema 4, only the samples tell which ranks are here. The first table mostly does. */
static void find_ranks(struct log *log)
{
	size_t lacking = 0;

	for (size_t i = 0; i < log->run_count; i++)
		lacking += lacks_ranks(log, &log->runs[i]);
	for (size_t i = 0; lacking > 0 && i < log->quantity_count; i++) {
		sqlite3_stmt *rows = log_select_samples(log, &log->quantities[i]);
		struct sample sample = {0};

		while (lacking > 0 && log_next_sample(log, &log->quantities[i], rows, &sample)) {
			struct log_run *run = &log->runs[sample.run];

			lacking -= lacks_ranks(log, run);
			add_rank(run, sample.rank);
			lacking += lacks_ranks(log, run);
		}
		sqlite3_finalize(rows);
	}
	for (size_t i = 0; i < log->run_count; i++)
		if (log->runs[i].ranks.count == 0 && log->runs[i].rank_count == 1)
			add_rank(&log->runs[i], 0);
	for (size_t i = 0; !log->gathered && log->runs->ranks.count > 0 && i < log->constant_count;
	     i++)
		log->constants[i].rank = log_rank(log->runs, 0);
}

bool log_open(struct log *log, struct input *input, const char *path)
{
	struct database *database = &log->database;

	*log = (struct log){0};
	if (!database_open(database, input, path, "a logpyle log"))
		return false;
	if (!database_has_column(database, "quantities", "name"))
		return input_fail(input, "not a logpyle log: it has no table of quantities");
	log->gathered = database_has_column(database, "runs", "id");
	if (log->gathered)
		read_runs(log);
	else
		add_run(log);
	if (!log->gathered || database_has_column(database, "constants", "name"))
		read_constants(log);
	read_quantities(log);
	find_ranks(log);
	return !input->failure;
}

void log_close(struct log *log)
{
	for (struct log_run *run = log->runs; log->run_count > 0; log->run_count--, run++) {
		value_free(&run->unique_id);
		free(run->dirname);
		free(run->filename);
		dictionary_free(&run->ranks);
	}
	for (size_t i = 0; i < log->quantity_count; i++) {
		free(log->quantities[i].name);
		value_free(&log->quantities[i].unit);
		value_free(&log->quantities[i].description);
		value_free(&log->quantities[i].aggregator);
	}
	for (size_t i = 0; i < log->constant_count; i++) {
		free(log->constants[i].name);
		value_free(&log->constants[i].value);
		buffer_free(&log->constants[i].pickle);
	}
	free(log->runs);
	free(log->quantities);
	free(log->constants);
	dictionary_free(&log->run_ids);
	dictionary_free(&log->constant_keys);
	database_close(&log->database);
}

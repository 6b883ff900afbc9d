#include "filters/logpyle/logpyle-gather/summary.h"

#include <endian.h>
#include <math.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/unit.h"

struct quantity_table {
	char *name;
	const struct unit *unit;
	sqlite3_stmt *insertion;
};

static const char *const own_tables[] = {"runs", "quantities", "constants", "warnings", "logging"};

static const char schema[] =
	"CREATE TABLE quantities (id integer primary key, name text, unit text, description text, "
	"rank_aggregator text);"
	"CREATE TABLE constants (run_id integer, rank integer, name text, value blob);"
	"CREATE TABLE warnings (run_id integer, rank integer, step integer, unixtime integer, "
	"message text, category text, filename text, lineno integer);"
	"CREATE TABLE logging (run_id integer, rank integer, step integer, unixtime integer, "
	"level text, message text, filename text, lineno integer)";

/* Where each column of log_select_messages() goes, for each of log_message_tables. */
static const int message_places[][MESSAGE_COLUMNS] = {{1, 2, 3, 4, 6, 5, 7, 8},
                                                      {1, 2, 3, 4, 5, 6, 7, 8}};

void summary_open(struct summary *summary, const char *path, const char *name)
{
	*summary = (struct summary){writer_open(path, name)};
	writer_execute(&summary->writer, schema);
}

static void list_quantity(const struct writer *writer, const struct log_quantity *quantity)
{
	sqlite3_stmt *insertion = writer_insertion(writer, text_of("quantities"), 5);

	writer_bind_text(writer, insertion, 1, text_of(quantity->name));
	writer_bind_value(writer, insertion, 2, &quantity->unit);
	writer_bind_value(writer, insertion, 3, &quantity->description);
	writer_bind_value(writer, insertion, 4, &quantity->aggregator);
	writer_insert(writer, insertion);
	sqlite3_finalize(insertion);
}

static struct quantity_table create_table(const struct writer *writer,
                                          const struct log_quantity *quantity)
{
	struct text name = text_of(quantity->name);
	struct buffer sql = {0};

	list_quantity(writer, quantity);
	buffer_add_string(&sql, "CREATE TABLE ");
	sql_add_name(&sql, name);
	buffer_add_string(&sql, " (run_id integer, step integer, rank integer, value real)");
	writer_execute(writer, buffer_string(&sql));
	buffer_free(&sql);
	return (struct quantity_table){text_copy(name), unit_of(log_unit(quantity)),
	                               writer_insertion(writer, name, 4)};
}

static const struct quantity_table *table_for(struct summary *summary,
                                              const struct log_quantity *quantity)
{
	struct buffer folded = {0};
	size_t known = summary->tables.count;
	size_t number =
		dictionary_add(&summary->tables, name_fold(text_of(quantity->name), &folded));

	buffer_free(&folded);
	if (number == known) {
		summary->quantities = grow(summary->quantities, &summary->capacity, number + 1,
		                           sizeof *summary->quantities);
		summary->quantities[number] = create_table(&summary->writer, quantity);
	}
	return &summary->quantities[number];
}

static bool check_name(struct input *input, struct text name)
{
	for (size_t i = 0; i < COUNT_OF(own_tables); i++)
		if (text_equal_folded(name, text_of(own_tables[i])))
			return input_fail(
				input,
				"the quantity %s has the name of one of a summary's own tables",
				quote(name).string);
	return true;
}

static void copy_samples(struct summary *summary, struct log *log,
                         const struct log_quantity *quantity)
{
	const struct quantity_table *table = table_for(summary, quantity);
	const struct unit *unit = unit_of(log_unit(quantity));
	bool needs_scaling = !unit_agrees(unit, table->unit);
	sqlite3_stmt *rows = log_select_samples(log, quantity);

	if (!unit_fits(unit, table->unit))
		input_fail(log->database.input,
		           "%s is in %s here, but in %s in an earlier log; gather them apart",
		           quote(text_of(quantity->name)).string, quote(unit->name).string,
		           quote(table->unit->name).string);
	/* Binding a number to a place that exists cannot fail, and a nan is bound as NULL. */
	for (struct sample sample; log_next_sample(log, quantity, rows, &sample);) {
		if (needs_scaling && isfinite(sample.value))
			sample.value = number_to_double(
				unit_convert(number_from_double(sample.value), unit, table->unit));
		sqlite3_bind_int64(table->insertion, 1, (int64_t)log->runs[sample.run].number);
		sqlite3_bind_int64(table->insertion, 2, sample.step);
		sqlite3_bind_int64(table->insertion, 3, sample.rank);
		sqlite3_bind_double(table->insertion, 4, sample.value);
		writer_insert(&summary->writer, table->insertion);
	}
	sqlite3_finalize(rows);
}

static void copy_messages(const struct writer *writer, struct log *log,
                          const struct message_table *table, const int *places)
{
	sqlite3_stmt *rows = log_select_messages(log, table);
	sqlite3_stmt *insertion = writer_insertion(writer, text_of(table->name), MESSAGE_COLUMNS);

	for (size_t run; rows && database_next(&log->database, rows) &&
	                 log_find_run(log, rows, MESSAGE_RUN, &run);) {
		sqlite3_bind_int64(insertion, places[MESSAGE_RUN], (int64_t)log->runs[run].number);
		for (int i = MESSAGE_RANK; i < MESSAGE_COLUMNS; i++)
			writer_check(writer, sqlite3_bind_value(insertion, places[i],
			                                        sqlite3_column_value(rows, i)));
		writer_insert(writer, insertion);
	}
	sqlite3_finalize(insertion);
	sqlite3_finalize(rows);
}

static void add_word(struct buffer *pickle, const char *opcode, uint64_t word, size_t size)
{
	buffer_add_string(pickle, opcode);
	buffer_add(pickle, (struct text){(const char *)&word, size});
}

/* For a value from an older summary's column: NULL, an integer, a real or text. */
static void pickle_value(struct buffer *pickle, const struct value *value)
{
	uint64_t bits;

	memcpy(&bits, &value->real, sizeof bits);
	buffer_set(pickle, text_of("\x80\x04")); /* PROTO 4 */
	if (value->kind == VALUE_NONE) {
		buffer_add_string(pickle, "N");
	} else if (value->kind == VALUE_INTEGER) {
		add_word(pickle, "\x8a\x08", htole64((uint64_t)value->integer), 8); /* LONG1 */
	} else if (value->kind == VALUE_REAL) {
		add_word(pickle, "G", htobe64(bits), 8); /* BINFLOAT */
	} else {
		add_word(pickle, "X", htole64(value->text.size), 4); /* BINUNICODE */
		buffer_add(pickle, buffer_text(&value->text));
	}
	buffer_add_string(pickle, "."); /* STOP */
}

/* runalyzer looks for them here from logpyle 2025.1 on, as pickles. */
static void copy_constants(const struct writer *writer, const struct log *log)
{
	sqlite3_stmt *insertion = writer_insertion(writer, text_of("constants"), 4);
	struct buffer made = {0};

	for (size_t i = 0; i < log->constant_count; i++) {
		const struct log_constant *constant = &log->constants[i];
		const struct buffer *pickle = constant->pickle.size > 0 ? &constant->pickle : &made;

		if (constant->has_details)
			continue;
		if (pickle == &made)
			pickle_value(&made, &constant->value);
		sqlite3_bind_int64(insertion, 1, (int64_t)log->runs[constant->run].number);
		if (constant->rank == RANK_UNKNOWN)
			sqlite3_bind_null(insertion, 2);
		else
			sqlite3_bind_int64(insertion, 2, constant->rank);
		writer_bind_text(writer, insertion, 2, text_of(constant->name));
		writer_check(writer, sqlite3_bind_blob64(insertion, 4, pickle->data, pickle->size,
		                                         SQLITE_STATIC));
		writer_insert(writer, insertion);
	}
	sqlite3_finalize(insertion);
	buffer_free(&made);
}

void summary_add(struct summary *summary, struct log *log, const char *path)
{
	copy_constants(&summary->writer, log);
	runs_add(&summary->runs, log, path);
	for (size_t i = 0; i < COUNT_OF(log_message_tables); i++)
		copy_messages(&summary->writer, log, &log_message_tables[i], message_places[i]);
	for (size_t i = 0; i < log->quantity_count; i++)
		if (check_name(log->database.input, text_of(log->quantities[i].name)))
			copy_samples(summary, log, &log->quantities[i]);
}

/* Indexes share the tables' names, so one may have to give way. */
static void create_index(struct summary *summary, const char *table, const char *suffix,
                         const char *columns)
{
	struct buffer name = {0}, sql = {0};

	buffer_printf(&name, "%s%s", table, suffix);
	name_claim(&name, &summary->tables);
	buffer_add_string(&sql, "CREATE INDEX ");
	sql_add_name(&sql, buffer_text(&name));
	buffer_add_string(&sql, " ON ");
	sql_add_name(&sql, text_of(table));
	buffer_printf(&sql, " (%s)", columns);
	writer_execute(&summary->writer, buffer_string(&sql));
	buffer_free(&name);
	buffer_free(&sql);
}

/* An index that is built at the end is sorted once, not updated for each row. */
void summary_close(struct summary *summary)
{
	size_t count = summary->tables.count;

	runs_write(&summary->runs, &summary->writer);
	create_index(summary, "runs", "_id", "id");
	for (size_t i = 0; i < count; i++) {
		struct quantity_table *table = &summary->quantities[i];

		sqlite3_finalize(table->insertion);
		create_index(summary, table->name, "_main", "run_id, step, rank");
		free(table->name);
	}
	writer_close(&summary->writer);
	free(summary->quantities);
	dictionary_free(&summary->tables);
}

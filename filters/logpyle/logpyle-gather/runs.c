#include "filters/logpyle/logpyle-gather/runs.h"

#include "common/base/memory.h"

/* SQLite's usual limit on columns is 2,000. */
enum { OWN_COLUMNS = 3, MOST_CONSTANTS = 2000 - OWN_COLUMNS };

struct run {
	char *dirname, *filename;
	struct value *values; /* by the number of the constant's name; None past `capacity` */
	size_t capacity;
};

static void add_run(struct runs *runs, const struct log_run *origin, const char *path)
{
	const char *slash = strrchr(path, '/');

	runs->items = grow(runs->items, &runs->capacity, runs->count + 1, sizeof *runs->items);
	struct run *run = &runs->items[runs->count++];
	if (origin->filename) {
		run->dirname = text_copy(text_of(origin->dirname));
		run->filename = text_copy(text_of(origin->filename));
	} else {
		run->dirname =
			text_copy(text_between(path, slash ? slash + (slash == path) : path));
		run->filename = text_copy(text_of(slash ? slash + 1 : path));
	}
}

static void take_constant(struct run *run, size_t column, struct value *value)
{
	run->values = grow(run->values, &run->capacity, column + 1, sizeof *run->values);
	if (run->values[column].kind != VALUE_NONE || value->kind == VALUE_NONE)
		return;
	if (value->kind == VALUE_BYTES)
		value_spell_bytes(value);
	run->values[column] = *value;
	*value = (struct value){0};
}

void runs_add(struct runs *runs, struct log *log, const char *path)
{
	for (size_t i = 0; i < log->run_count; i++)
		if (log->runs[i].number > runs->count)
			add_run(runs, &log->runs[i], path);
	for (size_t i = 0; i < log->constant_count; i++) {
		struct log_constant *constant = &log->constants[i];
		size_t column = dictionary_add(&runs->names, text_of(constant->name));

		if (column >= MOST_CONSTANTS) {
			input_fail(log->database.input, "a summary can have at most %d constants",
			           MOST_CONSTANTS);
			return;
		}
		take_constant(&runs->items[log->runs[constant->run].number - 1], column,
		              &constant->value);
	}
}

static const struct value *value_at(const struct run *run, size_t column)
{
	static const struct value none;

	return column < run->capacity ? &run->values[column] : &none;
}

/* Where runs differ in type the column has none, since SQLite would convert to it. */
static const char *column_type(const struct runs *runs, size_t column)
{
	static const char *const types[] = {
		[VALUE_BOOLEAN] = " integer", [VALUE_INTEGER] = " integer",
		[VALUE_REAL] = " real",       [VALUE_STRING] = " text",
		[VALUE_BYTES] = " text",      [VALUE_OTHER] = " text"};
	const char *common = NULL;

	for (size_t i = 0; i < runs->count; i++) {
		const char *type = types[value_at(&runs->items[i], column)->kind];

		if (type && common && strcmp(type, common) != 0)
			return "";
		common = type ? type : common;
	}
	return common ? common : " text";
}

static void create_table(const struct runs *runs, const struct writer *writer)
{
	struct buffer sql = {0}, name = {0};
	struct dictionary taken = {0};

	buffer_add_string(&sql,
	                  "CREATE TABLE runs (id integer primary key, dirname text, filename text");
	for (struct text own = text_of("id dirname filename"); own.size > 0;)
		dictionary_add(&taken, text_word(&own));
	for (size_t i = 0; i < runs->names.count; i++) {
		buffer_set(&name, dictionary_key(&runs->names, i));
		if (log_is_keyword(buffer_text(&name)))
			buffer_add_byte(&name, '_');
		name_claim(&name, &taken);
		buffer_add_string(&sql, ", ");
		sql_add_name(&sql, buffer_text(&name));
		buffer_add_string(&sql, column_type(runs, i));
	}
	buffer_add_byte(&sql, ')');
	writer_execute(writer, buffer_string(&sql));
	buffer_free(&sql);
	buffer_free(&name);
	dictionary_free(&taken);
}

static void free_run(struct run *run)
{
	for (size_t i = 0; i < run->capacity; i++)
		value_free(&run->values[i]);
	free(run->values);
	free(run->dirname);
	free(run->filename);
}

void runs_write(struct runs *runs, const struct writer *writer)
{
	create_table(runs, writer);
	sqlite3_stmt *insertion =
		writer_insertion(writer, text_of("runs"), OWN_COLUMNS + runs->names.count);
	for (size_t i = 0; i < runs->count; i++) {
		struct run *run = &runs->items[i];

		writer_check(writer, sqlite3_bind_int64(insertion, 1, (int64_t)i + 1));
		writer_bind_text(writer, insertion, 1, text_of(run->dirname));
		writer_bind_text(writer, insertion, 2, text_of(run->filename));
		for (size_t column = 0; column < runs->names.count; column++)
			writer_bind_value(writer, insertion, OWN_COLUMNS + (int)column,
			                  value_at(run, column));
		writer_insert(writer, insertion);
		free_run(run);
	}
	sqlite3_finalize(insertion);
	free(runs->items);
	dictionary_free(&runs->names);
}

#include "filters/logpyle/logpyle-gather/writer.h"

#include <ctype.h>

#include "common/base/report.h"

void writer_check(const struct writer *writer, int code)
{
	if (code != SQLITE_OK)
		die("%s: cannot write: %s", writer->name, sqlite3_errmsg(writer->handle));
}

void writer_execute(const struct writer *writer, const char *sql)
{
	writer_check(writer, sqlite3_exec(writer->handle, sql, NULL, NULL, NULL));
}

struct writer writer_open(const char *path, const char *name)
{
	struct writer writer = {.name = name};
	int code = sqlite_open(path, SQLITE_OPEN_READWRITE, SQLITE_WITHOUT_LOCKS, &writer.handle);

	writer_check(&writer, code);
	writer_execute(&writer, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN");
	return writer;
}

void writer_close(struct writer *writer)
{
	writer_execute(writer, "COMMIT");
	writer_check(writer, sqlite3_close(writer->handle));
}

sqlite3_stmt *writer_insertion(const struct writer *writer, struct text table, size_t width)
{
	struct buffer sql = {0};
	sqlite3_stmt *insertion;

	buffer_add_string(&sql, "INSERT INTO ");
	sql_add_name(&sql, table);
	for (size_t i = 0; i < width; i++)
		buffer_add_string(&sql, i == 0 ? " VALUES (?" : ", ?");
	buffer_add_byte(&sql, ')');
	writer_check(writer,
	             sqlite3_prepare_v2(writer->handle, buffer_string(&sql), -1, &insertion, NULL));
	buffer_free(&sql);
	return insertion;
}

void writer_insert(const struct writer *writer, sqlite3_stmt *insertion)
{
	sqlite3_step(insertion);
	writer_check(writer, sqlite3_reset(insertion)); /* which returns the step's error */
}

void writer_bind_text(const struct writer *writer, sqlite3_stmt *insertion, int column,
                      struct text text)
{
	writer_check(writer, sqlite3_bind_text64(insertion, column + 1, text.data, text.size,
	                                         SQLITE_STATIC, SQLITE_UTF8));
}

void writer_bind_value(const struct writer *writer, sqlite3_stmt *insertion, int column,
                       const struct value *value)
{
	if (value->kind == VALUE_NONE)
		writer_check(writer, sqlite3_bind_null(insertion, column + 1));
	else if (value->kind == VALUE_BOOLEAN || value->kind == VALUE_INTEGER)
		writer_check(writer, sqlite3_bind_int64(insertion, column + 1, value->integer));
	else if (value->kind == VALUE_REAL)
		writer_check(writer, sqlite3_bind_double(insertion, column + 1, value->real));
	else
		writer_bind_text(writer, insertion, column, buffer_text(&value->text));
}

struct text name_fold(struct text name, struct buffer *folded)
{
	buffer_set(folded, name);
	for (size_t i = 0; i < name.size; i++)
		folded->data[i] = (char)tolower((unsigned char)name.data[i]);
	return buffer_text(folded);
}

void name_claim(struct buffer *name, struct dictionary *taken)
{
	struct buffer folded = {0};

	while (!dictionary_add_new(taken, name_fold(buffer_text(name), &folded)))
		buffer_add_byte(name, '_');
	buffer_free(&folded);
}

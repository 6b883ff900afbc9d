/* A new SQLite file being filled. Any failure ends the program, so it needs no journal. */
#ifndef LOGPYLE_GATHER_WRITER_H
#define LOGPYLE_GATHER_WRITER_H

#include "common/format/sqlite/database.h"
#include "filters/logpyle/value.h"

struct writer {
	sqlite3 *handle;
	const char *name; /* for messages */
};

struct writer writer_open(const char *path, const char *name);
void writer_close(struct writer *writer);

void writer_execute(const struct writer *writer, const char *sql);

/* A statement that adds a row of `width` values. The caller finalizes it. */
sqlite3_stmt *writer_insertion(const struct writer *writer, struct text table, size_t width);
void writer_insert(const struct writer *writer, sqlite3_stmt *insertion);

/* Columns count from 0. What is bound must last until the row is inserted. */
void writer_bind_text(const struct writer *writer, sqlite3_stmt *insertion, int column,
                      struct text text);
void writer_bind_value(const struct writer *writer, sqlite3_stmt *insertion, int column,
                       const struct value *value);

/* Ends the program unless `code` is SQLITE_OK. */
void writer_check(const struct writer *writer, int code);

/* SQLite takes names that differ only in ASCII case for the same. This is their common form. */
struct text name_fold(struct text name, struct buffer *folded);

/* Adds _ to `name` until it is not among the folded names in `taken`, and enters it there. */
void name_claim(struct buffer *name, struct dictionary *taken);

#endif

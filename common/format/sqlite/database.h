/*
 * A SQLite file that is untrusted and may be in use. It is only read, and its views, triggers
 * and generated columns are never run, nor from SQLite 3.31 on its virtual tables. Every failure
 * goes to its input.
 */
#ifndef COMMON_FORMAT_SQLITE_DATABASE_H
#define COMMON_FORMAT_SQLITE_DATABASE_H

#include "common/base/dictionary.h"
#include "common/format/sqlite/sqlite.h"
#include "common/io/input.h"

struct database {
	struct input *input;
	sqlite3 *handle;
	const char *caution; /* NULL, or why rows may be lacking: the caller gives the warning */
	unsigned page_size;
	bool has_wal; /* some rows are in a -wal file */
};

/*
 * `path` is the one that `input` was opened with, or "-". `expected` names the kind of file for
 * messages, as in "a logpyle log". Close the database even if this fails.
 * It is left in a transaction: what is read is of one moment, and a writer's commit must wait.
 */
bool database_open(struct database *database, struct input *input, const char *path,
                   const char *expected);
void database_close(struct database *database);

/* Ends that transaction, before anything that may take long. Each query then locks by itself. */
void database_release(struct database *database);

/* The names of the tables, without the views. The caller frees them. */
struct dictionary database_tables(struct database *database);

/* The stored columns of a table; none if there is no such table. The caller frees them. */
struct dictionary database_columns(struct database *database, const char *table);
bool database_has_column(struct database *database, const char *table, const char *column);

/*
 * Starts to read `columns`, up to a NULL, in the table's own order. A name that starts with ? is
 * optional, and NULL where the table lacks it. The caller finalizes the result, which is NULL
 * on failure; database_next() takes that too.
 */
sqlite3_stmt *database_select(struct database *database, const char *table,
                              const char *const *columns);

/* False at the end or on failure. */
bool database_next(struct database *database, sqlite3_stmt *rows);

/* Empty for NULL. Valid until the next row. */
struct text column_text(sqlite3_stmt *rows, int column);

/* Empty for anything but a blob. Valid until the next row. */
struct text column_blob(sqlite3_stmt *rows, int column);

/* For a file that no one else knows of. Lustre may have no locks. */
#define SQLITE_WITHOUT_LOCKS "unix-none"

/* sqlite3_open_v2() for one thread, and for a path that is never taken for a URI. */
int sqlite_open(const char *path, int mode, const char *file_system, sqlite3 **handle);

/* Appends a name in quotes that no content can break out of. */
void sql_add_name(struct buffer *sql, struct text name);

#endif

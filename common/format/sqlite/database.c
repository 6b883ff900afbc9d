#include "common/format/sqlite/database.h"

#include <sys/stat.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/format/sqlite/copy.h"
#include "common/format/sqlite/magic.h"

/* Offsets in the file's header. Its version is 1 with a rollback journal and 2 with WAL. */
enum { PAGE_SIZE_AT = 16, READ_VERSION_AT = 19, HEADER_SIZE = 100 };

enum { LOCK_WAIT_SECONDS = 10 };

static bool fail(struct database *database)
{
	const char *message = sqlite3_errmsg(database->handle);

	switch (sqlite3_errcode(database->handle)) {
	case SQLITE_BUSY:
		return input_fail(database->input,
		                  "another program has kept it locked for %d seconds; try again",
		                  LOCK_WAIT_SECONDS);
	case SQLITE_CORRUPT:
		return input_fail(database->input, "the file is cut or damaged: %s", message);
	default:
		return input_fail(database->input, "cannot read: %s", message);
	}
}

static bool turn(struct database *database, int setting, bool on)
{
	return sqlite3_db_config(database->handle, setting, (int)on, (int *)NULL) == SQLITE_OK;
}

/* Views are never selected from in any case; see database_columns(). */
static bool distrust_schema(struct database *database)
{
#if SQLITE_VERSION_NUMBER >= 3031000
	if (!turn(database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, false) ||
	    !turn(database, SQLITE_DBCONFIG_ENABLE_VIEW, false) ||
	    sqlite3_drop_modules(database->handle, NULL) != SQLITE_OK)
		return false;
#endif
	return turn(database, SQLITE_DBCONFIG_DEFENSIVE, true) &&
	       turn(database, SQLITE_DBCONFIG_ENABLE_TRIGGER, false);
}

int sqlite_open(const char *path, int mode, const char *file_system, sqlite3 **handle)
{
	char *plain = string_format("%s%s", *path == '/' ? "" : "./", path);
	int code = sqlite3_open_v2(plain, handle, mode | SQLITE_OPEN_NOMUTEX, file_system);

	free(plain);
	return code;
}

static bool connect(struct database *database, const char *path, int mode, const char *file_system)
{
	return sqlite_open(path, mode, file_system, &database->handle) == SQLITE_OK &&
	       distrust_schema(database) &&
	       sqlite3_busy_timeout(database->handle, 1000 * LOCK_WAIT_SECONDS) == SQLITE_OK;
}

/* The query is what takes the lock and parses the schema. */
static bool begin(struct database *database)
{
	return sqlite3_exec(database->handle,
	                    "PRAGMA cell_size_check = ON; PRAGMA mmap_size = 0; BEGIN; "
	                    "SELECT 1 FROM sqlite_master LIMIT 1",
	                    NULL, NULL, NULL) == SQLITE_OK;
}

/* SQLite misses a cut inside the last page, and reads zeros there. */
static bool check_size(struct input *input, unsigned page_size, uint64_t size)
{
	return page_size == 0 || size % page_size == 0 ||
	       input_fail(input, "the file is cut: it ends in the middle of a page");
}

/* The name of a file that SQLite keeps beside the database, if it has anything in it. */
static char *find_companion(const char *path, const char *suffix)
{
	char *real = realpath(path, NULL);
	char *name = string_format("%s%s", real ? real : path, suffix);
	struct stat status;

	free(real);
	if (stat(name, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0)
		return name;
	free(name);
	return NULL;
}

/* False, with no failure, where SQLite would have to write or lock and cannot. */
static bool open_in_place(struct database *database, const char *path)
{
	bool opened = connect(database, path, SQLITE_OPEN_READONLY, NULL) && begin(database);
	int code = sqlite3_errcode(database->handle);

	if (opened)
		return true;
	if (code != SQLITE_READONLY && code != SQLITE_CANTOPEN && code != SQLITE_IOERR)
		return fail(database);
	sqlite3_close(database->handle);
	database->handle = NULL;
	return false;
}

/* Exclusive, so that SQLite recovers the copy once, and then never looks for it by name. */
static bool open_copy(struct database *database, const char *journal, const char *wal)
{
	struct copy copy = copy_make(database->input, journal, wal);

	if (!database->input->failure &&
	    check_size(database->input, database->page_size, copy.size) &&
	    !(connect(database, copy.path, SQLITE_OPEN_READWRITE, SQLITE_WITHOUT_LOCKS) &&
	      sqlite3_exec(database->handle, "PRAGMA locking_mode = EXCLUSIVE", NULL, NULL, NULL) ==
	              SQLITE_OK &&
	      begin(database)))
		fail(database);
	copy_remove(&copy);
	return !database->input->failure;
}

static bool open_file(struct database *database, const char *path, bool uses_wal)
{
	char *journal = find_companion(path, "-journal"), *wal = find_companion(path, "-wal");

	/* Without a -wal file all is in this one, and SQLite would create it and leave it there. */
	bool in_place = (wal || !uses_wal) && open_in_place(database, path);
	if (!in_place && !database->input->failure)
		open_copy(database, journal, wal);
	if (journal)
		database->caution = "a -journal file lies beside it, so the job still runs or was "
				    "killed, and its last rows may be lacking";
	database->has_wal = wal != NULL;
	free(journal);
	free(wal);
	return !database->input->failure;
}

bool database_open(struct database *database, struct input *input, const char *path,
                   const char *expected)
{
	struct text header = input_peek(input, HEADER_SIZE);
	off_t from, to;

	*database = (struct database){input};
	if (header.size == 0)
		return input_fail(input, "the input is empty, not %s", expected);
	if (!starts_as_sqlite(header))
		return input_fail(input, "not %s: it is no SQLite file", expected);
	if (header.size < HEADER_SIZE)
		return input_fail(input, "the file is cut: it ends in its header");
	const unsigned char *bytes = (const unsigned char *)header.data;
	bool uses_wal = bytes[READ_VERSION_AT] == 2;
	database->page_size = 256U * bytes[PAGE_SIZE_AT] + 65536U * bytes[PAGE_SIZE_AT + 1];
	if (strcmp(path, "-") != 0 && input_extent(input, &from, &to))
		return check_size(input, database->page_size, (uint64_t)to) &&
		       open_file(database, path, uses_wal);
	if (uses_wal)
		database->caution = "it is in WAL mode, and rows may be left in its -wal journal; "
				    "give the file by name, uncompressed, to read those too";
	return open_copy(database, NULL, NULL);
}

void database_release(struct database *database)
{
	if (database->handle && !sqlite3_get_autocommit(database->handle) &&
	    sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL) != SQLITE_OK)
		fail(database);
}

void database_close(struct database *database)
{
	sqlite3_close(database->handle);
}

/* In double quotes, a name that is no column would be taken for a string. */
void sql_add_name(struct buffer *sql, struct text name)
{
	buffer_add_byte(sql, '`');
	for (size_t i = 0; i < name.size; i++) {
		if (name.data[i] == '`')
			buffer_add_byte(sql, '`');
		buffer_add_byte(sql, name.data[i]);
	}
	buffer_add_byte(sql, '`');
}

/* Frees `sql`. */
static sqlite3_stmt *prepare(struct database *database, struct buffer *sql)
{
	sqlite3_stmt *rows = NULL;

	if (!database->input->failure &&
	    sqlite3_prepare_v2(database->handle, buffer_string(sql), -1, &rows, NULL) != SQLITE_OK)
		fail(database);
	buffer_free(sql);
	return rows;
}

bool database_next(struct database *database, sqlite3_stmt *rows)
{
	if (database->input->failure)
		return false;
	int code = sqlite3_step(rows);
	return code == SQLITE_ROW || (code != SQLITE_DONE && fail(database));
}

struct dictionary database_tables(struct database *database)
{
	struct dictionary tables = {0};
	struct buffer sql = {0};

	buffer_add_string(&sql, "SELECT name FROM sqlite_master WHERE type = 'table'");
	sqlite3_stmt *rows = prepare(database, &sql);
	while (database_next(database, rows))
		dictionary_add(&tables, column_text(rows, 0));
	sqlite3_finalize(rows);
	return tables;
}

struct dictionary database_columns(struct database *database, const char *table)
{
	struct dictionary columns = {0};
	struct buffer sql = {0};

	/* This fails for a view too, without looking into it. */
	if (sqlite3_table_column_metadata(database->handle, "main", table, NULL, NULL, NULL, NULL,
	                                  NULL, NULL) != SQLITE_OK)
		return columns;
	buffer_add_string(&sql, "PRAGMA table_info = "); /* which leaves generated columns out */
	sql_add_name(&sql, text_of(table));
	sqlite3_stmt *rows = prepare(database, &sql);
	while (database_next(database, rows))
		dictionary_add(&columns, column_text(rows, 1));
	sqlite3_finalize(rows);
	return columns;
}

/* SQL ignores the case of names. */
static bool is_among(const struct dictionary *columns, const char *name)
{
	for (size_t i = 0; i < columns->count; i++)
		if (text_equal_folded(dictionary_key(columns, i), text_of(name)))
			return true;
	return false;
}

bool database_has_column(struct database *database, const char *table, const char *column)
{
	struct dictionary columns = database_columns(database, table);
	bool found = is_among(&columns, column);

	dictionary_free(&columns);
	return found;
}

sqlite3_stmt *database_select(struct database *database, const char *table,
                              const char *const *columns)
{
	struct dictionary stored = database_columns(database, table);
	struct buffer sql = {0};

	if (stored.count == 0)
		input_fail(database->input, "the table %s is missing",
		           quote(text_of(table)).string);
	for (size_t i = 0; columns[i]; i++) {
		bool optional = *columns[i] == '?';
		const char *name = columns[i] + optional;

		buffer_add_string(&sql, i == 0 ? "SELECT " : ", ");
		if (is_among(&stored, name))
			sql_add_name(&sql, text_of(name));
		else if (optional)
			buffer_add_string(&sql, "NULL");
		else
			input_fail(database->input, "the table %s has no column %s",
			           quote(text_of(table)).string, name);
	}
	buffer_add_string(&sql, " FROM ");
	sql_add_name(&sql, text_of(table));
	buffer_add_string(&sql, " NOT INDEXED");
	dictionary_free(&stored);
	return prepare(database, &sql);
}

struct text column_text(sqlite3_stmt *rows, int column)
{
	const char *data = (const char *)sqlite3_column_text(rows, column);

	return (struct text){data ? data : "", (size_t)sqlite3_column_bytes(rows, column)};
}

struct text column_blob(sqlite3_stmt *rows, int column)
{
	if (sqlite3_column_type(rows, column) != SQLITE_BLOB)
		return text_of("");
	const char *blob = sqlite3_column_blob(rows, column);
	return (struct text){blob ? blob : "", (size_t)sqlite3_column_bytes(rows, column)};
}

/*
 * A logpyle file: one rank's log, or a summary gathered from many. The tables and columns that are
 * present decide how it is read, since the stored schema_version does not describe a summary.
 */
#ifndef FILTERS_LOGPYLE_LOG_H
#define FILTERS_LOGPYLE_LOG_H

#include "common/format/sqlite/database.h"
#include "filters/logpyle/value.h"

enum { RANK_UNKNOWN = -1 };

struct log_run {
	struct value unique_id;   /* None if the log has none */
	int64_t rank_count;       /* 0 if it does not say */
	char *dirname, *filename; /* of a summary's first log; NULL in a rank's log */
	struct dictionary ranks;  /* those that are here; see log_rank() */
	size_t number;            /* from 1, among all inputs; see roster.h */
};

struct log_quantity {
	char *name;                                 /* also that of its table */
	struct value unit, description, aggregator; /* any may be None */
};

struct log_constant {
	size_t run; /* an index into `runs`, as everywhere below */
	int64_t rank;
	char *name;
	struct value value;   /* the last that it was set to */
	struct buffer pickle; /* that value as it was stored, if it was pickled */

	/* A summary of ours has each constant for the run, and again for each rank. */
	bool has_details, is_detail;
};

struct log {
	struct database database;
	bool gathered;
	struct log_run *runs;
	struct log_quantity *quantities;
	struct log_constant *constants;
	size_t run_count, quantity_count, constant_count;

	size_t run_capacity, quantity_capacity, constant_capacity;
	struct dictionary run_ids, constant_keys;
};

/* Reads all but the samples and messages. The terms are those of database_open(). */
bool log_open(struct log *log, struct input *input, const char *path);
void log_close(struct log *log);

/* A blob is unpickled, and anything else taken as it is. */
void column_value(sqlite3_stmt *rows, int column, struct value *value);

/* One of the run->ranks.count ranks, in no order. */
int64_t log_rank(const struct log_run *run, size_t index);

/* The unit as tables have it. logpyle's and MIRGE-Com's "MByte" of memory are mebibytes. */
struct text log_unit(const struct log_quantity *quantity);

/* The run that a row's run_id stands for. A rank's log has one run, and NULL there. */
bool log_find_run(struct log *log, sqlite3_stmt *rows, int column, size_t *run);

struct sample {
	size_t run;
	int64_t step, rank;
	double value; /* nan for NULL, which is how SQLite stores a nan */
};

/* A quantity's samples, in the order stored. The caller finalizes the statement. */
sqlite3_stmt *log_select_samples(struct log *log, const struct log_quantity *quantity);
bool log_next_sample(struct log *log, const struct log_quantity *quantity, sqlite3_stmt *rows,
                     struct sample *sample);

/* The two tables of messages, and the columns that log_select_messages() gives for either. */
struct message_table {
	const char *name;
	const char *level; /* what it calls MESSAGE_LEVEL */
};
extern const struct message_table log_message_tables[2];

enum {
	MESSAGE_RUN,
	MESSAGE_RANK,
	MESSAGE_STEP,
	MESSAGE_TIME,
	MESSAGE_LEVEL,
	MESSAGE_TEXT,
	MESSAGE_FILE,
	MESSAGE_LINE,
	MESSAGE_COLUMNS
};

/* NULL on failure, or if the log is from before that table. */
sqlite3_stmt *log_select_messages(struct log *log, const struct message_table *table);

/* Whether a constant of this name gets a _ after it as a column of `runs`. */
bool log_is_keyword(struct text name);

#endif

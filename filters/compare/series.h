/*
 * Tables as series of measurements. A long table has a series for each key. A wide one has one for
 * each key and column, and the column's name ends its key. Series are numbered alike across all the
 * tables of a set. Bad input ends the program. Nothing in a set is freed, so keep it static.
 */
#ifndef COMPARE_SERIES_H
#define COMPARE_SERIES_H

#include "common/number/unit.h"
#include "common/table/table.h"

struct series {
	struct unit_mix mix;  /* its measurements are in `mix.unit` */
	uint32_t column;      /* among the set's */
	uint32_t metric;      /* the number of its metric in this table, plus one; or 0 */
	enum direction named; /* by a metric such as ns_per_day, for want of a unit */
	bool has_number, has_text;
	bool is_higher, is_lower; /* by --higher and --lower */
};

/* Where a measurement stands in a history. */
struct position {
	uint32_t night, row;
};

struct measurement {
	struct number value; /* it may be missing */
	bool is_text;        /* such as FAILED, in the place of a number */
	struct position position;
};

/* A column that may hold measurements. */
struct value_column {
	uint64_t numbers, texts; /* how many cells */
	struct dictionary words; /* the first few different texts */
	char *first_text;        /* "file:line: 'cell'" */
};

struct series_set {
	/* Set these, and zero the rest. */
	struct strings key_names, value_names, higher, lower;
	struct strings label_names;            /* columns that are never guessed to hold values */
	const char *key_option, *noun, *nouns; /* for messages, such as -g, series, series */
	bool names_lone_column;                /* with no key, even one column makes a wide table */
	bool takes_every_row; /* a row that was added to a total is taken as a missing value */
	void *owner;
	void (*take)(void *owner, size_t series, const struct measurement *measurement);
	/* What was taken for the series so far is in `unit`, and must go to its base. */
	void (*rescale)(void *owner, size_t series, const struct unit *unit);

	struct dictionary header; /* the names of the cells of a key */
	struct dictionary keys;   /* those cells, each followed by a tab */
	struct series *series;
	struct dictionary column_names;
	struct value_column *columns;
	size_t capacity, column_capacity;
	bool is_wide;
	bool is_guessed;   /* no columns were named, so any that hold numbers are read */
	bool is_converted; /* after series_finish(): units differed, so results must name theirs */
	struct directive *directives;
};

/*
 * To read a table: open it, give each row to series_read_row(), and close it. `is_taken` marks the
 * columns that hold no values, and gains the keys and the values that were named. Without
 * `value_names` the first table decides: its column `value`, or else every column of numbers.
 *
 * The rows of a GPU or profile table are parts of a run, so each run's are added up, and their
 * total is taken when the reader closes.
 */
struct series_reader *series_open(struct series_set *set, struct table *table, bool *is_taken);
void series_read_row(struct series_reader *reader, struct position position);
bool series_adds_rows(const struct series_reader *reader);
void series_close(struct series_reader *reader);

/* After the last table: settles the units of the results. */
void series_finish(struct series_set *set);

/* A guessed column of names, such as hosts or commits, holds no measurements at all. */
bool column_holds_names(const struct series_set *set, size_t column);

static inline bool series_is_measured(const struct series_set *set, size_t series)
{
	return !column_holds_names(set, set->series[series].column);
}

static inline enum direction series_direction(const struct series *series)
{
	return series->is_higher  ? MORE_IS_BETTER
	       : series->is_lower ? LESS_IS_BETTER
	       : series->mix.unit ? series->mix.unit->direction
	                          : series->named;
}

/* The cells of its key with spaces between, valid until the next call. */
struct text series_name(const struct series_set *set, size_t series);

/* Adds the name of a column to a header. A name that is there already ends the program. */
void header_add(struct dictionary *header, struct text name);

/* Adds `metric`, or `column` if that is taken, for the names of a wide table's value columns. */
void header_add_metric(struct dictionary *header);

/* Starts the header of a table of results with the names of the key. */
void header_add_keys(struct dictionary *header, const struct series_set *set);

#endif

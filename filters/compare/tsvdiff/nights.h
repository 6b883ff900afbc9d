/*
 * Which keys of a history lack its last nights. A key does if some other key went on from the night
 * where it stopped. That needs no order of nights, so commits serve as well as dates, and the rows
 * may be sorted by night or by key. Nothing here is freed, so keep it static.
 */
#ifndef TSVDIFF_NIGHTS_H
#define TSVDIFF_NIGHTS_H

#include "common/table/table.h"

enum { NIGHT_CANDIDATES = 16 };

/* A column that may name the night. */
struct calendar {
	size_t column;
	bool is_ruled_out;
	size_t visits, moves; /* of any key to a cell; and of those, from another */
	struct dictionary cells;
	size_t *sequels; /* for each cell, where the first key to leave it went */
	size_t *latest;  /* for each key, its cell. Both are numbers plus one, or 0. */
	size_t current;  /* the last row's cell, likewise */
	bool is_crowded; /* the rows of more than one key have just had that cell */
	size_t cell_capacity, key_capacity;
};

struct nights {
	struct calendar calendars[NIGHT_CANDIDATES];
	size_t count;
	bool is_named;   /* by -x, as the one calendar */
	bool has_repeat; /* a key had two rows in a night of that calendar */

	struct dictionary keys;

	/* With no such column, a night is a round of the keys in the order of the first. */
	size_t round, previous_key, *rounds, round_capacity;
	bool has_latecomer;

	const struct calendar *chosen;
};

/* Past NIGHT_CANDIDATES, columns are passed over. */
void nights_consider(struct nights *nights, size_t column);
void nights_rule_out(struct nights *nights, size_t column);

/* Ends the program where a named night is a count or a date, and goes backwards. */
void nights_add(struct nights *nights, struct table *table, struct text key);

/* After the last row, takes the column that most keys share. False if nothing tells the nights. */
bool nights_choose(struct nights *nights);

/* How many nights have passed since the key's last row, up to `most`. */
size_t nights_missed(const struct nights *nights, struct text key, size_t most);

#endif

/* Rows in memory, each with the bytes that give its place (see order.h), and their stable sort. */
#ifndef COMMON_TABLE_PILE_H
#define COMMON_TABLE_PILE_H

#include "common/base/buffer.h"

/* A record is this head, the place, and the row with its newline. It lies at any alignment. */
struct record_head {
	uint32_t place_size, row_size;
};

static inline struct record_head record_head(const char *record)
{
	struct record_head head;

	memcpy(&head, record, sizeof head);
	return head;
}

static inline struct text record_place(const char *record)
{
	return (struct text){record + sizeof(struct record_head), record_head(record).place_size};
}

static inline struct text record_row(const char *record)
{
	return (struct text){text_end(record_place(record)), record_head(record).row_size};
}

static inline struct text record_whole(const char *record)
{
	return text_between(record, text_end(record_row(record)));
}

struct pile_entry {
	uint64_t prefix; /* the eight bytes of the place that the sort has come to */
	const char *record;
};

/* A zeroed pile is empty. Append a whole record to `records`, then call pile_count(). */
struct pile {
	struct buffer records;
	size_t count;

	struct pile_entry *entries; /* and as many again to sort through */
	size_t capacity;
	size_t advised; /* the capacity of `records` when the system last heard of it */
};

void pile_count(struct pile *pile);

/* The bytes that it will take once it is sorted. */
static inline size_t pile_memory(const struct pile *pile)
{
	return pile->records.size + 2 * pile->count * sizeof *pile->entries;
}

void pile_sort(struct pile *pile);

/* A record of a sorted pile. It is padded. They are quickest to fetch in their order. */
static inline const char *pile_record(const struct pile *pile, size_t index)
{
	enum { AHEAD = 16, CACHE_LINE = 64 };

	if (index + AHEAD < pile->count) {
		__builtin_prefetch(pile->entries[index + AHEAD].record);
		__builtin_prefetch(pile->entries[index + AHEAD].record + CACHE_LINE);
	}
	return pile->entries[index].record;
}

void pile_free(struct pile *pile);

#endif

/* Rows in memory, each with its sort key (see row_order.h), and their stable sort. */
#ifndef COMMON_TABLE_SORT_BUFFER_H
#define COMMON_TABLE_SORT_BUFFER_H

#include "common/base/buffer.h"

/* A record is this head, the key, and the row with its newline. It lies at any alignment. */
struct record_head {
	uint32_t key_size, row_size;
};

static inline struct record_head record_head(const char *record)
{
	struct record_head head;

	memcpy(&head, record, sizeof head);
	return head;
}

static inline struct text record_key(const char *record)
{
	return (struct text){record + sizeof(struct record_head), record_head(record).key_size};
}

static inline struct text record_row(const char *record)
{
	return (struct text){text_end(record_key(record)), record_head(record).row_size};
}

static inline struct text record_whole(const char *record)
{
	return text_between(record, text_end(record_row(record)));
}

struct sort_entry {
	uint64_t prefix; /* the eight bytes of the key that the sort has come to */
	const char *record;
};

/* A zeroed one is empty. Append a whole record to `records`, then call sort_buffer_count(). */
struct sort_buffer {
	struct buffer records;
	size_t count;

	struct sort_entry *entries; /* and as many again to sort through */
	size_t capacity;
	size_t advised; /* the capacity of `records` when the system last heard of it */
};

void sort_buffer_count(struct sort_buffer *held);

/* The bytes that it will take once it is sorted. */
static inline size_t sort_buffer_memory(const struct sort_buffer *held)
{
	return held->records.size + 2 * held->count * sizeof *held->entries;
}

void sort_buffer_sort(struct sort_buffer *held);

/* A record of a sorted buffer. It is padded. They are quickest to fetch in their order. */
static inline const char *sort_buffer_record(const struct sort_buffer *held, size_t index)
{
	enum { AHEAD = 16, CACHE_LINE = 64 };

	if (index + AHEAD < held->count) {
		__builtin_prefetch(held->entries[index + AHEAD].record);
		__builtin_prefetch(held->entries[index + AHEAD].record + CACHE_LINE);
	}
	return held->entries[index].record;
}

void sort_buffer_free(struct sort_buffer *held);

#endif

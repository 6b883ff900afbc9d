/*
 * A radix sort from the first byte on. Eight bytes of each key are kept beside its pointer, so
 * that most passes never touch the records, and bits that all keys share cost no pass.
 */
#include "common/table/sort_buffer.h"

#include <endian.h>

#include "common/base/memory.h"

enum { FEW = 16, MOST_RADIX_BITS = 10, AHEAD = 16, MANY_BYTES = 8 << 20 };

/* Entries whose keys agree in their first `depth` bytes, with room to move them through. */
struct range {
	struct sort_entry *entries, *spare;
	size_t count, depth;
};

static struct text key_from(const char *record, size_t depth)
{
	struct text key = record_key(record);

	return text_after(key, depth < key.size ? depth : key.size);
}

static uint64_t prefix_of(struct text text)
{
	uint64_t word;

	memcpy(&word, text.data, sizeof word);
	word = be64toh(word);
	return text.size >= sizeof word ? word : word & ~(UINT64_MAX >> 8 * text.size);
}

static bool comes_before(struct sort_entry a, struct sort_entry b, size_t depth)
{
	if (a.prefix != b.prefix)
		return a.prefix < b.prefix;
	return text_compare(key_from(a.record, depth), key_from(b.record, depth)) < 0;
}

static void sort_few(struct range range)
{
	for (size_t i = 1; i < range.count; i++) {
		struct sort_entry moved = range.entries[i];
		size_t at = i;

		for (; at > 0 && comes_before(moved, range.entries[at - 1], range.depth); at--)
			range.entries[at] = range.entries[at - 1];
		range.entries[at] = moved;
	}
}

/* Moves on to the next eight bytes. False if the keys are all the same. */
static bool descend(struct range *range)
{
	bool differ = false;

	range->depth += sizeof range->entries->prefix;
	struct text first = key_from(range->entries->record, range->depth);
	if (first.size == 0)
		return false;
	for (size_t i = 0; i < range->count; i++) {
		struct text rest = key_from(range->entries[i].record, range->depth);

		if (i + AHEAD < range->count) {
			__builtin_prefetch(range->entries[i + AHEAD].record);
			__builtin_prefetch(range->entries[i + AHEAD].record + range->depth +
			                   sizeof(struct record_head) + sizeof(uint64_t));
		}
		range->entries[i].prefix = prefix_of(rest);
		differ = differ || !text_equal(rest, first);
	}
	return differ;
}

static uint64_t differing_bits(struct range range)
{
	uint64_t bits = 0;

	for (size_t i = 1; i < range.count; i++)
		bits |= range.entries[i].prefix ^ range.entries->prefix;
	return bits;
}

static int bit_length(uint64_t value)
{
	return 64 - __builtin_clzll(value);
}

/*
 * Orders by the highest of the bits that differ, into no more buckets than there are entries.
 * Returns their number, and gives the end of each.
 */
static size_t distribute(struct range range, uint64_t bits, size_t *ends)
{
	int radix_bits =
		range.count >> MOST_RADIX_BITS ? MOST_RADIX_BITS : bit_length(range.count) - 1;
	int shift = bit_length(bits) > radix_bits ? bit_length(bits) - radix_bits : 0;
	size_t mask = ((size_t)1 << radix_bits) - 1, start = 0;

	memset(ends, 0, (mask + 1) * sizeof *ends);
	for (size_t i = 0; i < range.count; i++)
		ends[range.entries[i].prefix >> shift & mask]++;
	for (size_t i = 0; i <= mask; i++) {
		size_t count = ends[i];

		ends[i] = start;
		start += count;
	}
	for (size_t i = 0; i < range.count; i++)
		range.spare[ends[range.entries[i].prefix >> shift & mask]++] = range.entries[i];
	memcpy(range.entries, range.spare, range.count * sizeof *range.entries);
	return mask + 1;
}

/* A bucket of over half the range is left to the loop, which keeps the recursion shallow. */
static void sort_range(struct range range)
{
	while (range.count > FEW) {
		uint64_t bits = differing_bits(range);
		struct range largest = {0};
		size_t ends[1 << MOST_RADIX_BITS];

		if (bits == 0) {
			if (!descend(&range))
				return;
			continue;
		}
		size_t count = distribute(range, bits, ends);
		for (size_t i = 0, start = 0; i < count; start = ends[i++]) {
			struct range bucket = {range.entries + start, range.spare, ends[i] - start,
			                       range.depth};

			if (bucket.count > range.count / 2)
				largest = bucket;
			else if (bucket.count > 1)
				sort_range(bucket);
		}
		range = largest;
	}
	sort_few(range);
}

/* A sort reads all over the records, and would spend a quarter of its time on small pages. */
void sort_buffer_count(struct sort_buffer *held)
{
	const struct buffer *records = &held->records;

	held->count++;
	if (records->capacity < MANY_BYTES || records->capacity == held->advised)
		return;
	held->advised = records->capacity;
	ask_for_huge_pages(records->data, records->capacity + BUFFER_PADDING);
}

void sort_buffer_sort(struct sort_buffer *held)
{
	const char *record = held->records.data;

	if (held->count == 0)
		return;
	if (held->capacity < held->count) {
		held->capacity = held->count;
		free(held->entries);
		held->entries = allocate_large(2 * held->count * sizeof *held->entries);
	}
	for (size_t i = 0; i < held->count; i++) {
		held->entries[i] = (struct sort_entry){prefix_of(record_key(record)), record};
		record = text_end(record_row(record));
	}
	sort_range((struct range){held->entries, held->entries + held->count, held->count});
}

void sort_buffer_free(struct sort_buffer *held)
{
	buffer_free(&held->records);
	free(held->entries);
	*held = (struct sort_buffer){0};
}

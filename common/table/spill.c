#include "common/table/spill.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/spool.h"

/* A merge holds at most MOST_MERGED * READ_SIZE bytes, unless rows are longer than a read. */
enum { MOST_MERGED = 64, READ_SIZE = 64 * 1024 };

/* The unread part of one run. */
struct cursor {
	uint64_t from, to; /* what is still in the spool */
	struct buffer buffer;
	size_t start; /* of the current record in the buffer */
};

static const char *current(const struct cursor *cursor)
{
	return cursor->buffer.data + cursor->start;
}

/* Whether `size` bytes from the current record on are in the buffer, or could be put there. */
static bool fill(struct cursor *cursor, struct output *spool, size_t size)
{
	if (cursor->buffer.size - cursor->start >= size)
		return true;
	if (cursor->from == cursor->to)
		return false;
	size = size > READ_SIZE ? size : READ_SIZE;
	size = size < cursor->to - cursor->from ? size : (size_t)(cursor->to - cursor->from);
	buffer_drop(&cursor->buffer, cursor->start);
	cursor->start = 0;
	if (spool_read(spool, cursor->from, buffer_reserve(&cursor->buffer, size), size) != size)
		die("%s is shorter than what was written to it", spool->name);
	cursor->buffer.size += size;
	cursor->from += size;
	return true;
}

static bool has_record(struct cursor *cursor, struct output *spool)
{
	if (!fill(cursor, spool, sizeof(struct record_head)))
		return false;
	struct record_head head = record_head(current(cursor));
	return fill(cursor, spool, sizeof head + head.key_size + head.row_size);
}

/* Cursors lie in the order of their runs, which settles a tie. */
static bool comes_before(const struct cursor *a, const struct cursor *b)
{
	int order = text_compare(record_key(current(a)), record_key(current(b)));

	return order < 0 || (order == 0 && a < b);
}

static void sift_down(struct cursor **heap, size_t count, size_t at)
{
	struct cursor *moved = heap[at];

	for (size_t child; (child = 2 * at + 1) < count; at = child) {
		child += child + 1 < count && comes_before(heap[child + 1], heap[child]);
		if (!comes_before(heap[child], moved))
			break;
		heap[at] = heap[child];
	}
	heap[at] = moved;
}

/* Merges up to MOST_MERGED runs, from the one numbered `first`. */
static void merge(struct spill *spill, size_t first, bool (*take)(void *, const char *),
                  void *context)
{
	struct cursor cursors[MOST_MERGED] = {{0}}, *heap[MOST_MERGED];
	size_t count = 0;

	for (size_t i = 0, run = first; i < MOST_MERGED && run < spill->count; i++, run++) {
		cursors[i] = (struct cursor){run > 0 ? spill->ends[run - 1] : 0, spill->ends[run]};
		if (has_record(&cursors[i], &spill->spool))
			heap[count++] = &cursors[i];
	}
	for (size_t i = count / 2; i-- > 0;)
		sift_down(heap, count, i);
	while (count > 0 && take(context, current(*heap))) {
		(*heap)->start += record_whole(current(*heap)).size;
		if (!has_record(*heap, &spill->spool))
			*heap = heap[--count];
		sift_down(heap, count, 0);
	}
	for (size_t i = 0; i < MOST_MERGED; i++)
		buffer_free(&cursors[i].buffer);
}

static void begin_run(struct spill *spill)
{
	if (spill->count == 0)
		spill->spool = spool_create();
	spill->ends = grow(spill->ends, &spill->capacity, spill->count + 1, sizeof *spill->ends);
}

static bool write_record(void *spool, const char *record)
{
	output_add(spool, record_whole(record));
	return true;
}

static void end_run(struct spill *spill)
{
	spill->ends[spill->count++] = spool_size(&spill->spool);
}

static void release(struct spill *spill)
{
	output_close(&spill->spool);
	free(spill->ends);
	*spill = (struct spill){0};
}

void spill_add(struct spill *spill, const struct sort_buffer *rows)
{
	begin_run(spill);
	for (size_t i = 0; i < rows->count; i++)
		write_record(&spill->spool, sort_buffer_record(rows, i));
	end_run(spill);
}

void spill_merge(struct spill *spill, bool (*take)(void *context, const char *record),
                 void *context)
{
	while (spill->count > MOST_MERGED) {
		struct spill fewer = {0};

		for (size_t first = 0; first < spill->count; first += MOST_MERGED) {
			begin_run(&fewer);
			merge(spill, first, write_record, &fewer.spool);
			end_run(&fewer);
		}
		release(spill);
		*spill = fewer;
	}
	merge(spill, 0, take, context);
	release(spill);
}

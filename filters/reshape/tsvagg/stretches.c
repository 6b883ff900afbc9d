/*
 * Reads a large file in several stretches at once.
 *
 * The threads only speculate. If one meets anything wrong, its work is dropped and the main reader
 * goes through the rest itself, so every message has the line number and order of a single pass.
 * A cut inside a CSV record's quotes is wrong in that way too, for the stretch that ends there.
 * The main reader also takes the file's tail, where a warning may be due.
 */
#include "filters/reshape/tsvagg/tally.h"

#include "common/base/memory.h"
#include "common/base/threads.h"

enum { LEAST_STRETCH = 1024 * 1024, TAIL = 64 * 1024, CACHE_LINE = 128 };

struct stretch {
	off_t from, to;
	const struct query *query;
	pthread_t thread;
	bool started;
	struct table table;
	struct tally tally;
	char apart[CACHE_LINE]; /* from the next thread's */
};

/* Where the first line that starts after `offset` does, or -1. */
static off_t next_line(const struct input *input, off_t offset)
{
	struct input probe;
	struct text line;
	off_t end;

	input_open_twin(&probe, input);
	input_select(&probe, offset, -1);
	if (!input_line(&probe, &line) || probe.unterminated ||
	    !input_extent(&probe, &offset, &end))
		offset = -1;
	input_close(&probe);
	return offset;
}

static bool cut(const struct input *input, struct stretch *stretches, size_t count, off_t from,
                off_t to)
{
	for (size_t i = 0; i < count; i++) {
		stretches[i].from = i == 0 ? from : stretches[i - 1].to;
		stretches[i].to =
			next_line(input, from + (to - TAIL - from) / (off_t)count * (off_t)(i + 1));
		if (stretches[i].to < 0)
			return false;
	}
	return true;
}

static void *work(void *argument)
{
	struct stretch *stretch = argument;

	tally_init(&stretch->tally, stretch->query);
	tally_read(&stretch->tally, &stretch->table);
	groups_close(&stretch->tally.groups);
	return NULL;
}

static void start(struct stretch *stretch, const struct table *table, const struct query *query)
{
	stretch->query = query;
	table_open_twin(&stretch->table, table);
	input_select(&stretch->table.input, stretch->from, stretch->to);
	stretch->started = thread_start(&stretch->thread, work, stretch);
}

/* Takes a stretch's work if it follows on from `*done`, and is sound. */
static void collect(struct tally *tally, struct table *table, struct stretch *stretch, off_t *done)
{
	if (stretch->started)
		pthread_join(stretch->thread, NULL);
	if (stretch->started && stretch->from == *done && !stretch->table.input.failure) {
		tally_merge(tally, &stretch->tally);
		table->input.line += stretch->table.input.line;
		table->nan_count += stretch->table.nan_count;
		*done = stretch->to;
	} else if (stretch->started) {
		tally_free(&stretch->tally);
	}
	table_free(&stretch->table);
}

static void read_together(struct tally *tally, struct table *table, struct stretch *stretches,
                          size_t count)
{
	off_t done = stretches[0].to;

	for (size_t i = 1; i < count; i++)
		start(&stretches[i], table, tally->query);
	input_select(&table->input, stretches[0].from, stretches[0].to);
	tally_read(tally, table);
	/* Where a CSV record went past the cut, the rest of the file was read too. */
	if (table->input.source.stop < 0)
		done = -1;
	for (size_t i = 1; i < count; i++)
		collect(tally, table, &stretches[i], &done);
	if (done >= 0)
		input_select(&table->input, done, -1);
}

void tally_read_in_threads(struct tally *tally, struct table *table)
{
	off_t from, to;

	if (input_extent(&table->input, &from, &to)) {
		size_t count = (size_t)(to - from) / LEAST_STRETCH;

		count = count < 2 || count < threads_allowed() ? count : threads_allowed();
		struct stretch *stretches = allocate(count, sizeof *stretches);
		if (count > 1 && cut(&table->input, stretches, count, from, to))
			read_together(tally, table, stretches, count);
		free(stretches);
	}
	tally_read(tally, table);
}

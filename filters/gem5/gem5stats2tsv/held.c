#include "filters/gem5/gem5stats2tsv/held.h"

#include "common/io/spool.h"

/* The values of a few dumps, which is all that most files have. */
enum { MOST_IN_MEMORY = 1024 * 1024 };

static void spill(struct held_dumps *held)
{
	if (!held->spool.name)
		held->spool = spool_create();
	output_write(&held->spool, (struct text){(const char *)&held->newest.size, sizeof(size_t)});
	output_write(&held->spool, buffer_text(&held->newest));
	held->newest.size = 0;
}

void held_add(struct held_dumps *held, const struct dump_values *dump)
{
	const uint64_t head[] = {dump->number, dump->tick.size, dump->readings.size};

	if (held->newest.size > MOST_IN_MEMORY)
		spill(held);
	buffer_add(&held->newest, (struct text){(const char *)head, sizeof head});
	buffer_add(&held->newest, dump->tick);
	buffer_add(&held->newest, dump->readings);
}

static struct text next_batch(struct held_dumps *held)
{
	struct text newest = buffer_text(&held->newest);
	size_t size;

	if (!held->spool.name || spool_read(&held->spool, held->offset, &size, sizeof size) == 0) {
		held->newest.size = 0;
		return newest;
	}
	char *batch = buffer_reserve(&held->batch, size);
	spool_read(&held->spool, held->offset + sizeof size, batch, size);
	held->offset += sizeof size + size;
	return (struct text){batch, size};
}

bool held_take(struct held_dumps *held, struct dump_values *dump)
{
	uint64_t head[3];

	if (held->unread.size == 0 && (held->unread = next_batch(held)).size == 0)
		return false;
	memcpy(head, held->unread.data, sizeof head);
	const char *tick = held->unread.data + sizeof head;
	*dump = (struct dump_values){head[0], {tick, head[1]}, {tick + head[1], head[2]}};
	held->unread = text_between(text_end(dump->readings), text_end(held->unread));
	return true;
}

void held_free(struct held_dumps *held)
{
	if (held->spool.name)
		output_close(&held->spool);
	buffer_free(&held->newest);
	buffer_free(&held->batch);
	*held = (struct held_dumps){0};
}

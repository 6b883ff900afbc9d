#include "filters/darshan/apmpi2tsv/backlog.h"

enum { MOST_IN_MEMORY = 1024 * 1024 };

/* The tallies of the calls that were made follow it. */
struct head {
	int64_t number;
	char node[NODE_SIZE + 1];
	bool made[CALL_COUNT];
};

static void spill(struct backlog *backlog)
{
	if (backlog->spooled == 0)
		backlog->spool = spool_create();
	output_write(&backlog->spool, buffer_text(&backlog->recent));
	backlog->spooled += backlog->recent.size;
	backlog->recent.size = 0;
}

void backlog_add(struct backlog *backlog, const struct rank *rank, const bool chosen[CALL_COUNT])
{
	struct head head = {rank->number};

	if (backlog->recent.size >= MOST_IN_MEMORY)
		spill(backlog);
	memcpy(head.node, rank->node, sizeof head.node);
	for (size_t i = 0; i < CALL_COUNT; i++)
		head.made[i] = chosen[i] && rank->tallies[i].count > 0;
	buffer_add(&backlog->recent, (struct text){(const char *)&head, sizeof head});
	for (size_t i = 0; i < CALL_COUNT; i++)
		if (head.made[i])
			buffer_add(&backlog->recent, (struct text){(const char *)&rank->tallies[i],
			                                           sizeof(struct tally)});
}

static bool take_bytes(struct backlog *backlog, void *to, size_t size)
{
	struct buffer *recent = &backlog->recent;

	if (recent->size - backlog->next < size && backlog->taken < backlog->spooled) {
		buffer_drop(recent, backlog->next);
		size_t got = spool_read(&backlog->spool, backlog->taken,
		                        buffer_reserve(recent, OUTPUT_BATCH), OUTPUT_BATCH);
		recent->size += got;
		backlog->taken += got;
		backlog->next = 0;
	}
	if (recent->size - backlog->next < size)
		return false;
	memcpy(to, recent->data + backlog->next, size);
	backlog->next += size;
	return true;
}

bool backlog_take(struct backlog *backlog, struct rank *rank)
{
	struct head head;

	if (backlog->spooled > 0 && backlog->taken == 0)
		spill(backlog);
	if (!take_bytes(backlog, &head, sizeof head))
		return false;
	*rank = (struct rank){head.number};
	memcpy(rank->node, head.node, sizeof head.node);
	for (size_t i = 0; i < CALL_COUNT; i++)
		if (head.made[i])
			take_bytes(backlog, &rank->tallies[i], sizeof(struct tally));
	return true;
}

void backlog_free(struct backlog *backlog)
{
	if (backlog->spooled > 0)
		output_close(&backlog->spool);
	buffer_free(&backlog->recent);
}

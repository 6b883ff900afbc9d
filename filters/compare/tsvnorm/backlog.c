#include "filters/compare/tsvnorm/backlog.h"

#include "common/base/report.h"
#include "common/io/spool.h"

enum { BATCH_SIZE = 4 * 1024 * 1024 };

/* In the spool, each batch follows its size. */
void backlog_advance(struct backlog *backlog)
{
	size_t size = backlog->latest.size;

	if (size < BATCH_SIZE)
		return;
	if (backlog->spooled == 0)
		backlog->spool = spool_create();
	output_write(&backlog->spool, (struct text){(const char *)&size, sizeof size});
	output_write(&backlog->spool, buffer_text(&backlog->latest));
	backlog->spooled += sizeof size + size;
	backlog->latest.size = 0;
}

static void read_back(struct backlog *backlog, void *to, size_t size)
{
	if (spool_read(&backlog->spool, backlog->taken, to, size) != size)
		die("%s is shorter than what was written to it", backlog->spool.name);
	backlog->taken += size;
}

bool backlog_take(struct backlog *backlog, struct text *records)
{
	if (backlog->taken < backlog->spooled) {
		read_back(backlog, &records->size, sizeof records->size);
		read_back(backlog, buffer_reserve(&backlog->batch, records->size), records->size);
		records->data = backlog->batch.data;
		return true;
	}
	*records = buffer_text(&backlog->latest);
	backlog->latest.size = 0;
	if (records->size > 0)
		return true;
	if (backlog->spooled > 0)
		output_close(&backlog->spool);
	buffer_free(&backlog->latest);
	buffer_free(&backlog->batch);
	return false;
}

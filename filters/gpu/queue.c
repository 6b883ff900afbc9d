#include "filters/gpu/queue.h"

void work_queue_add(struct work_queue *queue, const struct gpu_work *work)
{
	buffer_add(&queue->records.tail, TEXT_OF_OBJECT(*work));
	buffer_add(&queue->records.tail, work->name);
	spill_buffer_advance(&queue->records);
}

struct gpu_work work_queue_take(struct work_queue *queue)
{
	struct gpu_work work = {0};

	queue->reader.from = &queue->records;
	spill_reader_copy(&queue->reader, &work, sizeof work);
	spill_reader_take(&queue->reader, work.name.size, &work.name);
	return work;
}

void work_queue_free(struct work_queue *queue)
{
	queue->reader.from = &queue->records;
	spill_reader_close(&queue->reader);
}

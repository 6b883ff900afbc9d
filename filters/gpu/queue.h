/* Work that must wait until the whole input is known, in the order of its arrival. */
#ifndef FILTERS_GPU_QUEUE_H
#define FILTERS_GPU_QUEUE_H

#include "common/extract/gpu.h"
#include "common/io/spill_buffer.h"

/* A zeroed queue is empty and ready. */
struct work_queue {
	struct spill_buffer records;
	struct spill_reader reader;
};

void work_queue_add(struct work_queue *queue, const struct gpu_work *work);

/* Only once all is added, and not past the last. The name lasts until the next call. */
struct gpu_work work_queue_take(struct work_queue *queue);

void work_queue_free(struct work_queue *queue);

#endif

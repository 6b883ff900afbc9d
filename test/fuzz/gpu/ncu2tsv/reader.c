#include "filters/gpu/ncu2tsv/reader.h"

#include "common/extract/gpu_names.h"
#include "filters/gpu/ncu2tsv/roofline.h"
#include "test/fuzz/fuzz.h"

static void take(void *context, const struct launch *launch)
{
	struct roofline_point points[PRECISIONS];
	struct gpu_names names = {0};

	(void)context;
	roofline_find(launch, points);
	gpu_name_of_kernel(&names, buffer_text(&launch->kernel), launch->input);
	gpu_name_of_copy(&names, buffer_text(&launch->kernel));
	gpu_names_free(&names);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct input input = fuzz_input(data, size);

	ncu_read(&input, &(struct ncu_sink){STATISTIC_AVERAGE, take});
	input_close(&input);
	return 0;
}

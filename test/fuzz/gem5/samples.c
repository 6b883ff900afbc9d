/* From a table to its moments: every metric as a counter, or those of a small stat config. */
#include <stdlib.h>

#include "common/timeline/moments.h"
#include "common/timeline/survey.h"
#include "filters/gem5/charts.h"
#include "test/fuzz/fuzz.h"

static const struct stat_config *small_config(void)
{
	static struct stat_config config;
	struct input input;

	if (config.count == 0) {
		input_open_memory(
			&input, "config",
			text_of("[PER_CPU_STATS]\na = ipc system.cpu#.num_insts\n"
		                "[PER_L2_STATS]\nb = hits\n[OTHER_STATS]\nc = sim_insts\n"));
		stat_config_read(&config, &input);
		input_close(&input);
	}
	return &config;
}

static bool is_configured(const void *config, struct text metric)
{
	return stat_config_wants(config, metric);
}

static void replay(struct samples *samples)
{
	static struct gem5_system system;
	struct counters counters = {.cpus = 1};

	samples_sort(samples);
	if (samples->keeps)
		free(charts_pick(&counters, samples, small_config(), &system));
	else
		counters_pick_all(&counters, samples);
	survey_counters(&counters, samples, UINT64_MAX, true, true);
	struct moments moments = moments_open(samples, &counters);
	for (uint64_t before = 0; moments_next(&moments); before = moments.time)
		for (size_t i = 0; i < moments.count; i++)
			if (moments.time < before || moments.readings[i].start > moments.time)
				abort();
	moments_close(&moments);
	counters_free(&counters);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct table_options options = {.skip = -1};
	struct samples samples = {size % 2 ? is_configured : NULL, small_config()};
	struct table table;

	if (table_start(&table, &options, fuzz_input(data, size)) &&
	    samples_read(&samples, &table) && samples.rows > 0)
		replay(&samples);
	samples_free(&samples);
	table_free(&table);
	return 0;
}

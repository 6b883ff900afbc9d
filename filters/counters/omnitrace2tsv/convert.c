#include "filters/counters/omnitrace2tsv/convert.h"

#include "filters/counters/omnitrace2tsv/counter_rows.h"
#include "filters/counters/omnitrace2tsv/region_rows.h"
#include "filters/counters/omnitrace2tsv/trace.h"

void convert(struct extraction *job, void *argument)
{
	struct energy energy = {job, argument};

	if (trace_is_next(&job->input))
		counter_rows_write(&energy);
	else
		region_rows_write(&energy);
	energy_finish(&energy);
	if (energy_is_usable(&energy))
		extract_commit(job);
}

/* States of a query that has every part. What loads must also give results. */
#include "filters/reshape/tsvagg/partial.h"

#include "filters/reshape/tsvagg/results.h"
#include "test/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const char *keys[] = {"k"};
	static const char *functions[] = {
		"rows,sum,min,median,var,geomean,hmean,first,last,distinct,wmean:value:w",
		"argmin:value:w,argmax:value:w,s=sum[1:],t=sum[0:1]"};
	static struct query query;
	struct input input = fuzz_input(data, size);
	struct buffer row = {0};
	struct tally tally;
	uint64_t nan_count = 0;

	if (query.field_count == 0)
		query_parse(&query, &(struct strings){keys, 1}, &(struct strings){functions, 2},
		            NULL);
	tally_init(&tally, &query);
	partial_read(&tally, &query, &input, &nan_count);
	for (size_t group = 0; group < tally.groups.count; group++)
		results_of_state(&query, tally_state(&tally, group), &row);
	tally_free(&tally);
	buffer_free(&row);
	input_close(&input);
	return 0;
}

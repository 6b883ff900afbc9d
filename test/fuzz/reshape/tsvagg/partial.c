/* States of a query that has every part. What loads must also give results. */
#include "filters/reshape/tsvagg/partial.h"

#include "filters/reshape/tsvagg/answer.h"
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
	struct unit_plan plan;
	struct tally tally;
	uint64_t nan_count = 0;

	if (query.field_count == 0) {
		query_parse(&query, &(struct strings){keys, 1}, &(struct strings){functions, 2},
		            NULL);
		query_lay_out(&query, true);
	}
	for (size_t i = 0; i < query.field_count; i++)
		query.fields[i].unit_title.size = 0;
	tally_init(&tally, &query);
	partial_read(&tally, &query, &input, &nan_count);
	unit_plan_init(&plan, &query);
	bool fits = true; /* even after a failure, since few inputs get their checksum right */
	for (size_t group = 0; fits && group < tally.groups.count; group++)
		fits = answer_survey(&(struct answer){&query, &plan, tally_state(&tally, group)},
		                     &plan);
	for (size_t group = 0; group < tally.groups.count; group++) {
		struct answer answer = {&query, fits ? &plan : NULL, tally_state(&tally, group)};

		if (fits)
			answer_settle(&answer);
		answer_write_all(&answer, &row);
	}
	unit_plan_free(&plan);
	tally_free(&tally);
	buffer_free(&row);
	input_close(&input);
	return 0;
}

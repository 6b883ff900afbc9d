/* Sizes and durations. Whatever is read must be a number that the next filter can read too. */
#include "common/number/size_duration.h"

#include <stdlib.h>

#include "common/number/format.h"
#include "common/number/parse.h"
#include "test/fuzz/fuzz.h"

static void check(struct number number)
{
	char out[FORMAT_SIZE];

	if (!parse_number(text_between(out, format_number(out, number)), '.', &number))
		abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct text text = {(const char *)data, size};
	struct number number;

	if (size_parse(text, 1024, &number))
		check(number);
	if (duration_parse(text, &number))
		check(number);
	return 0;
}

#include "filters/gem5/gem5stats2tsv/line.h"

#include "common/base/buffer.h"

bool line_odd_value(struct text *value)
{
	static const char padded_nan[BUFFER_PADDING] = "nan";
	struct number number;

	if (text_is(*value, "no_value") || text_is(*value, "<err: div-0>"))
		*value = text_of(padded_nan);
	return parse_number(*value, '.', &number) && number.kind != NUMBER_MISSING;
}

#include "filters/profile/figures.h"

#include "common/base/report.h"
#include "common/number/format.h"
#include "common/number/parse.h"

double share_parse(const char *argument)
{
	struct text text = text_of(argument);
	bool is_percent = text_ends(text, "%");
	struct number number;

	text.size -= is_percent;
	double share = parse_number(text, '.', &number) ? number_to_double(number) : -1;
	if (!(share >= 0 && share <= 100))
		die_usage("--min-share needs a share such as 0.05 or 5%%, not %s",
		          quote(text_of(argument)).string);
	return is_percent || share >= 1 ? share / 100 : share;
}

void quantity_write(struct buffer *text, struct number value, const struct unit *unit, int digits)
{
	int whole = digit_count(magnitude_of(value.digits)) + value.exponent;
	char *start = buffer_reserve(text, FORMAT_SIZE);

	value = whole > digits ? number_round_places(value, 0) : number_round(value, digits);
	text->size += (size_t)(format_number(start, value) - start);
	buffer_add_string(text, unit ? " " : "");
	buffer_add(text, unit_name(unit));
}

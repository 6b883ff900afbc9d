#include "common/number/percent.h"

#include "common/base/report.h"
#include "common/number/parse.h"

struct number percent_parse(const char *option, const char *argument, const char *sign)
{
	struct number percent = {0};

	if (!argument)
		return percent;
	struct text text = text_trim(text_of(argument));
	text_take(&text, sign);
	text.size -= text_ends(text, "%");
	if (!parse_number(text, '.', &percent) || percent.kind != NUMBER_FINITE ||
	    percent.digits < 0)
		die_usage("%s needs a percentage such as 5 or 2.5, not %s", option,
		          quote(text_of(argument)).string);
	return percent;
}

static struct number magnitude(struct number number)
{
	return number.digits < 0 ? number_negate(number) : number;
}

int percent_compare(struct number part, struct number whole, struct number percent)
{
	percent.exponent -= 2;
	return number_compare(magnitude(part), number_multiply(magnitude(whole), percent));
}

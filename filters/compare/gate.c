#include "filters/compare/gate.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/base/report.h"

enum { MOST_LISTED = 10 };

void gate_add_options(struct command *command, struct gate *gate, struct series_set *set)
{
	const struct option_spec options[] = {
		{0, "fail-above", "PCT", "exit 3 on a rise of more than PCT percent",
	         .string = &gate->above.argument},
		{0, "fail-below", "PCT", "exit 3 on a fall of more than PCT percent",
	         .string = &gate->below.argument},
		{0, "fail-worse", "PCT",
	         "the same for a change for the worse, by each series' unit",
	         .string = &gate->worse.argument},
		{0, "higher", "COND", "higher is better for the series that meet this; repeatable",
	         .list = &set->higher},
		{0, "lower", "COND", "lower is better for these; repeatable", .list = &set->lower},
		{0, "allow-missing", NULL, "do not fail on what was not measured again",
	         .flag = &gate->allows_missing},
		{0}};

	gate->above.option = "--fail-above";
	gate->below.option = "--fail-below";
	gate->worse.option = "--fail-worse";
	options_add(command, options);
}

void limit_parse(struct limit *limit, const char *sign)
{
	if (!limit->argument)
		return;
	struct text text = text_trim(text_of(limit->argument));
	text_take(&text, sign);
	text.size -= text_ends(text, "%");
	if (!parse_number(text, '.', &limit->percent) || limit->percent.kind != NUMBER_FINITE ||
	    limit->percent.digits < 0)
		die_usage("%s needs a percentage such as 5 or 2.5, not %s", limit->option,
		          quote(text_of(limit->argument)).string);
}

void gate_settle_options(struct gate *gate, const struct series_set *set)
{
	limit_parse(&gate->above, "+");
	limit_parse(&gate->below, "-");
	limit_parse(&gate->worse, "+");
	if (set->higher.count + set->lower.count > 0 && gate_is_set(gate) && !gate->worse.argument)
		die_usage("--higher and --lower steer --fail-worse, not --fail-above or "
		          "--fail-below");
}

const struct limit *gate_limit(const struct gate *gate, const struct series *series, bool is_rise)
{
	const struct limit *own = is_rise ? &gate->above : &gate->below;
	bool is_better = series_direction(series) == (is_rise ? MORE_IS_BETTER : LESS_IS_BETTER);

	if (gate->worse.argument && !is_better &&
	    (!own->argument || number_compare(gate->worse.percent, own->percent) < 0))
		return &gate->worse;
	return own->argument ? own : NULL;
}

const char *gate_advice(const struct gate *gate, const struct series *series,
                        const struct limit *limit)
{
	return limit == &gate->worse && series_direction(series) == NO_DIRECTION
	               ? "; its unit does not say which way is better, so give --higher or --lower"
	               : "";
}

static struct number magnitude(struct number number)
{
	return number.digits < 0 ? number_negate(number) : number;
}

int limit_compare(const struct limit *limit, struct number change, struct number base)
{
	struct number share = limit->percent;

	share.exponent -= 2;
	return number_compare(magnitude(change), number_multiply(magnitude(base), share));
}

__attribute__((format(printf, 4, 0))) static void say(struct gate *gate, bool fails, bool is_aloud,
                                                      const char *format, va_list arguments)
{
	char message[1024];

	vsnprintf(message, sizeof message, format, arguments);
	if (is_aloud)
		(fails ? report : warn)("%s", message);
	row_string(&gate->said, fails ? "FAILS" : "warning");
	row_string(&gate->said, message);
	row_end(&gate->said);
	gate->failures += fails;
}

void gate_say(struct gate *gate, bool fails, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say(gate, fails, true, format, arguments);
	va_end(arguments);
}

void gate_list(struct gate *gate, bool fails, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say(gate, fails, gate->listed++ < MOST_LISTED, format, arguments);
	va_end(arguments);
}

void gate_end_list(struct gate *gate, bool fails)
{
	if (gate->listed > MOST_LISTED)
		(fails ? report : warn)("and %zu more", gate->listed - MOST_LISTED);
	gate->listed = 0;
}

void gate_say_tally(struct gate *gate, bool fails, const struct series_set *set, struct tally tally,
                    const char *what, const char *advice)
{
	if (tally.count > 0)
		gate_say(gate, fails, "%zu %s %s%s %s%s", tally.count,
		         tally.count == 1 ? set->noun : set->nouns, what,
		         tally.count == 1 ? ":" : ", such as",
		         quote(series_name(set, tally.first)).string, advice);
}

#include "filters/tsvplot/ruler.h"

#include <math.h>

#include "common/base/memory.h"
#include "filters/tsvplot/label.h"

/* In characters of a name. */
enum { LONGEST_NEVER_TURNED = 4, SHORTEST_SHARED = 6, SHORTEST_CUT = 8, LONGEST_SLANTED = 12 };

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, MONTH = 31 * DAY, YEAR = 366 * DAY };

/* gnuplot takes a step of over 28 or 365 days as calendar months or years. */
static const struct date_step {
	int seconds;
	const char *format;
} date_steps[] = {
	{1, "%H:%M:%S"},        {5, "%H:%M:%S"},       {15, "%H:%M:%S"},
	{MINUTE, "%H:%M"},      {5 * MINUTE, "%H:%M"}, {15 * MINUTE, "%H:%M"},
	{HOUR, "%H:%M"},        {3 * HOUR, "%H:%M"},   {6 * HOUR, "%H:%M"},
	{DAY, "%Y-%m-%d"},      {2 * DAY, "%Y-%m-%d"}, {7 * DAY, "%Y-%m-%d"},
	{14 * DAY, "%Y-%m-%d"}, {MONTH, "%Y-%m"},      {3 * MONTH - 2 * DAY, "%Y-%m"},
	{YEAR / 2, "%Y-%m"},    {YEAR, "%Y"},          {5 * YEAR, "%Y"},
	{50 * YEAR, "%Y"},
};

void write_double(struct buffer *script, double value, const char *after)
{
	char text[FORMAT_SIZE];

	buffer_add(script, text_between(text, format_double(text, value)));
	buffer_add_string(script, after);
}

static bool is_across(struct ruler ruler)
{
	return strcmp(ruler.name, "x") == 0;
}

/* The characters or lines along the axis, less the margins and the legend. */
static size_t room_along(struct ruler ruler)
{
	return is_across(ruler) ? ruler.canvas->columns * 3 / 4 : ruler.canvas->lines * 2 / 3;
}

/* With %e, since gnuplot would take a long run of digits for an integer, which overflows. */
static void set_range(struct ruler ruler, double from, double to)
{
	buffer_printf(ruler.script, "set %srange [%.15e:%.15e]\n", ruler.name, from, to);
}

void ruler_range(struct ruler ruler, struct range range)
{
	set_range(ruler, range.low, range.high);
}

void ruler_label(struct ruler ruler, struct text label)
{
	if (!is_across(ruler) && !ruler.canvas->format)
		return;
	buffer_printf(ruler.script, "set %slabel ", ruler.name);
	label_write(ruler.script, label,
	            is_across(ruler) ? ruler.canvas->columns : 2 * ruler.canvas->lines,
	            LABEL_PLAIN);
	buffer_add_byte(ruler.script, '\n');
}

/* 1, 2 or 5 times a power of ten. */
static double round_step(double least)
{
	double power = pow(10, floor(log10(least))), factor = least / power;

	return power * (factor <= 1 ? 1 : factor <= 2 ? 2 : factor <= 5 ? 5 : 10);
}

/* Out to whole steps. No point but 0 may lie on the edge, where rounding could hide it. */
static struct range surround(struct range range, double step)
{
	double margin = (range.high - range.low) / 50;

	return (struct range){fmin(floor(range.low / step + 1e-9) * step,
	                           range.low == 0 ? 0 : range.low - margin),
	                      fmax(ceil(range.high / step - 1e-9) * step,
	                           range.high == 0 ? 0 : range.high + margin)};
}

static void rule_linear(struct ruler ruler, struct range range)
{
	double size = fmax(fabs(range.low), fabs(range.high));

	if (range.high - range.low <= 1e-12 * size || size < 1e-300) {
		double margin = size < 1e-300 ? 1 : size / 10;

		range = (struct range){range.low - margin, range.high + margin};
	}
	/* Enough digits that no two tics read the same. */
	int digits = size < 1e-300 ? 0 : (int)ceil(log10(size / (range.high - range.low))) + 3;
	digits = digits > 6 ? digits : 6;
	double tics = (double)room_along(ruler) / (is_across(ruler) ? digits + 2 : 2);
	double step = round_step((range.high - range.low) / fmin(fmax(tics, 3), 10));
	struct range shown = surround(range, step);
	set_range(ruler, shown.low, shown.high);
	buffer_printf(ruler.script, "set %stics %.0e\nset format %s '%%.%dg'\n", ruler.name, step,
	              ruler.name, digits);
}

static bool is_power_of_two(double value)
{
	int exponent;

	return value >= 1 && frexp(value, &exponent) == 0.5;
}

/* Ranks and sizes go in powers of two, and so should their tics. */
static void rule_logarithmic(struct ruler ruler, struct range range)
{
	bool is_binary = is_power_of_two(range.low) && is_power_of_two(range.high);
	double base = is_binary ? 2 : 10;
	struct range powers = {log(range.low) / log(base), log(range.high) / log(base)};

	if (powers.high - powers.low < 1e-6)
		powers = (struct range){powers.low - 1, powers.high + 1};
	powers = surround(powers, 1);

	buffer_printf(ruler.script, "set logscale %s %g\nset format %s '%s'\n", ruler.name, base,
	              ruler.name, is_binary ? "%.10g" : "%g");
	set_range(ruler, pow(base, powers.low), pow(base, powers.high));
}

void ruler_numbers(struct ruler ruler, struct range range, bool logarithmic)
{
	if (logarithmic)
		rule_logarithmic(ruler, range);
	else
		rule_linear(ruler, range);
}

void ruler_dates(struct ruler ruler, struct range range)
{
	double span = range.high - range.low, margin = span > 0 ? span / 50 : DAY;
	double tics = fmax((double)room_along(ruler) / (double)sizeof "2026-01-01 ", 2);
	const struct date_step *step = date_steps;

	while (step < date_steps + COUNT_OF(date_steps) - 1 &&
	       (span + 2 * margin) / step->seconds > tics)
		step++;
	set_range(ruler, range.low - margin, range.high + margin);
	buffer_printf(ruler.script, "set %stics %d time format \"%s%s\"\nunset m%stics\n",
	              ruler.name, step->seconds, step->format,
	              step->seconds < DAY ? "\\n%Y-%m-%d" : "", ruler.name);
}

/* The size of the whole words that start every name, such as system.cpu. */
static size_t shared_start(const struct axis *axis)
{
	struct text first = axis_name_at(axis, 0);
	size_t size = first.size;

	for (size_t i = 0; i < axis->cells.count; i++) {
		struct text name = axis_name_at(axis, i);
		size_t same = 0;

		while (same < size && same + 1 < name.size && name.data[same] == first.data[same])
			same++;
		size = same;
	}
	while (size > 0 && !strchr("./:", first.data[size - 1]))
		size--;
	return size >= SHORTEST_SHARED ? size : 0;
}

static size_t longest_name(const struct axis *axis, size_t skipped)
{
	size_t longest = 1;

	for (size_t i = 0; i < axis->cells.count; i++) {
		size_t length = label_length(text_after(axis_name_at(axis, i), skipped));

		longest = length > longest ? length : longest;
	}
	return longest;
}

struct fit {
	size_t most;  /* characters of a name */
	size_t taken; /* of the room along the axis, by each name */
	int angle;
};

static struct fit fit_names(struct ruler ruler, size_t count, size_t longest)
{
	size_t each = room_along(ruler) / count;

	if (!is_across(ruler))
		return (struct fit){ruler.canvas->columns / 3, 1};
	if (longest < each || longest <= LONGEST_NEVER_TURNED)
		return (struct fit){longest, longest + 1};
	if (!ruler.canvas->format) {
		size_t most = each > SHORTEST_CUT ? each - 1 : LONGEST_SLANTED;

		return (struct fit){most, (longest < most ? longest : most) + 1};
	}
	if (longest <= LONGEST_SLANTED && each >= 3)
		return (struct fit){longest, 3, 45};
	return (struct fit){ruler.canvas->lines * 5 / 4, 1, 90};
}

/* A start that all the names share is written once, here, if they are long. */
static size_t label_names(struct ruler ruler, const struct axis *axis)
{
	size_t longest = longest_name(axis, 0), skipped = 0;
	struct buffer label = {0};

	buffer_add(&label, buffer_text(&axis->label));
	if (longest > fit_names(ruler, axis->cells.count, longest).most)
		skipped = shared_start(axis);
	if (skipped > 0)
		buffer_printf(&label, ": %.*s*", (int)skipped, axis_name_at(axis, 0).data);
	ruler_label(ruler, buffer_text(&label));
	buffer_free(&label);
	return skipped;
}

void ruler_names(struct ruler ruler, const struct axis *axis)
{
	size_t count = axis->cells.count, skipped = label_names(ruler, axis);
	struct fit fit = fit_names(ruler, count, longest_name(axis, skipped));
	/* Lines of text are higher than its characters are wide. */
	size_t room = fit.angle == 90 ? room_along(ruler) * 2 / 3 : room_along(ruler);
	/* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the least canvas has 11 lines */
	size_t stride = (count * fit.taken + room - 1) / room;
	double first = -0.5, last = (double)count - 0.5;

	if (fit.angle != 0)
		buffer_printf(ruler.script, "set xtics rotate by %d right\n", fit.angle);
	buffer_printf(ruler.script, "set %stics scale 0 (", ruler.name);
	for (size_t i = 0; i < count; i += stride) {
		label_write(ruler.script, text_after(axis_name_at(axis, i), skipped), fit.most,
		            LABEL_TIC);
		buffer_printf(ruler.script, " %zu%s", i, i + stride < count ? ", " : ")\n");
	}
	/* Down the side, they read from the top like a table. */
	set_range(ruler, is_across(ruler) ? first : last, is_across(ruler) ? last : first);
}

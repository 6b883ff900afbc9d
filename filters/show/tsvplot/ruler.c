#include "filters/show/tsvplot/ruler.h"

#include <math.h>

#include "common/base/memory.h"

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

/* A list of tics that is being written, from low to high. */
struct tics {
	struct ruler *ruler;
	int digits;
	double scale; /* for draw_tic(); 0 keeps every digit */
	size_t count;
	double free_from; /* where the last label ends */
	double widest;
};

double ruler_place(const struct ruler *ruler, double value)
{
	struct range shown = ruler->shown;
	double share = ruler->is_logarithmic
	                       ? (log(value) - log(shown.low)) / (log(shown.high) - log(shown.low))
	                       : (value - shown.low) / (shown.high - shown.low);

	return ruler->start + share * (ruler->end - ruler->start);
}

double ruler_clamp(const struct ruler *ruler, double value)
{
	return fmin(fmax(value, ruler->shown.low), ruler->shown.high);
}

struct spot ruler_spot(const struct ruler *ruler, double place, double depth)
{
	return ruler_is_across(ruler) ? (struct spot){place, ruler->edge - depth}
	                              : (struct spot){ruler->edge - depth, place};
}

/* With %e, since gnuplot would take a long run of digits for an integer, which overflows. */
void ruler_show(struct ruler *ruler, double from, double to)
{
	struct buffer *script = &ruler->canvas->script;

	ruler->shown = (struct range){from, to};
	buffer_printf(script, "set %srange [%.16e:%.16e]\n", ruler->name, from, to);
	if (ruler->is_logarithmic)
		buffer_printf(script, "set logscale %s\nunset m%stics\n", ruler->name, ruler->name);
}

/* gnuplot sets labels a character off the axis, or a line if they lie level under it. */
double ruler_start_tics(const struct ruler *ruler, bool has_marks, int angle)
{
	struct canvas *canvas = ruler->canvas;
	bool is_across = ruler_is_across(ruler);

	buffer_printf(&canvas->script, "set %stics nomirror out scale %g", ruler->name,
	              !has_marks       ? 0
	              : canvas->format ? 0.5
	                               : 0.1);
	if (angle != 0)
		buffer_printf(&canvas->script, " rotate by %d right", angle);
	if (!canvas->format) {
		buffer_printf(&canvas->script, " offset %g,%g", is_across ? 0 : -ruler->gap,
		              is_across ? -ruler->gap : 0);
		return ruler->gap + (is_across ? 0 : 2);
	}
	if (is_across)
		buffer_printf(&canvas->script, " offset screen 0,%.4f",
		              ((angle == 0 ? 0.4 : 0.1) - ruler->gap) / canvas->height);
	else if (ruler->name[0] == 'y')
		buffer_printf(&canvas->script, " offset screen %.4f,0",
		              (0.3 - ruler->gap) / canvas->width);
	return ruler->gap + (has_marks ? 0.75 : 0.5);
}

static struct tics start_tics(struct ruler *ruler, int digits, bool is_round)
{
	double scale = fmax(fabs(ruler->shown.low), fabs(ruler->shown.high));

	ruler->depth = ruler_start_tics(ruler, true, 0);
	buffer_add_string(&ruler->canvas->script, " (");
	return (struct tics){ruler, digits, is_round ? scale : 0, .free_from = -HUGE_VAL};
}

/* A label that would touch the one before it is left off its tic. */
static void add_tic(struct tics *tics, double value)
{
	struct ruler *ruler = tics->ruler;
	struct canvas *canvas = ruler->canvas;
	double place = ruler_place(ruler, value);

	if (!(place >= ruler->start - 1e-6 && place <= ruler->end + 1e-6))
		return;
	struct figure figure = draw_tic(value, tics->digits, tics->scale);
	char *label = figure.string;
	double width = draw_width(canvas, text_of(label));
	double half = (ruler_is_across(ruler) ? width + 0.6 : 1) / 2;

	if (ruler->is_bare || place - half < tics->free_from) {
		*label = '\0';
	} else {
		tics->free_from = place + half;
		tics->widest = fmax(tics->widest, width);
		ruler->before = fmax(ruler->before, ruler->start - (place - half));
		ruler->after = fmax(ruler->after, place + half - ruler->end);
	}
	buffer_printf(&canvas->script, "%s\"%s\" %.16e", tics->count++ > 0 ? ", " : "", label,
	              ruler_clamp(ruler, value));
}

static void end_tics(struct tics *tics)
{
	struct ruler *ruler = tics->ruler;

	if (tics->count == 0) {
		add_tic(tics, ruler->shown.low);
		add_tic(tics, ruler->shown.high);
	}
	buffer_add_string(&ruler->canvas->script, ")\n");
	ruler->depth += ruler_is_across(ruler) ? ruler->canvas->line : tics->widest;
}

static double most_tics(const struct ruler *ruler, double width)
{
	double each = ruler_is_across(ruler) ? width + 2 : ruler->canvas->format ? 1.35 : 2;

	return fmin(fmax((ruler->end - ruler->start) / each, 2), 10);
}

/* 1, 2 or 5 times a power of ten. */
static double round_step(double least)
{
	double power = pow(10, floor(log10(least))), factor = least / power;

	return power * (factor <= 1 ? 1 : factor <= 2 ? 2 : factor <= 5 ? 5 : 10);
}

static bool is_multiple(double value, double step)
{
	return fabs(remainder(value / step, 1)) < 1e-6;
}

/* An axis that was cut off must say where, so this seeks a step of one digit that meets both ends.
 */
static double step_between(struct range limits, double usual, double most)
{
	if (is_multiple(limits.low, usual) && is_multiple(limits.high, usual))
		return usual;
	for (int count = (int)(most * 1.25); count >= 2 && limits.low < limits.high; count--) {
		double step = (limits.high - limits.low) / count;

		if (is_multiple(step, pow(10, floor(log10(step)))) && is_multiple(limits.low, step))
			return step;
	}
	return usual;
}

/* Out to whole steps. No point but 0 may lie on the edge, where rounding could hide it. */
static struct range surround(struct range range, double step)
{
	double margin = (range.high - range.low) / 50;
	struct range whole = {floor(range.low / step + 1e-9) * step,
	                      ceil(range.high / step - 1e-9) * step};

	/* More than half a step of nothing is room that the data can use. */
	if (whole.high - range.high > 0.6 * step && whole.high != 0)
		whole.high = range.high + 2 * margin;
	if (range.low - whole.low > 0.6 * step && whole.low != 0)
		whole.low = range.low - 2 * margin;
	return (struct range){fmin(whole.low, range.low == 0 ? 0 : range.low - margin),
	                      fmax(whole.high, range.high == 0 ? 0 : range.high + margin)};
}

/* `range` with the ends that `limits` fixes. If all of it lies beyond one, the other follows. */
static struct range obey(struct range range, struct range limits)
{
	range.low = isnan(limits.low) ? range.low : limits.low;
	range.high = isnan(limits.high) ? range.high : limits.high;
	if (range.low < range.high || (isnan(limits.low) && isnan(limits.high)))
		return range;
	if (isnan(limits.high))
		range.high = range.low + (range.low != 0 ? fabs(range.low) / 2 : 1);
	else
		range.low = range.high - (range.high != 0 ? fabs(range.high) / 2 : 1);
	return range;
}

static void rule_linear(struct ruler *ruler, struct range range, struct range limits)
{
	double size = fmax(fabs(range.low), fabs(range.high));

	if (range.high - range.low <= 1e-12 * size || size < 1e-300) {
		double margin = size < 1e-300 ? 1 : size / 10;

		range = (struct range){range.low - margin, range.high + margin};
		limits = (struct range){(double)NAN, (double)NAN};
	}
	/* Enough digits that no two tics read the same. */
	int digits = size < 1e-300 ? 0 : (int)ceil(log10(size / (range.high - range.low))) + 3;
	double width = draw_width(ruler->canvas, text_of(draw_figure(size).string));
	double most = most_tics(ruler, width);
	double step = step_between(limits, round_step((range.high - range.low) / most), most);
	struct range shown = obey(surround(range, step), limits);

	ruler_show(ruler, shown.low, shown.high);
	struct tics tics = start_tics(ruler, digits > 6 ? digits : 6, true);
	double first = floor(shown.low / step);

	for (int i = 0; i <= (shown.high - shown.low) / step + 1.5; i++)
		add_tic(&tics, (first + i) * step);
	end_tics(&tics);
}

static bool is_power_of_two(double value)
{
	int exponent;

	return value >= 1 && frexp(value, &exponent) == 0.5;
}

static struct range pad(const struct ruler *ruler, struct range range)
{
	if (!ruler->is_logarithmic) {
		double margin = (range.high > range.low ? range.high - range.low : range.high) / 25;

		return (struct range){range.low - margin, range.high + margin};
	}
	double span = log(range.high) - log(range.low), factor = span > 1e-6 ? exp(span / 25) : 2;

	return (struct range){range.low / factor, range.high * factor};
}

/* Ranks and sizes go in powers of two, and so do their tics. Few decades get 2 and 5 too. */
static void rule_logarithmic(struct ruler *ruler, struct range range, struct range limits)
{
	bool is_binary = is_power_of_two(range.high) && is_power_of_two(range.low);
	struct range shown = obey(pad(ruler, range), limits);
	double base = is_binary ? 2 : 10, most = most_tics(ruler, 3);
	double low = log(shown.low) / log(base), high = log(shown.high) / log(base);
	int stride = (int)ceil((high - low) / (most + 1));

	ruler_show(ruler, shown.low, shown.high);
	struct tics tics = start_tics(ruler, is_binary ? 10 : 6, !is_binary);

	for (int power = (int)floor(low / stride) * stride; power <= high; power += stride) {
		add_tic(&tics, pow(base, power));
		for (int factor = 2; factor < 10 && !is_binary; factor++)
			if (high - low < 0.8 ||
			    ((factor == 2 || factor == 5) && 3 * (high - low) < most))
				add_tic(&tics, factor * pow(base, power));
	}
	end_tics(&tics);
}

void ruler_numbers(struct ruler *ruler, struct range range, struct range limits)
{
	if (ruler->is_logarithmic)
		rule_logarithmic(ruler, obey(range, limits), limits);
	else
		rule_linear(ruler, obey(range, limits), limits);
}

static int by_value(const void *left, const void *right)
{
	double a = *(const double *)left, b = *(const double *)right;

	return (a > b) - (a < b);
}

void ruler_counts(struct ruler *ruler, const struct axis *axis, struct range range,
                  struct range limits)
{
	size_t count = 0;
	double *values = allocate(axis->cells.count, sizeof *values);
	struct range shown = obey(pad(ruler, range), limits);

	for (size_t i = 0; i < axis->cells.count; i++)
		if (isfinite(axis->places[i]))
			values[count++] = axis->places[i];
	qsort(values, count, sizeof *values, by_value);
	ruler_show(ruler, shown.low, shown.high);
	struct tics tics = start_tics(ruler, 10, false);

	for (size_t i = 0; i < count; i += count / 200 + 1)
		add_tic(&tics, values[i]);
	end_tics(&tics);
	free(values);
}

void ruler_dates(struct ruler *ruler, struct range range, struct range limits)
{
	struct canvas *canvas = ruler->canvas;
	double span = range.high - range.low, margin = span > 0 ? span / 50 : DAY;
	double width = draw_width(canvas, text_of("2026-01-01"));
	double tics = fmax((ruler->end - ruler->start) / (width + 1), 2);
	struct range shown = obey((struct range){range.low - margin, range.high + margin}, limits);
	const struct date_step *step = date_steps;

	while (step < date_steps + COUNT_OF(date_steps) - 1 &&
	       (shown.high - shown.low) / step->seconds > tics)
		step++;
	bool has_times = step->seconds < DAY && !ruler->is_bare;

	ruler_show(ruler, shown.low, shown.high);
	ruler->depth = ruler_start_tics(ruler, true, 0) + canvas->line * (has_times ? 2.2 : 1);
	ruler->before = ruler->after = width / 2;
	buffer_printf(&canvas->script, "\nset xtics %d time format \"%s%s\"\nunset mxtics\n",
	              step->seconds, ruler->is_bare ? "" : step->format,
	              has_times ? "\\n%Y-%m-%d" : "");
}

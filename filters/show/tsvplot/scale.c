#include "filters/show/tsvplot/scale.h"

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
	struct scale *scale;
	int digits;
	double largest; /* for draw_tic(); 0 keeps every digit */
	size_t count;
	double free_from; /* where the last label ends */
	double widest;
	const struct dimension *bins; /* if the scale counts those, and not the values */
};

double scale_position(const struct scale *scale, double value)
{
	struct range shown = scale->shown;
	double share = scale->is_logarithmic
	                       ? (log(value) - log(shown.low)) / (log(shown.high) - log(shown.low))
	                       : (value - shown.low) / (shown.high - shown.low);

	return scale->start + share * (scale->end - scale->start);
}

double scale_clamp(const struct scale *scale, double value)
{
	return fmin(fmax(value, scale->shown.low), scale->shown.high);
}

struct spot scale_spot(const struct scale *scale, double position, double depth)
{
	return scale_is_across(scale) ? (struct spot){position, scale->edge - depth}
	                              : (struct spot){scale->edge - depth, position};
}

/* With %e, since gnuplot would take a long run of digits for an integer, which overflows. */
void scale_show(struct scale *scale, double from, double to)
{
	struct buffer *script = &scale->canvas->script;

	scale->shown = (struct range){from, to};
	buffer_printf(script, "set %srange [%.16e:%.16e]\n", scale->name, from, to);
	if (scale->is_logarithmic)
		buffer_printf(script, "set logscale %s\nunset m%stics\n", scale->name, scale->name);
}

/* gnuplot sets labels a character off the axis, or a line if they lie level under it. */
double scale_start_tics(const struct scale *scale, bool has_marks, int angle)
{
	struct canvas *canvas = scale->canvas;
	bool is_across = scale_is_across(scale);

	buffer_printf(&canvas->script, "set %stics nomirror out scale %g", scale->name,
	              !has_marks       ? 0
	              : canvas->format ? 0.5
	                               : 0.1);
	if (angle != 0)
		buffer_printf(&canvas->script, " rotate by %d right", angle);
	if (!canvas->format) {
		buffer_printf(&canvas->script, " offset %g,%g", is_across ? 0 : -scale->gap,
		              is_across ? -scale->gap : 0);
		return scale->gap + (is_across ? 0 : 2);
	}
	if (is_across)
		buffer_printf(&canvas->script, " offset screen 0,%.4f",
		              ((angle == 0 ? 0.4 : 0.1) - scale->gap) / canvas->height);
	else if (scale->name[0] == 'y')
		buffer_printf(&canvas->script, " offset screen %.4f,0",
		              (0.3 - scale->gap) / canvas->width);
	return scale->gap + (has_marks ? 0.75 : 0.5);
}

static struct tics start_tics(struct scale *scale, int digits, bool is_round)
{
	double largest = fmax(fabs(scale->shown.low), fabs(scale->shown.high));

	scale->depth = scale_start_tics(scale, true, 0);
	buffer_add_string(&scale->canvas->script, " (");
	return (struct tics){scale, digits, is_round ? largest : 0, .free_from = -HUGE_VAL};
}

/* A label that would touch the one before it is left off its tic. */
static void add_tic(struct tics *tics, double value)
{
	struct scale *scale = tics->scale;
	struct canvas *canvas = scale->canvas;
	double at = tics->bins ? (value - tics->bins->first) / tics->bins->pitch : value;
	double position = scale_position(scale, at);

	if (!(position >= scale->start - 1e-6 && position <= scale->end + 1e-6))
		return;
	struct figure figure = scale->is_size && value == floor(value)
	                               ? draw_size(value)
	                               : draw_tic(value, tics->digits, tics->largest);
	char *label = figure.string;
	double width = draw_width(canvas, text_of(label));
	double half = (scale_is_across(scale) ? width + 0.6 : 1) / 2;

	if (scale->is_bare || position - half < tics->free_from) {
		*label = '\0';
	} else {
		tics->free_from = position + half;
		tics->widest = fmax(tics->widest, width);
		scale->before = fmax(scale->before, scale->start - (position - half));
		scale->after = fmax(scale->after, position + half - scale->end);
	}
	buffer_printf(&canvas->script, "%s\"%s\" %.16e", tics->count++ > 0 ? ", " : "", label,
	              scale_clamp(scale, at));
}

static void end_tics(struct tics *tics)
{
	struct scale *scale = tics->scale;

	if (tics->count == 0) {
		add_tic(tics, scale->shown.low);
		add_tic(tics, scale->shown.high);
	}
	buffer_add_string(&scale->canvas->script, ")\n");
	scale->depth += scale_is_across(scale) ? scale->canvas->line : tics->widest;
}

static double most_tics(const struct scale *scale, double width)
{
	double each = scale_is_across(scale) ? width + 2 : scale->canvas->format ? 1.35 : 2;

	return fmin(fmax((scale->end - scale->start) / each, 2), 10);
}

double scale_round_step(double least)
{
	double power = pow(10, floor(log10(least))), factor = least / power;

	return power * (factor <= 1 ? 1 : factor <= 2 ? 2 : factor <= 5 ? 5 : 10);
}

static bool is_multiple(double value, double step)
{
	return fabs(remainder(value / step, 1)) < 1e-6;
}

/*
 * An axis that was cut off must say where, so this seeks a step of one digit that meets both ends.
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

static void write_linear(struct scale *scale, struct range range, struct range limits)
{
	double size = fmax(fabs(range.low), fabs(range.high));

	if (range.high - range.low <= 1e-12 * size || size < 1e-300) {
		double margin = size < 1e-300 ? 1 : size / 10;

		range = (struct range){range.low - margin, range.high + margin};
		limits = (struct range){(double)NAN, (double)NAN};
	}
	/* Enough digits that no two tics read the same. */
	int digits = size < 1e-300 ? 0 : (int)ceil(log10(size / (range.high - range.low))) + 3;
	double width = draw_width(scale->canvas, text_of(draw_figure(size).string));
	double most = most_tics(scale, width);
	double least = (range.high - range.low) / most;
	double step = scale->is_size && least >= 1
	                      ? exp2(ceil(log2(least)))
	                      : step_between(limits, scale_round_step(least), most);
	struct range shown = obey(surround(range, step), limits);

	scale_show(scale, shown.low, shown.high);
	struct tics tics = start_tics(scale, digits > 6 ? digits : 6, true);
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

static struct range pad(const struct scale *scale, struct range range)
{
	if (!scale->is_logarithmic) {
		double margin = (range.high > range.low ? range.high - range.low : range.high) / 25;

		return (struct range){range.low - margin, range.high + margin};
	}
	double span = log(range.high) - log(range.low), factor = span > 1e-6 ? exp(span / 25) : 2;

	return (struct range){range.low / factor, range.high * factor};
}

/* Under a decade, a log scale is near enough to a linear one for tics at even steps. */
static void add_even_tics(struct scale *scale)
{
	struct range shown = scale->shown;
	double step = scale_round_step((shown.high - shown.low) / fmax(most_tics(scale, 2), 7));
	int digits = (int)ceil(log10(shown.high / step)) + 1;
	struct tics tics = start_tics(scale, digits > 6 ? digits : 6, true);
	double first = ceil(shown.low / step);

	for (int i = 0; i <= (shown.high - shown.low) / step; i++)
		add_tic(&tics, (first + i) * step);
	end_tics(&tics);
}

/* How many powers of two lie between two tics. For sizes it must bring them to 1K and 1M. */
static int binary_stride(const struct scale *scale, double powers)
{
	int stride = (int)ceil(powers / (most_tics(scale, scale->is_size ? 1.5 : 3) + 1));

	while (scale->is_size && 10 % stride != 0 && stride % 10 != 0)
		stride++;
	return stride;
}

static void add_binary_tics(struct scale *scale)
{
	double low = log2(scale->shown.low), high = log2(scale->shown.high);
	int stride = binary_stride(scale, high - low);
	struct tics tics = start_tics(scale, 10, false);

	for (int power = (int)floor(low / stride) * stride; power <= high; power += stride)
		add_tic(&tics, exp2(power));
	end_tics(&tics);
}

/* Few decades get 2 and 5 too, and under two they always do. */
static void add_decimal_tics(struct scale *scale)
{
	double low = log10(scale->shown.low), high = log10(scale->shown.high);
	double most = most_tics(scale, 3);
	int stride = (int)ceil((high - low) / (most + 1));
	struct tics tics = start_tics(scale, 6, true);

	for (int power = (int)floor(low / stride) * stride; power <= high; power += stride) {
		add_tic(&tics, pow(10, power));
		if (high - low < 2 || 3 * (high - low) < most) {
			add_tic(&tics, 2 * pow(10, power));
			add_tic(&tics, 5 * pow(10, power));
		}
	}
	end_tics(&tics);
}

/* Ranks and sizes go in powers of two, and so do their tics. */
static void write_logarithmic(struct scale *scale, struct range range, struct range limits)
{
	struct range shown = obey(pad(scale, range), limits);

	scale_show(scale, shown.low, shown.high);
	if ((scale->is_size && shown.high >= 4 * shown.low) ||
	    (is_power_of_two(range.high) && is_power_of_two(range.low)))
		add_binary_tics(scale);
	else if (shown.high < 6 * shown.low)
		add_even_tics(scale);
	else
		add_decimal_tics(scale);
}

void scale_numbers(struct scale *scale, struct range range, struct range limits)
{
	if (scale->is_logarithmic)
		write_logarithmic(scale, obey(range, limits), limits);
	else
		write_linear(scale, obey(range, limits), limits);
}

static int by_value(const void *left, const void *right)
{
	double a = *(const double *)left, b = *(const double *)right;

	return (a > b) - (a < b);
}

void scale_counts(struct scale *scale, const struct dimension *counts, struct range range,
                  struct range limits)
{
	size_t count = 0;
	double *values = allocate(counts->cells.count, sizeof *values);
	struct range shown = obey(pad(scale, range), limits);

	for (size_t i = 0; i < counts->cells.count; i++)
		if (isfinite(counts->positions[i]))
			values[count++] = counts->positions[i];
	qsort(values, count, sizeof *values, by_value);
	scale_show(scale, shown.low, shown.high);
	struct tics tics = start_tics(scale, 10, false);

	for (size_t i = 0; i < count; i += count / 200 + 1)
		add_tic(&tics, values[i]);
	end_tics(&tics);
	free(values);
}

void scale_bins(struct scale *scale, const struct dimension *bins)
{
	double count = (double)bins->cells.count, low = bins->first - bins->pitch / 2;
	double span = count * bins->pitch, largest = fmax(fabs(low), fabs(low + span));
	double width = draw_width(scale->canvas, text_of(draw_figure(largest).string));
	double step = scale_round_step(span / most_tics(scale, width));

	scale_show(scale, -0.5, count - 0.5);
	struct tics tics = start_tics(scale, 12, false);

	tics.bins = bins;
	tics.largest = largest;
	for (int i = 0; i <= span / step + 1; i++)
		add_tic(&tics, (floor(low / step) + i) * step);
	end_tics(&tics);
}

void scale_dates(struct scale *scale, struct range range, struct range limits)
{
	struct canvas *canvas = scale->canvas;
	double span = range.high - range.low, margin = span > 0 ? span / 50 : DAY;
	double width = draw_width(canvas, text_of("2026-01-01"));
	double tics = fmax((scale->end - scale->start) / (width + 1), 2);
	struct range shown = obey((struct range){range.low - margin, range.high + margin}, limits);
	const struct date_step *step = date_steps;

	while (step < date_steps + COUNT_OF(date_steps) - 1 &&
	       (shown.high - shown.low) / step->seconds > tics)
		step++;
	bool has_times = step->seconds < DAY && !scale->is_bare;

	scale_show(scale, shown.low, shown.high);
	scale->depth = scale_start_tics(scale, true, 0) + canvas->line * (has_times ? 2.2 : 1);
	scale->before = scale->after = width / 2;
	buffer_printf(&canvas->script, "\nset xtics %d time format \"%s%s\"\nunset mxtics\n",
	              step->seconds, scale->is_bare ? "" : step->format,
	              has_times ? "\\n%Y-%m-%d" : "");
}

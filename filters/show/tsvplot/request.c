#include "filters/show/tsvplot/request.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/date.h"
#include "common/number/parse.h"
#include "common/number/size_duration.h"
#include "common/table/names.h"

static struct request request;
static struct strings levels, curves, guides, events, colours;
static const char *x_range, *y_range, *ideal, *legend;
static bool bars, lines, heatmap;

static const struct option_spec options[] = {
	{'x', "x", "COL[,COL]", "the numbers, dates or names along the bottom", .list = &request.x},
	{'y', "y", "COL,...", "the numbers to draw, a series for each column", .list = &request.y},
	{0, "by", "COL,...", "draw a series for each value of these columns", .list = &request.by},
	{0, "facet", "COL,...", "draw a panel for each value of these columns",
         .list = &request.facet},
	{0, "marker", "COL,...", "give the points a shape for each value of these columns",
         .list = &request.marker},
	{0, "label", "COL,...", "name each point by these cells", .list = &request.label},
	{0, "tips", "COL,...", "let a page of tsv2html show these cells of each point",
         .list = &request.tips},
	{0, "lines", NULL, "join the points", .flag = &lines},
	{0, "no-markers", NULL, "draw lines alone", .flag = &request.hides_markers},
	{0, "in-order", NULL, "join the points in the order of the rows",
         .flag = &request.is_in_order},
	{0, "bars", NULL, "draw bars instead of points", .flag = &bars},
	{0, "stacked", NULL, "draw the series' bars on top of each other",
         .flag = &request.is_stacked},
	{0, "horizontal", NULL, "draw bars from left to right", .flag = &request.is_horizontal},
	{0, "hatch", NULL, "give each series' bars a pattern", .flag = &request.is_hatched},
	{0, "heatmap", NULL, "draw a row for each series, and y as colour", .flag = &heatmap},
	{0, "error", "COL|LOW,HIGH", "draw error bars: y plus or minus COL, or from LOW to HIGH",
         .list = &request.errors},
	{0, "line", "Y,...", "draw a dashed line at each of these values of y", .list = &levels},
	{0, "curve", "NAME=EXPR", "draw a formula such as 'roof=min(2*x,15)'; repeatable",
         .list = &curves},
	{0, "ideal", "KIND", "draw perfect scaling, which is rising, falling or flat",
         .string = &ideal, .implied = "auto"},
	{0, "guide", "NAME,...", "draw these series as thin grey lines under the rest",
         .list = &guides},
	{0, "events", "NAME,...", "draw these series as large markers with no line",
         .list = &events},
	{0, "color", "[NAME=]COLOR,...", "the colour of a series, of all, or of a heat map",
         .list = &colours},
	{0, "x-range", "LOW:HIGH", "show only this part of x; either end may be left out",
         .string = &x_range},
	{0, "y-range", "LOW:HIGH", "the same for y; a bar that is cut off shows its value",
         .string = &y_range},
	{0, "log-x", NULL, "give x a log scale", .flag = &request.log_x},
	{0, "log-y", NULL, "give y a log scale", .flag = &request.log_y},
	{0, "no-log", NULL, "keep --ideal and :size from choosing log scales",
         .flag = &request.is_linear},
	{0, "own-scales", NULL, "give each panel its own scale of y",
         .flag = &request.has_own_scales},
	{0, "title", "TEXT", "the title", .string = &request.title},
	{0, "x-label", "TEXT", "the name and unit of x", .string = &request.x_label},
	{0, "y-label", "TEXT", "the name and unit of y", .string = &request.y_label},
	{0, "legend", "PLACE", "top, bottom, left, right, none, or a corner such as top-left",
         .string = &legend},
	{'o', "output", "FILE", "write FILE.svg, .png or .pdf, not to the terminal",
         .string = &request.path},
	{0, "size", "WxH", "in pixels or the terminal's characters, or as 3.3inx2in",
         .string = &request.size},
	{0, "font", "NAME[,POINTS]", "the font, such as Times,9", .string = &request.font},
	{0, "script", NULL, "print gnuplot's script instead of running it",
         .flag = &request.wants_script},
	{0, "skip-empty", NULL, "with nothing to draw, write an empty file and succeed",
         .flag = &request.skips_empty},
	{0}};

static bool read_number(struct text text, double *value)
{
	struct number number;

	if (!parse_number(text, '.', &number) || number.kind != NUMBER_FINITE)
		return false;
	*value = number_to_double(number);
	return fabs(*value) <= 1e250;
}

static void read_levels(void)
{
	for (size_t i = 0; i < levels.count; i++) {
		struct text rest = text_of(levels.items[i]);

		do {
			request.levels =
				reallocate(request.levels, request.level_count + 1, sizeof(double));
			double *level = &request.levels[request.level_count++];

			if (!read_number(text_cut(&rest, ','), level) ||
			    (request.log_y && *level <= 0))
				die_usage(
					"--line needs a number%s, not %s; --lines joins the points",
					request.log_y ? " above 0" : "",
					quote(text_of(levels.items[i])).string);
		} while (rest.size > 0);
	}
}

/* 20260301 is a number, unless x turns out to be dates. Any other number is then a Unix time. */
static bool read_limit(struct text text, double *limit, double *date)
{
	struct number value, seconds;

	text = text_trim(text);
	*limit = *date = (double)NAN;
	if (text.size == 0 || text_is(text, "*"))
		return true;
	bool is_date = date_read(text, DATE_PLAIN, &seconds);

	if (!read_number(text, limit)) {
		if (!is_date && (text_find_byte(text, ':') ||
		                 !(duration_parse(text, &value) || size_parse(text, 1024, &value))))
			return false;
		*limit = number_to_double(is_date ? seconds : value);
	}
	*date = is_date || date_read_as(text, "%s", &seconds) ? number_to_double(seconds) : *limit;
	return fabs(*limit) <= 1e250;
}

/* A time of day has colons of its own, so each separator is tried, from the last. */
static struct range read_limits(const char *option, const char *given, bool is_logarithmic,
                                struct range *dates)
{
	struct range limits = *dates = (struct range){(double)NAN, (double)NAN};

	if (!given)
		return limits;
	for (size_t i = strlen(given); i-- > 0;) {
		if (!strchr(":,", given[i]) ||
		    !read_limit((struct text){given, i}, &limits.low, &dates->low) ||
		    !read_limit(text_of(given + i + 1), &limits.high, &dates->high) ||
		    limits.low >= limits.high)
			continue;
		if (is_logarithmic && (limits.low <= 0 || limits.high <= 0))
			die_usage("%s must lie above 0 on a log scale", option);
		return limits;
	}
	die_usage("%s needs LOW:HIGH with LOW below HIGH, such as 0:2 or :2, not %s", option,
	          quote(text_of(given)).string);
}

static void read_curves(void)
{
	request.curves = allocate(curves.count, sizeof *request.curves);
	request.curve_count = curves.count;
	for (size_t i = 0; i < curves.count; i++) {
		struct formula *curve = &request.curves[i];
		struct quoted given = quote(text_of(curves.items[i]));

		if (!formula_parse(curve, curves.items[i]))
			die_usage("--curve %s: %s", given.string, curve->failure);
		for (const struct step *at = curve->steps; at < curve->steps + curve->count; at++)
			if (at->name && strcmp(at->name, "x") != 0)
				die_usage("--curve %s: its one variable is x, not %s", given.string,
				          quote(text_of(at->name)).string);
		formula_compile(curve);
	}
}

static void read_colour(struct text text, char *colour)
{
	static const char *const named[][2] = {
		{"blue", "#0072b2"},  {"orange", "#e69f00"}, {"green", "#009e73"},
		{"red", "#d42020"},   {"purple", "#aa4499"}, {"sky", "#56b4e9"},
		{"black", "#000000"}, {"grey", "#999999"},   {"gray", "#999999"}};

	for (size_t i = 0; i < COUNT_OF(named); i++)
		if (text_equal_folded(text, text_of(named[i][0])))
			text = text_of(named[i][1]);
	if (text.size != 7 || text.data[0] != '#' ||
	    strspn(text.data + 1, "0123456789abcdefABCDEF") < 6)
		die_usage("--color needs blue, orange, green, red, purple, sky, black, grey or "
		          "#rrggbb, not %s",
		          quote(text).string);
	memcpy(colour, text.data, text.size);
}

static void read_colourings(void)
{
	for (size_t i = 0; i < colours.count; i++) {
		struct text rest = text_of(colours.items[i]);

		do {
			struct text first = name_take(&rest, "=,");
			bool has_name = text_take(&rest, "=");
			struct colouring colouring = {has_name ? first : text_of("")};

			read_colour(has_name ? name_take(&rest, ",") : first, colouring.colour);
			request.colourings = reallocate(
				request.colourings, request.colouring_count + 1, sizeof colouring);
			request.colourings[request.colouring_count++] = colouring;
		} while (text_take(&rest, ","));
	}
}

/* Which of the words that commas part in `choices` was given, from 0. */
static unsigned choose(const char *option, const char *given, const char *choices)
{
	struct text rest = text_of(choices);

	for (unsigned i = 0; rest.size > 0; i++)
		if (text_equal_folded(text_trim(text_cut(&rest, ',')), text_of(given)))
			return i;
	die_usage("%s needs one of %s; not %s", option, choices, quote(text_of(given)).string);
}

static enum style choose_style(void)
{
	bool needs_bars = request.is_stacked || request.is_horizontal || request.is_hatched;
	bool needs_lines = ideal || request.hides_markers || request.is_in_order;
	size_t for_points = curves.count + request.label.count + request.marker.count +
	                    guides.count + events.count;

	if (bars + lines + heatmap > 1)
		die_usage("--bars, --lines and --heatmap are three styles; give one");
	if (needs_bars && (lines || heatmap))
		die_usage("--stacked, --horizontal and --hatch are only for bars");
	if (needs_lines && (bars || needs_bars || heatmap))
		die_usage("--ideal, --no-markers and --in-order are only for lines");
	if (for_points > 0 && (bars || needs_bars || heatmap))
		die_usage("--curve, --label, --marker, --guide and --events are only for points "
		          "and lines");
	if (heatmap && (levels.count > 0 || request.errors.count > 0 || request.has_own_scales))
		die_usage("--line, --error and --own-scales are not for a heat map");
	if (ideal && request.is_in_order)
		die_usage("--ideal starts at the least x, so it cannot go with --in-order");
	return bars || needs_bars     ? STYLE_BARS
	       : lines || needs_lines ? STYLE_LINES
	       : heatmap              ? STYLE_HEATMAP
	                              : STYLE_POINTS;
}

const struct request *request_parse(struct command *command, int argc, char **argv,
                                    struct strings *files)
{
	struct command shared = *command;

	command->count = 0;
	options_add(command, options);
	options_add(command, shared.options);
	*files = options_parse(command, argc, argv);
	if (request.x.count == 0 || request.y.count == 0)
		die_usage("give -x and -y; try 'tsvplot --help'");
	request.style = choose_style();
	request.x_limits = read_limits("--x-range", x_range, request.log_x, &request.x_dates);
	request.y_limits = read_limits("--y-range", y_range, request.log_y, &(struct range){0});
	read_levels();
	read_curves();
	read_colourings();
	request.guides = names_split("--guide", &guides);
	request.events = names_split("--events", &events);
	request.ideal = IDEAL_NONE;
	if (ideal)
		request.ideal = IDEAL_FALLING +
		                (int)choose("--ideal", ideal, "falling, flat, rising, auto");
	if (legend)
		request.legend = choose("--legend", legend,
		                        "auto, none, top, bottom, left, right, top-left, "
		                        "top-right, bottom-left, bottom-right");
	return &request;
}

#include "filters/show/tsvplot/look.h"

#include <math.h>
#include <stdio.h>

#include "common/base/memory.h"

enum { MOST_MARKED_POINTS = 50, MOST_LARGE_POINTS = 100 }; /* on a line, and with none */

/* Each differs from every other in lightness, so they stay apart in grey and to any eye. */
static const char *const fills[] = {"#3f86c6", "#f2b544", "#8c2a42", "#e4f2fb",
                                    "#1a1a1a", "#3fb497", "#e2cdec", "#70559e"};

/*
 * Thin lines need strong colours: Okabe and Ito's eight, and four of Paul Tol's. In grey, markers
 * and dashes part them.
 */
static const char *const inks[] = {"#0072b2", "#e69f00", "#009e73", "#d55e00",
                                   "#cc79a7", "#56b4e9", "#000000", "#999999",
                                   "#882255", "#999933", "#332288", "#44aa99"};

/* The lists' lengths have no common factor, so that a combination takes long to recur. */
static const int shapes[CHART_MARKER_LIMIT] = {7, 5, 9, 13, 11, 6, 4, 8, 12, 10, 1, 2, 3};
static const char *const dashes[] = {"solid", "(7,3)", "(2,2)", "(8,2,2,2)", "(4,4)"};

enum { RISING = 1, FALLING = 2, LEVEL = 4, UPRIGHT = 8, DENSE = 16 };
static const unsigned patterns[] = {0,
                                    RISING,
                                    FALLING,
                                    RISING | FALLING,
                                    LEVEL,
                                    RISING | DENSE,
                                    LEVEL | UPRIGHT,
                                    FALLING | DENSE,
                                    LEVEL | DENSE};

/* The lines of a hatch are those where x * across + y * up is a multiple of the spacing. */
static const struct hatch {
	unsigned bit;
	double across, up;
} hatches[] = {{RISING, -M_SQRT1_2, M_SQRT1_2},
               {FALLING, M_SQRT1_2, M_SQRT1_2},
               {LEVEL, 0, 1},
               {UPRIGHT, 1, 0}};

/* A series goes by the name of its column of -y, or by any of its cells of --by. */
static bool is_called(const struct chart *chart, size_t series, struct text name)
{
	for (struct text rest = dimension_name_at(&chart->series, series); rest.size > 0;)
		if (text_equal(text_cut(&rest, '\t'), name))
			return true;
	return text_equal(buffer_text(&chart->only_height), name);
}

static bool is_among(const struct chart *chart, size_t series, struct strings names)
{
	for (size_t i = 0; i < names.count; i++)
		if (is_called(chart, series, text_of(names.items[i])))
			return true;
	return false;
}

const char *look_shared_colour(const struct chart *chart)
{
	const char *colour = NULL;

	for (size_t i = 0; i < chart->request.colouring_count; i++)
		if (chart->request.colourings[i].series.size == 0)
			colour = chart->request.colourings[i].colour;
	return colour;
}

struct look look_of(const struct chart *chart, size_t series, size_t marker)
{
	const struct request *request = &chart->request;
	enum role role = is_among(chart, series, request->guides)   ? ROLE_GUIDE
	                 : is_among(chart, series, request->events) ? ROLE_EVENTS
	                                                            : ROLE_PLAIN;
	const char *colour = role == ROLE_GUIDE ? "#909090" : look_shared_colour(chart);
	size_t kind = chart->markers.column_count > 0 ? marker : series;

	for (size_t i = 0; i < request->colouring_count; i++)
		if (request->colourings[i].series.size > 0 &&
		    is_called(chart, series, request->colourings[i].series))
			colour = request->colourings[i].colour;
	return (struct look){role,
	                     colour ? colour : inks[series % COUNT_OF(inks)],
	                     colour ? colour : fills[series % COUNT_OF(fills)],
	                     role == ROLE_GUIDE ||
	                             (role == ROLE_PLAIN && request->style == STYLE_LINES),
	                     role == ROLE_EVENTS || (role == ROLE_PLAIN && !request->hides_markers),
	                     dashes[role == ROLE_GUIDE ? 0 : kind % COUNT_OF(dashes)],
	                     shapes[kind % COUNT_OF(shapes)]};
}

/* Dashes would only fray a line that turns at every pixel. */
struct style_text look_line(struct look look, bool is_crowded)
{
	struct style_text style;

	snprintf(style.string, sizeof style.string, "linecolor '%s' linewidth %g dashtype %s",
	         look.ink, is_crowded || look.role == ROLE_GUIDE ? 1 : 1.7,
	         is_crowded ? dashes[0] : look.dashes);
	return style;
}

struct style_text look_marker(const struct canvas *canvas, struct look look, double width)
{
	struct style_text style;

	snprintf(style.string, sizeof style.string, "pointtype %d pointsize %.3g", look.shape,
	         canvas_point_size(canvas, look.role == ROLE_EVENTS ? 1.7 * LOOK_MARKER : width));
	return style;
}

bool look_is_crowded(struct look look, struct track track)
{
	return track.end - track.start > (look.has_line ? MOST_MARKED_POINTS : MOST_LARGE_POINTS);
}

bool look_is_dark(const char *colour)
{
	unsigned long rgb = strtoul(colour + 1, NULL, 16);

	return 30 * (rgb >> 16) + 59 * (rgb >> 8 & 0xff) + 11 * (rgb & 0xff) < 45UL * 0xff;
}

bool look_is_hatched(const struct chart *chart)
{
	return chart->request.is_hatched || chart->series.cells.count > COUNT_OF(fills);
}

const char *look_hatch_colour(const struct chart *chart, size_t series)
{
	if (patterns[series % COUNT_OF(patterns)] == 0)
		return NULL;
	return look_is_dark(look_of(chart, series, 0).fill) ? "#ffffff" : LOOK_OUTLINE;
}

/* The ends of one of a hatch's lines, which must cross the box. */
static void cross(struct hatch hatch, double offset, struct box box, struct spot ends[2])
{
	if (hatch.across == 0) {
		ends[0] = (struct spot){box.left, offset};
		ends[1] = (struct spot){box.right, offset};
		return;
	}
	for (int i = 0; i < 2; i++) {
		double y = i == 0 ? box.bottom : box.top;
		double x = fmin(fmax((offset - y * hatch.up) / hatch.across, box.left), box.right);

		ends[i] = (struct spot){x,
		                        hatch.up == 0 ? y : (offset - x * hatch.across) / hatch.up};
	}
}

/* gnuplot's own patterns are too coarse for the bars of a paper's column. */
void look_hatch(size_t series, struct box box,
                void (*stroke)(void *context, struct spot from, struct spot to), void *context)
{
	unsigned pattern = patterns[series % COUNT_OF(patterns)];
	double spacing = pattern & DENSE ? 0.2 : 0.34;

	for (const struct hatch *at = hatches; at < hatches + COUNT_OF(hatches); at++) {
		double left = box.left * at->across, right = box.right * at->across;
		double least = fmin(left, right) + box.bottom * at->up;
		double most = fmax(left, right) + box.top * at->up;
		struct spot ends[2];

		for (long i = lround(ceil(least / spacing));
		     (pattern & at->bit) && (double)i * spacing < most; i++) {
			cross(*at, (double)i * spacing, box, ends);
			stroke(context, ends[0], ends[1]);
		}
	}
}

#include "filters/show/tsvplot/look.h"

#include <math.h>
#include <stdio.h>

#include "common/base/memory.h"

/* Each differs from every other in lightness, so they stay apart in grey and to any eye. */
static const struct fill {
	const char *colour;
	bool is_dark;
} fills[] = {{"#3f86c6", false}, {"#f2b544", false}, {"#8c2a42", true},  {"#e4f2fb", false},
             {"#1a1a1a", true},  {"#3fb497", false}, {"#e2cdec", false}, {"#70559e", true}};

/* Thin lines need strong colours: Okabe and Ito's. In grey, markers and dashes part them. */
static const char *const inks[] = {"#0072b2", "#e69f00", "#009e73", "#d55e00",
                                   "#cc79a7", "#56b4e9", "#000000", "#999999"};

/* The lists' lengths have no common factor, so that a combination takes long to recur. */
static const int markers[] = {7, 5, 9, 13, 11, 6, 4};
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

/* The lines of a stroke are those where x * across + y * up is a multiple of the spacing. */
static const struct stroke {
	unsigned bit;
	double across, up;
} strokes[] = {{RISING, -M_SQRT1_2, M_SQRT1_2},
               {FALLING, M_SQRT1_2, M_SQRT1_2},
               {LEVEL, 0, 1},
               {UPRIGHT, 1, 0}};

const char *look_fill(size_t series)
{
	return fills[series % COUNT_OF(fills)].colour;
}

const char *look_ink(size_t series)
{
	return inks[series % COUNT_OF(inks)];
}

/* Dashes would only fray a line that turns at every pixel. */
struct style_text look_line(size_t series, bool is_crowded)
{
	struct style_text style;

	snprintf(style.string, sizeof style.string, "linecolor '%s' linewidth %g dashtype %s",
	         look_ink(series), is_crowded ? 1 : 1.7,
	         dashes[is_crowded ? 0 : series % COUNT_OF(dashes)]);
	return style;
}

struct style_text look_marker(const struct canvas *canvas, size_t series, bool is_crowded)
{
	struct style_text style;

	snprintf(style.string, sizeof style.string, "pointtype %d pointsize %.3g",
	         markers[series % COUNT_OF(markers)],
	         canvas_point_size(canvas, is_crowded ? 0.2 : 0.45));
	return style;
}

bool look_is_dark(size_t series)
{
	return fills[series % COUNT_OF(fills)].is_dark;
}

bool look_is_hatched(const struct chart *chart)
{
	return chart->request.is_hatched || chart->series.cells.count > COUNT_OF(fills);
}

const char *look_hatch_colour(size_t series)
{
	if (patterns[series % COUNT_OF(patterns)] == 0)
		return NULL;
	return look_is_dark(series) ? "#ffffff" : LOOK_OUTLINE;
}

/* The ends of one of a stroke's lines, which must cross the box. */
static void cross(struct stroke stroke, double offset, struct box box, struct spot ends[2])
{
	if (stroke.across == 0) {
		ends[0] = (struct spot){box.left, offset};
		ends[1] = (struct spot){box.right, offset};
		return;
	}
	for (int i = 0; i < 2; i++) {
		double y = i == 0 ? box.bottom : box.top;
		double x =
			fmin(fmax((offset - y * stroke.up) / stroke.across, box.left), box.right);

		ends[i] = (struct spot){
			x, stroke.up == 0 ? y : (offset - x * stroke.across) / stroke.up};
	}
}

/* gnuplot's own patterns are too coarse for the bars of a paper's column. */
void look_hatch(size_t series, struct box box,
                void (*stroke)(void *context, struct spot from, struct spot to), void *context)
{
	unsigned pattern = patterns[series % COUNT_OF(patterns)];
	double spacing = pattern & DENSE ? 0.2 : 0.34;

	for (const struct stroke *at = strokes; at < strokes + COUNT_OF(strokes); at++) {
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

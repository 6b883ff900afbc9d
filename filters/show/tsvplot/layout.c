#include "filters/show/tsvplot/layout.h"

#include <math.h>

#include "common/base/report.h"
#include "filters/show/tsvplot/bars.h"
#include "filters/show/tsvplot/heatmap.h"

enum { MOST_TRIALS = 6 };

static const double best_aspect = 1.5, least_side = 1.5;

/* The axis whose names run down the side, if there is one. */
static const struct axis *side_names(const struct chart *chart)
{
	return chart->request.style == STYLE_HEATMAP ? &chart->series
	       : chart->request.is_horizontal        ? &chart->x
	                                             : NULL;
}

/* Panels near the best shape, but none too small for a line of text for each name. */
static size_t choose_columns(const struct chart *chart, double width, double height)
{
	size_t count = chart->facets.cells.count, best = 1;
	const struct axis *side = side_names(chart);
	bool has_names = chart->x.scale == SCALE_NAMES && side != &chart->x;
	double least_width = has_names                       ? axis_last_place(&chart->x) + 1
	                     : chart->x.scale == SCALE_DATES ? 16
	                                                     : 0;
	double least_height = side ? axis_last_place(side) + 1 : 0, best_score = 0;

	for (size_t columns = 1; columns <= count; columns++) {
		size_t rows = (count + columns - 1) / columns;
		double across = width / (double)columns, up = height / (double)rows;
		double score = fmin(across / fmax(best_aspect * 7, least_width * 1.5),
		                    up / fmax(7, least_height * 1.5));

		if (score > best_score) {
			best_score = score;
			best = columns;
		}
	}
	return best;
}

void layout_size_canvas(struct canvas *canvas, const struct chart *chart)
{
	const struct axis *side = side_names(chart);
	size_t count = chart->facets.cells.count;
	size_t columns =
		(size_t)fmax(fmin(canvas->width / (canvas->format ? 25 : 45), (double)count), 1);
	size_t rows = (count + columns - 1) / columns;
	double lines = 8;

	if (chart->request.is_horizontal) {
		double bars = chart->request.is_stacked ? 1 : (double)chart->series.cells.count;

		lines = (axis_last_place(side) + 1) * (canvas->format ? fmax(bars * 0.4, 1)
		                                       : bars > 1     ? bars / 0.8
		                                                      : 1);
	}
	canvas_grow(canvas, ((double)rows * (lines + 2) + 6) * canvas->line);
}

static struct box box_of(const struct layout *layout, size_t panel)
{
	struct box all = layout->frames;
	size_t row = panel / layout->columns, column = panel % layout->columns;
	double across = (all.right - all.left + layout->gap.x) / (double)layout->columns;
	double up = (all.top - all.bottom + layout->gap.y) / (double)layout->rows;

	if (!layout->canvas->format) {
		across = floor(across);
		up = floor(up);
	}
	double left = all.left + (double)column * across, top = all.top - (double)row * up;

	return (struct box){left, top - up + layout->gap.y, left + across - layout->gap.x, top};
}

static void rule_places(struct ruler *ruler, const struct chart *chart)
{
	ruler->is_logarithmic = chart->request.log_x;
	if (chart->x.scale == SCALE_NAMES)
		ruler_names(ruler, &chart->x);
	else if (chart->x.scale == SCALE_DATES)
		ruler_dates(ruler, chart->x_range, chart->request.x_limits);
	else if (chart->request.ideal != IDEAL_NONE)
		ruler_counts(ruler, &chart->x, chart->x_range, chart->request.x_limits);
	else
		ruler_numbers(ruler, chart->x_range, chart->request.x_limits);
}

static void rule_heights(struct ruler *ruler, const struct chart *chart, struct range heights)
{
	const struct request *request = &chart->request;

	if (request->style == STYLE_HEATMAP) {
		ruler_names(ruler, &chart->series);
		return;
	}
	/* A bar's length must mean something, and the least must have one. */
	if (request->style == STYLE_BARS) {
		heights.low = request->log_y ? pow(10, floor(log10(heights.low * 0.9)))
		                             : fmin(heights.low, 0);
		heights.high = fmax(heights.high, 0);
	}
	struct range limits = request->y_limits;
	if (request->style == STYLE_BARS && request->log_y && isnan(limits.low) &&
	    !(limits.high <= heights.low))
		limits.low = heights.low;
	ruler->is_logarithmic = request->log_y;
	ruler_numbers(ruler, heights, limits);
}

/* Panels that share a scale show its labels once, at the edge of the chart. */
static void write_rulers(const struct layout *layout, struct frame *frame, size_t panel)
{
	const struct chart *chart = layout->chart;
	struct box box = frame->box, room = layout->room;
	bool is_horizontal = chart->request.is_horizontal;

	frame->bottom =
		(struct ruler){layout->canvas,
	                       "x",
	                       box.left,
	                       box.right,
	                       box.bottom,
	                       .most_depth = (room.top - room.bottom) * 0.45,
	                       .is_bare = panel + layout->columns < chart->facets.cells.count,
	                       .is_hemmed = layout->is_hemmed};
	frame->side = (struct ruler){layout->canvas,
	                             "y",
	                             box.bottom,
	                             box.top,
	                             box.left,
	                             .most_depth = floor((room.right - room.left) * 0.42),
	                             .is_bare = panel % layout->columns > 0};
	struct ruler *places = is_horizontal ? &frame->side : &frame->bottom;
	struct ruler *heights = is_horizontal ? &frame->bottom : &frame->side;

	places->gap = layout->low_overflow;
	heights->is_bare &= !chart->request.has_own_scales;
	rule_places(places, chart);
	rule_heights(heights, chart, frame->panel->heights);
}

/* Returns the room taken beyond the high end of the scale. */
static double label_overflow(struct layout *layout, const struct frame *frame)
{
	if (layout->chart->request.style != STYLE_BARS)
		return 0;
	struct overflow low = bars_label_overflow(frame, false);
	struct overflow high = bars_label_overflow(frame, true);

	layout->low_overflow = fmax(layout->low_overflow, low.depth);
	layout->hides_values |= low.is_crowded || high.is_crowded;
	return high.depth;
}

/* A bare number says nothing, so it gets its column's name. */
static void write_heading(const struct frame *frame, size_t panel, double above)
{
	const struct axis *facets = &frame->chart->facets;
	struct buffer name = {0}, heading = {0};
	struct box box = frame->box;

	axis_describe(facets, panel, &name);
	if (facets->has_values)
		buffer_printf(&heading, "%.*s = ", (int)facets->label.size, facets->label.data);
	buffer_add(&heading, buffer_text(&name));
	double width = draw_width(frame->canvas, buffer_text(&heading)),
	       room = box.right - box.left;

	draw_text(frame->canvas,
	          (struct spot){(box.left + box.right) / 2,
	                        box.top + above + frame->canvas->line * 0.55},
	          buffer_text(&heading),
	          (struct lettering){"center", room,
	                             frame->canvas->format ? fmax(fmin(room / width, 1), 0.7) : 1});
	buffer_free(&name);
	buffer_free(&heading);
}

/* In the terminal, a box's right and top are past its last characters. */
static void write_margins(struct canvas *canvas, struct box box)
{
	double last = canvas->format ? 0 : 1, safe = canvas->format ? 0 : 0.1;

	buffer_printf(&canvas->script,
	              "set lmargin at screen %.5f\nset rmargin at screen %.5f\n"
	              "set bmargin at screen %.5f\nset tmargin at screen %.5f\n",
	              (box.left + safe) / canvas->width, (box.right - last + safe) / canvas->width,
	              (box.bottom + safe) / canvas->height,
	              (box.top - last + safe) / canvas->height);
}

struct frame layout_write_frame(struct layout *layout, size_t panel)
{
	const struct chart *chart = layout->chart;
	struct frame frame = {layout->canvas, chart, &chart->panels[panel], box_of(layout, panel)};
	struct box *needs = &layout->needs;

	write_margins(layout->canvas, frame.box);
	write_rulers(layout, &frame, panel);
	double beyond = label_overflow(layout, &frame);
	double above = chart->request.is_horizontal ? 0 : beyond;

	if (chart->facets.label.size > 0) {
		write_heading(&frame, panel, above);
		above += layout->canvas->line;
	}
	needs->left = fmax(needs->left, frame.side.depth);
	needs->bottom = fmax(needs->bottom, frame.bottom.depth);
	needs->right = fmax(needs->right,
	                    fmax(frame.bottom.after, chart->request.is_horizontal ? beyond : 0));
	needs->top = fmax(needs->top, fmax(frame.side.after, above));
	layout->hides_names |= frame.bottom.hides_names || frame.side.hides_names;
	return frame;
}

/* Sets the frames from what the labels need. `reach` is how far names run left of a panel. */
static void place_frames(struct layout *layout, double reach, double scale_width)
{
	const struct canvas *canvas = layout->canvas;
	const struct request *request = &layout->chart->request;
	struct box room = layout->room, needs = layout->needs;
	double left = request->has_own_scales && !request->is_horizontal ? needs.left : 0;
	double below = request->has_own_scales && request->is_horizontal ? needs.bottom : 0;

	*(request->is_horizontal ? &left : &below) += layout->low_overflow;
	layout->gap = (struct spot){needs.right + left + 0.8, needs.top + below + canvas->space};
	layout->frames =
		(struct box){fmax(room.left + needs.left,
	                          reach + room.left - (canvas->format ? canvas->line : 0)),
	                     room.bottom + needs.bottom,
	                     room.right - fmax(needs.right, scale_width), room.top - needs.top};
	if (canvas->format)
		return;
	layout->gap = (struct spot){ceil(layout->gap.x), ceil(layout->gap.y)};
	layout->frames = (struct box){ceil(layout->frames.left), ceil(layout->frames.bottom),
	                              floor(layout->frames.right), floor(layout->frames.top)};
}

static void check_size(const struct layout *layout)
{
	struct box box = box_of(layout, 0);

	if (box.right - box.left < least_side || box.top - box.bottom < least_side)
		die("the labels leave no room for %s; give a larger --size",
		    layout->chart->facets.cells.count > 1 ? "so many panels" : "the chart");
}

struct layout layout_plan(struct canvas *canvas, const struct chart *chart, struct box room)
{
	size_t count = chart->facets.cells.count, start = canvas->script.size;
	size_t columns =
		choose_columns(chart, (room.right - room.left) * (canvas->format ? 1 : 0.6),
	                       room.top - room.bottom);
	struct layout layout = {canvas,
	                        chart,
	                        columns,
	                        (count + columns - 1) / columns,
	                        room,
	                        room,
	                        .is_hemmed = count % columns != 0};
	double reach = 0, scale_width = 0;

	for (int trial = 0; trial < MOST_TRIALS; trial++) {
		struct box before = layout.frames;

		/* The first trial's panels are too large to learn from for good. */
		if (trial == 1) {
			layout.needs = (struct box){0};
			reach = 0;
		}
		double now = 0;

		for (size_t i = 0; i < count; i++)
			now = fmax(now, layout_write_frame(&layout, i).bottom.before);
		/* Room for slanted names can crowd them upright, and then they need none. */
		layout.is_hemmed |= now == 0 && reach > 0;
		reach = now > 0 ? fmax(reach, now) : 0;
		if (chart->request.style == STYLE_HEATMAP && canvas->format)
			scale_width = heatmap_write_scale(canvas, chart, layout.frames);
		canvas->script.size = start;
		place_frames(&layout, reach, scale_width);
		check_size(&layout);
		if (trial > 0 && before.left == layout.frames.left &&
		    before.bottom == layout.frames.bottom && before.top == layout.frames.top)
			break;
	}
	layout.hides_names = layout.hides_values = false;
	return layout;
}

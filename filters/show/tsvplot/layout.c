#include "filters/show/tsvplot/layout.h"

#include <math.h>

#include "common/base/report.h"
#include "filters/show/tsvplot/bars.h"
#include "filters/show/tsvplot/heatmap.h"

enum { MOST_TRIALS = 5, MOST_NAMED_BINS = 20 };

static const double best_aspect = 1.5, least_side = 1.5;

/* The axis whose names run down the side, if there is one. */
static const struct dimension *side_names(const struct chart *chart)
{
	return chart->request.style == STYLE_HEATMAP ? &chart->series
	       : chart->request.is_horizontal        ? &chart->x
	                                             : NULL;
}

/* Panels near the best shape, but none too small for a line of text for each name. */
static size_t choose_columns(const struct chart *chart, double width, double height)
{
	size_t count = chart->facets.cells.count, best = 1;
	const struct dimension *side = side_names(chart);
	bool has_names = chart->x.kind == AXIS_OF_NAMES && side != &chart->x;
	double least_width = has_names ? dimension_last_position(&chart->x) + 1
	                     : chart->x.kind == AXIS_OF_DATES ? 16
	                                                      : 0;
	double least_height = side ? dimension_last_position(side) + 1 : 0, best_score = 0;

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
	const struct dimension *side = side_names(chart);
	size_t count = chart->facets.cells.count;
	size_t columns =
		(size_t)fmax(fmin(canvas->width / (canvas->format ? 25 : 45), (double)count), 1);
	size_t rows = (count + columns - 1) / columns;
	double lines = 8;

	if (chart->request.is_horizontal) {
		double bars = chart->request.is_stacked ? 1 : (double)chart->series.cells.count;

		lines = (dimension_last_position(side) + 1) * (canvas->format ? fmax(bars * 0.4, 1)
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

static void write_positions(struct scale *scale, const struct chart *chart)
{
	scale->is_logarithmic = chart->request.log_x;
	scale->is_size = chart->x.is_size;
	if (chart->request.style == STYLE_HEATMAP && chart->x.pitch > 0 &&
	    chart->x.cells.count > MOST_NAMED_BINS)
		scale_bins(scale, &chart->x);
	else if (chart->x.kind == AXIS_OF_NAMES)
		scale_names(scale, &chart->x);
	else if (chart->x.kind == AXIS_OF_DATES)
		scale_dates(scale, chart->x_range, chart->request.x_limits);
	else if (chart->request.ideal != IDEAL_NONE)
		scale_counts(scale, &chart->x, chart->x_range, chart->request.x_limits);
	else
		scale_numbers(scale, chart->x_range, chart->request.x_limits);
}

static void write_heights(struct scale *scale, const struct chart *chart, struct range heights)
{
	const struct request *request = &chart->request;

	if (request->style == STYLE_HEATMAP) {
		scale_names(scale, &chart->series);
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
	scale->is_logarithmic = request->log_y;
	scale->is_size = chart->has_sizes;
	scale_numbers(scale, heights, limits);
}

/* Panels that share a scale show its labels once, at the edge of the chart. */
static void write_scales(const struct layout *layout, struct frame *frame, size_t panel)
{
	const struct chart *chart = layout->chart;
	struct box box = frame->box, room = layout->room;
	bool is_horizontal = chart->request.is_horizontal;

	frame->bottom =
		(struct scale){layout->canvas,
	                       "x",
	                       box.left,
	                       box.right,
	                       box.bottom,
	                       .most_depth = (room.top - room.bottom) * 0.45,
	                       .is_bare = panel + layout->columns < chart->facets.cells.count,
	                       .may_slant = layout->may_slant};
	frame->side = (struct scale){layout->canvas,
	                             "y",
	                             box.bottom,
	                             box.top,
	                             box.left,
	                             .most_depth = floor((room.right - room.left) * 0.42),
	                             .is_bare = panel % layout->columns > 0};
	struct scale *positions = is_horizontal ? &frame->side : &frame->bottom;
	struct scale *heights = is_horizontal ? &frame->bottom : &frame->side;

	positions->gap = layout->margins.low_overflow;
	heights->is_bare &= !chart->request.has_own_scales;
	write_positions(positions, chart);
	write_heights(heights, chart, frame->panel->heights);
}

static void label_overflow(struct frame *frame)
{
	struct overflow low = bars_label_overflow(frame, false);
	struct overflow high = bars_label_overflow(frame, true);

	frame->low_overflow = low.depth;
	frame->high_overflow = high.depth;
	frame->hides_values = low.is_crowded || high.is_crowded;
}

static void write_heading(const struct frame *frame, size_t panel, double above)
{
	struct buffer heading = {0};
	struct box box = frame->box;

	dimension_describe_fully(&frame->chart->facets, panel, &heading);
	double width = draw_width(frame->canvas, buffer_text(&heading)),
	       room = box.right - box.left;

	draw_text(frame->canvas,
	          (struct spot){(box.left + box.right) / 2,
	                        box.top + above + frame->canvas->line * 0.55},
	          buffer_text(&heading),
	          (struct lettering){"center", room,
	                             frame->canvas->format ? fmax(fmin(room / width, 1), 0.7) : 1});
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

struct frame layout_write_frame(const struct layout *layout, size_t panel)
{
	const struct chart *chart = layout->chart;
	struct frame frame = {layout->canvas, chart, &chart->panels[panel], box_of(layout, panel)};

	write_margins(layout->canvas, frame.box);
	write_scales(layout, &frame, panel);
	if (chart->request.style == STYLE_BARS)
		label_overflow(&frame);
	frame.heading = chart->request.is_horizontal ? 0 : frame.high_overflow;
	if (chart->facets.label.size > 0) {
		write_heading(&frame, panel, frame.heading);
		frame.heading += layout->canvas->line;
	}
	return frame;
}

static struct margins wider_of(struct margins a, struct margins b)
{
	return (struct margins){fmax(a.left, b.left),
	                        fmax(a.bottom, b.bottom),
	                        fmax(a.right, b.right),
	                        fmax(a.top, b.top),
	                        fmax(a.overhang, b.overhang),
	                        fmax(a.low_overflow, b.low_overflow),
	                        fmax(a.colour_scale, b.colour_scale)};
}

/* Draws the frames where they now lie, to see what margins they need, and rubs them out again. */
static struct margins try_frames(const struct layout *layout)
{
	const struct chart *chart = layout->chart;
	struct canvas *canvas = layout->canvas;
	size_t start = canvas->script.size;
	struct margins needed = {0};

	for (size_t i = 0; i < chart->facets.cells.count; i++) {
		struct frame frame = layout_write_frame(layout, i);
		double beyond = chart->request.is_horizontal ? frame.high_overflow : 0;

		needed =
			wider_of(needed, (struct margins){frame.side.depth, frame.bottom.depth,
		                                          fmax(frame.bottom.after, beyond),
		                                          fmax(frame.side.after, frame.heading),
		                                          frame.bottom.before, frame.low_overflow});
	}
	if (chart->request.style == STYLE_HEATMAP && canvas->format) {
		needed.colour_scale = heatmap_write_scale(canvas, chart, layout->frames);
		needed.top = fmax(needed.top, canvas->line / 2); /* for that scale's last label */
	}
	canvas->script.size = start;
	return needed;
}

/* The overhang may run under the caption at the side. */
static void set_margins(struct layout *layout, struct margins margins)
{
	const struct canvas *canvas = layout->canvas;
	const struct request *request = &layout->chart->request;
	struct box room = layout->room;
	double left = request->has_own_scales && !request->is_horizontal ? margins.left : 0;
	double below = request->has_own_scales && request->is_horizontal ? margins.bottom : 0;
	struct spot gap = {margins.right + left + 0.8, margins.top + below + canvas->space};
	struct box frames = {
		room.left +
			fmax(margins.left, margins.overhang - (canvas->format ? canvas->line : 0)),
		room.bottom + margins.bottom,
		room.right - fmax(margins.right, margins.colour_scale), room.top - margins.top};

	*(request->is_horizontal ? &gap.x : &gap.y) += margins.low_overflow;
	layout->margins = margins;
	layout->gap = canvas->format ? gap : (struct spot){ceil(gap.x), ceil(gap.y)};
	layout->frames = canvas->format ? frames
	                                : (struct box){ceil(frames.left), ceil(frames.bottom),
	                                               floor(frames.right), floor(frames.top)};
	struct box first = box_of(layout, 0);

	if (first.right - first.left < least_side || first.top - first.bottom < least_side)
		die("the labels leave no room for %s; give a larger --size",
		    layout->chart->facets.cells.count > 1 ? "so many panels" : "the chart");
}

static bool is_same_box(struct box a, struct box b)
{
	return a.left == b.left && a.bottom == b.bottom && a.right == b.right && a.top == b.top;
}

/*
 * Frames that fill the room give a first guess, which only sets up the first true trial. From then
 * on margins only grow, so the trials cannot swing back and forth. Returns what the last one
 * needed.
 */
static struct margins settle(struct layout *layout)
{
	struct margins kept = {0}, needed = {0};

	layout->frames = layout->room;
	layout->gap = (struct spot){0};
	layout->margins = kept;
	set_margins(layout, try_frames(layout));
	for (int trial = 0; trial < MOST_TRIALS; trial++) {
		struct box tried = layout->frames;

		needed = try_frames(layout);
		kept = wider_of(kept, needed);
		set_margins(layout, kept);
		if (is_same_box(tried, layout->frames))
			break;
	}
	return needed;
}

struct layout layout_plan(struct canvas *canvas, const struct chart *chart, struct box room)
{
	size_t count = chart->facets.cells.count;
	size_t columns =
		choose_columns(chart, (room.right - room.left) * (canvas->format ? 1 : 0.6),
	                       room.top - room.bottom);
	/* Where the last row is short, slanted names above it would run into its panels. */
	struct layout layout = {canvas,  chart,
	                        columns, (count + columns - 1) / columns,
	                        room,    .may_slant = count % columns == 0};
	struct margins needed = settle(&layout);

	/* The room for slanted names can crowd them upright, and then they have no use for it. */
	if (layout.may_slant && needed.overhang == 0 && layout.margins.overhang > 0) {
		layout.may_slant = false;
		settle(&layout);
	}
	return layout;
}

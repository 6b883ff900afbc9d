#include "filters/show/tsvplot/heatmap.h"

#include <math.h>

#include "common/base/memory.h"
#include "filters/show/tsvplot/look.h"

enum { LEVELS = 10, FEWEST_IN_IMAGE = 1000 };

/* From light to dark, so that it also reads in grey. */
static void write_palette(struct canvas *canvas, const struct chart *chart)
{
	const char *colour = look_shared_colour(chart);

	if (!colour) {
		buffer_add_string(&canvas->script, "set palette defined (0 '#f5f3bd', 1 '#a5dbc0', "
		                                   "2 '#3fa7c4', 3 '#225ea8', 4 '#10205c')\n");
		return;
	}
	unsigned long rgb = strtoul(colour + 1, NULL, 16), half = rgb >> 1 & 0x7f7f7f;
	unsigned long pale = 0xffffff - ((0xffffff - rgb) >> 3 & 0x1f1f1f);

	buffer_printf(&canvas->script, "set palette defined (0 '#%06lx', 2 '%s', 3 '#%06lx')\n",
	              pale, colour, half);
}

static double number_size(const struct canvas *canvas)
{
	return canvas->format ? 0.85 : 1;
}

static bool has_room_for_numbers(const struct frame *frame)
{
	const struct chart *chart = frame->chart;
	double size = number_size(frame->canvas);
	double width = scale_position(&frame->bottom, 1) - scale_position(&frame->bottom, 0);

	if (scale_position(&frame->side, 0) - scale_position(&frame->side, 1) < size)
		return false;
	for (const struct point *at = chart->points; at < chart->points + chart->count; at++)
		if (draw_width(frame->canvas, text_of(draw_figure(at->height).string)) * size +
		            0.5 >
		    width)
			return false;
	return true;
}

/* The heights at the two ends of the palette. */
static struct range colour_range(const struct chart *chart)
{
	struct range range = chart->heights, limits = chart->request.y_limits;

	range.low = isnan(limits.low) ? fmin(range.low, limits.high) : limits.low;
	range.high = isnan(limits.high) ? fmax(range.high, limits.low) : limits.high;
	return range;
}

/* From 0 for the palette's start to 1 for its end. */
static double share_of(const struct chart *chart, double height)
{
	struct range range = colour_range(chart);

	if (range.low == range.high)
		return 0.5;
	height = fmin(fmax(height, range.low), range.high);
	if (chart->request.log_y)
		return (log(height) - log(range.low)) / (log(range.high) - log(range.low));
	return (height - range.low) / (range.high - range.low);
}

static void write_colour(const struct frame *frame, const struct point *point)
{
	draw_double(frame->canvas, point->x, " ");
	draw_double(frame->canvas, point->series, " ");
	draw_double(frame->canvas, point->height, "\n");
}

static void write_text(const struct frame *frame, const struct point *point, const char *text)
{
	buffer_printf(&frame->canvas->script, "%.0f %d %s %s\n", point->x, point->series, text,
	              share_of(frame->chart, point->height) > 0.55 ? "0xffffff" : "0");
}

static void write_number(const struct frame *frame, const struct point *point)
{
	write_text(frame, point, draw_figure(point->height).string);
}

static void write_digit(const struct frame *frame, const struct point *point)
{
	double level = fmin(share_of(frame->chart, point->height) * LEVELS, LEVELS - 1);

	write_text(frame, point, draw_figure(floor(level)).string);
}

static void write_cells(const struct frame *frame,
                        void (*write)(const struct frame *, const struct point *))
{
	const struct panel *panel = frame->panel;

	for (size_t i = 0; i < panel->track_count; i++)
		for (const struct point *at = panel->tracks[i].start; at < panel->tracks[i].end;
		     at++)
			if (!isnan(at->height))
				write(frame, at);
	buffer_add_string(&frame->canvas->script, "e\n");
}

double heatmap_write_scale(struct canvas *canvas, const struct chart *chart, struct box frame)
{
	const double gap = 0.7, width = 0.9;
	struct scale scale = {canvas,
	                      "cb",
	                      frame.bottom,
	                      frame.top,
	                      .is_logarithmic = chart->request.log_y,
	                      .is_size = chart->has_sizes};
	struct range range = colour_range(chart), free = {(double)NAN, (double)NAN};

	scale_numbers(&scale, range, range.low < range.high ? range : free);
	write_palette(canvas, chart);
	buffer_add_string(&canvas->script, "set colorbox user origin ");
	draw_spot(canvas, (struct spot){frame.right + gap, frame.bottom});
	buffer_add_string(&canvas->script, " size ");
	draw_spot(canvas, (struct spot){width, frame.top - frame.bottom});
	buffer_add_byte(&canvas->script, '\n');

	double label = gap + width + scale.depth + 2 * canvas->space + canvas->line / 2;
	draw_text(canvas, (struct spot){frame.right + label, (frame.bottom + frame.top) / 2},
	          buffer_text(&chart->height_label),
	          (struct lettering){"center", frame.top - frame.bottom + 2, 1, 90});
	return label + canvas->line / 2;
}

/*
 * In SVG a cell is 200 bytes as a box, and under 5 as a pixel. An image needs every cell, though.
 */
static bool suits_image(const struct frame *frame)
{
	const struct chart *chart = frame->chart;
	double columns = dimension_last_position(&chart->x) + 1,
	       rows = (double)chart->series.cells.count;

	return canvas_is(frame->canvas, ".svg") && columns > 1 && rows > 1 &&
	       chart->count >= FEWEST_IN_IMAGE && columns * rows <= CHART_POINT_LIMIT;
}

static void write_image(const struct frame *frame)
{
	const struct panel *panel = frame->panel;
	size_t columns = (size_t)dimension_last_position(&frame->chart->x) + 1;
	size_t count = columns * frame->chart->series.cells.count;
	const struct point **cells = allocate(count, sizeof(const struct point *));
	struct buffer *script = &frame->canvas->script;

	for (size_t i = 0; i < panel->track_count; i++)
		for (const struct point *at = panel->tracks[i].start; at < panel->tracks[i].end;
		     at++)
			if (!isnan(at->height))
				cells[at->series * columns + (size_t)at->x] = at;
	buffer_add_string(script, "plot '-' using 1:2:3 with image\n");
	for (size_t i = 0; i < count; i++)
		if (cells[i])
			write_colour(frame, cells[i]);
		else
			buffer_printf(script, "%zu %zu NaN\n", i % columns, i / columns);
	buffer_add_string(script, "e\n");
	free(cells);
}

void heatmap_plot(const struct frame *frame)
{
	static const char cells[] =
		"'-' using 1:2:(0.5):(0.5):3 with boxxyerror linecolor palette fillstyle solid";
	static const char texts[] = "'-' using 1:2:3:4 with labels textcolor rgb variable";
	struct canvas *canvas = frame->canvas;
	bool as_numbers = has_room_for_numbers(frame), has_texts = as_numbers || !canvas->format;

	if (frame->panel->track_count == 0) {
		buffer_add_string(&canvas->script, "plot NaN\n");
		return;
	}
	if (!has_texts && suits_image(frame)) {
		write_image(frame);
		return;
	}
	buffer_printf(&canvas->script, "plot %s%s%s", canvas->format ? cells : "",
	              canvas->format && has_texts ? ", " : "", has_texts ? texts : "");
	if (has_texts)
		draw_font(canvas, number_size(canvas));
	buffer_add_byte(&canvas->script, '\n');
	if (canvas->format)
		write_cells(frame, write_colour);
	if (has_texts)
		write_cells(frame, as_numbers ? write_number : write_digit);
}

void heatmap_explain(struct buffer *title, const struct frame *frame)
{
	struct range range = colour_range(frame->chart);

	buffer_add_string(title, frame->chart->series.label.size > 0 ? " by " : "");
	buffer_add(title, buffer_text(&frame->chart->series.label));
	if (!has_room_for_numbers(frame))
		buffer_printf(title, ", 0 to 9 for %.3g to %.3g", range.low, range.high);
}

#include "filters/show/tsvplot/script.h"

#include <math.h>

#include "common/base/report.h"
#include "filters/show/tsvplot/heatmap.h"
#include "filters/show/tsvplot/layout.h"
#include "filters/show/tsvplot/legend.h"
#include "filters/show/tsvplot/plot.h"

/* The chart's own texts, around its panels. */
struct captions {
	struct text title, bottom, side;
	bool has_title;
};

/* A terminal cannot turn text on its side, so there the title names the side. */
static struct captions choose_captions(const struct canvas *canvas, const struct chart *chart)
{
	struct text x = buffer_text(&chart->x.label), heights = buffer_text(&chart->height_label);
	struct captions captions = {buffer_text(&chart->title), x, heights,
	                            chart->title.size > 0 || !canvas->format};

	if (chart->request.is_horizontal) {
		captions.bottom = heights;
		captions.side = x;
	} else if (chart->request.style == STYLE_HEATMAP && canvas->format) {
		captions.side = buffer_text(&chart->series.label);
	}
	return captions;
}

/* A caption with the start that was left off its ruler's names. */
static void add_caption(struct buffer *text, struct text caption, const struct ruler *ruler)
{
	buffer_add(text, caption);
	if (ruler->shared.size > 0)
		buffer_printf(text, "%s%.*s*", caption.size > 0 ? ": " : "",
		              (int)ruler->shared.size, ruler->shared.data);
}

/* Centres it on the panels as far as the canvas allows, in a smaller font if need be. */
static void write_caption(struct canvas *canvas, struct buffer *text, struct spot at, int angle)
{
	double length = (angle == 0 ? canvas->width : canvas->height) - 2 * canvas->space;
	double width = draw_width(canvas, buffer_text(text));
	double scale = canvas->format ? fmax(fmin(length / width, 1), 0.75) : 1;
	double half = fmin(width * scale, length) / 2, *along = angle == 0 ? &at.x : &at.y;

	*along = fmin(fmax(*along, canvas->space + half), canvas->space + length - half);
	draw_text(canvas, at, buffer_text(text),
	          (struct lettering){"center", length, scale, angle});
	text->size = 0;
}

static void write_captions(const struct layout *layout, const struct frame *frame,
                           struct captions captions)
{
	struct canvas *canvas = layout->canvas;
	struct box frames = layout->frames;
	struct spot middle = {(frames.left + frames.right) / 2, (frames.bottom + frames.top) / 2};
	double half = canvas->line / 2;
	struct buffer text = {0};

	buffer_add(&text, captions.title);
	if (!canvas->format) {
		buffer_add_string(&text, text.size > 0 ? ": " : "");
		add_caption(&text, captions.side, &frame->side);
		if (layout->chart->request.style == STYLE_HEATMAP)
			heatmap_explain(&text, frame);
	}
	write_caption(canvas, &text, (struct spot){middle.x, canvas->height - canvas->space - half},
	              0);
	add_caption(&text, captions.bottom, &frame->bottom);
	write_caption(canvas, &text, (struct spot){middle.x, layout->room.bottom - half}, 0);
	if (canvas->format) {
		add_caption(&text, captions.side, &frame->side);
		write_caption(
			canvas, &text,
			(struct spot){frames.left - layout->needs.left - half - canvas->space / 2,
		                      middle.y},
			90);
	}
	buffer_free(&text);
}

static void write_opening(struct canvas *canvas, const struct chart *chart, const char *path)
{
	canvas_start(canvas);
	if (path) {
		buffer_add_string(&canvas->script, "set output ");
		label_write_path(&canvas->script, path);
		buffer_add_byte(&canvas->script, '\n');
	}
	buffer_printf(&canvas->script, "unset key\nset clip two\nset border %d %s\n",
	              chart->request.style == STYLE_HEATMAP ? 15 : 3,
	              canvas->format ? "front linewidth 0.9" : "back");
	if (chart->facets.cells.count > 1)
		buffer_add_string(&canvas->script, "set multiplot\n");
}

static void warn_of_crowding(const struct layout *layout)
{
	const struct request *request = &layout->chart->request;

	if (layout->hides_names && request->style == STYLE_BARS && layout->canvas->format)
		warn("there is no room for every bar's name; give a larger --size%s",
		     request->is_horizontal ? "" : ", or try --horizontal");
	if (layout->hides_values)
		warn("--y-range cuts off too many bars to show their values");
}

void script_write(struct canvas *canvas, const struct chart *chart, const char *path)
{
	struct captions captions = choose_captions(canvas, chart);
	size_t count = chart->facets.cells.count;
	bool is_heatmap = chart->request.style == STYLE_HEATMAP;

	layout_size_canvas(canvas, chart);
	write_opening(canvas, chart, path);
	double edge = canvas->space / 2;
	struct box room = {edge, canvas->format ? edge : 1, canvas->width - edge,
	                   canvas->height - edge};

	room.top -= captions.has_title ? canvas->line + canvas->space : 0;
	struct legend legend = legend_plan(canvas, chart, &room);
	struct box inside = room;

	inside.bottom += captions.bottom.size > 0 ? canvas->line : 0;
	inside.left += captions.side.size > 0 && canvas->format ? canvas->line + edge : 0;
	struct layout layout = layout_plan(canvas, chart, inside);

	for (size_t i = 0; i < count; i++) {
		struct frame frame = layout_write_frame(&layout, i);

		if (is_heatmap && canvas->format)
			heatmap_write_scale(canvas, chart, layout.frames);
		if (i + 1 == count) {
			write_captions(&layout, &frame, captions);
			legend_write(canvas, &legend, room, layout.frames);
		}
		(is_heatmap ? heatmap_plot : plot_write)(&frame);
		if (count > 1)
			buffer_add_string(&canvas->script, i + 1 < count
			                                           ? "unset label\nunset arrow\n"
			                                           : "unset multiplot\n");
	}
	warn_of_crowding(&layout);
	legend_free(&legend);
}

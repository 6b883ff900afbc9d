#include "filters/show/tsvplot/script.h"

#include "common/base/report.h"
#include "common/format/escape.h"
#include "filters/show/tsvplot/bars.h"
#include "filters/show/tsvplot/captions.h"
#include "filters/show/tsvplot/heatmap.h"
#include "filters/show/tsvplot/labels.h"
#include "filters/show/tsvplot/legend.h"
#include "filters/show/tsvplot/plot.h"

/* What the panels had no room for. */
struct losses {
	bool names, values;
	size_t labels;
};

static void write_opening(struct canvas *canvas, const struct chart *chart, const char *path)
{
	canvas_start(canvas);
	if (path) {
		buffer_add_string(&canvas->script, "set output ");
		quoting_write_path(&canvas->script, path);
		buffer_add_byte(&canvas->script, '\n');
	}
	buffer_printf(&canvas->script, "unset key\nset clip two\nset border %d %s\n",
	              chart->request.style == STYLE_HEATMAP ? 15 : 3,
	              canvas->format ? "front linewidth 0.9" : "back");
	if (chart->facets.cells.count > 1)
		buffer_add_string(&canvas->script, "set multiplot\n");
}

static void warn_of_losses(const struct canvas *canvas, const struct request *request,
                           struct losses lost)
{
	if (lost.names && request->style == STYLE_BARS && canvas->format)
		warn("there is no room for every bar's name; give a larger --size%s",
		     request->is_horizontal ? "" : ", or try --horizontal");
	if (lost.values)
		warn("--y-range cuts off too many bars to show their values");
	if (lost.labels > 0)
		warn("there is no room for %zu of the names of points and curves; give a larger "
		     "--size, or wider ranges",
		     lost.labels);
}

/* Ends a line of the tips with `cells`, each of which follows a tab. */
static void add_tip_cells(struct buffer *tips, struct text cells)
{
	for (text_take(&cells, "\t"); cells.size > 0;) {
		buffer_add_byte(tips, '\t');
		escape_xml(tips, text_cut(&cells, '\t'));
	}
	buffer_add_byte(tips, '\n');
}

/* A row for each point: how far across and down the picture it lies, and then its cells. */
static void write_tips(const struct frame *frame)
{
	const struct chart *chart = frame->chart;
	const struct panel *panel = frame->panel;
	struct canvas *canvas = frame->canvas;

	for (size_t i = 0; i < panel->track_count; i++)
		for (const struct point *at = panel->tracks[i].start; at < panel->tracks[i].end;
		     at++) {
			uint32_t tip = chart_detail(chart, at).tip;
			double height = chart->request.style == STYLE_HEATMAP
			                        ? at->series
			                        : scale_clamp(frame_heights(frame), at->height);
			struct spot spot = frame_spot(frame, bars_middle(chart, at), height);

			if (tip == 0 || !frame_holds(frame, spot))
				continue;
			if (canvas->tips.size == 0) {
				buffer_add_string(&canvas->tips, "across\tdown");
				add_tip_cells(&canvas->tips, buffer_text(&chart->tip_names));
			}
			buffer_printf(&canvas->tips, "%.4f\t%.3f", spot.x / canvas->width,
			              1 - spot.y / canvas->height);
			add_tip_cells(&canvas->tips, dictionary_key(&chart->notes, tip));
		}
}

void script_write(struct canvas *canvas, const struct chart *chart, const char *path)
{
	size_t count = chart->facets.cells.count;
	bool is_heatmap = chart->request.style == STYLE_HEATMAP;
	struct losses lost = {0};

	layout_size_canvas(canvas, chart);
	write_opening(canvas, chart, path);
	double edge = canvas->space / 2;
	struct box room = {edge, canvas->format ? edge : 1, canvas->width - edge,
	                   canvas->height - edge};

	captions_place_title(canvas, chart, &room);
	struct legend legend = legend_plan(canvas, chart, &room);
	struct layout layout = layout_plan(canvas, chart, captions_inside(canvas, chart, room));

	for (size_t i = 0; i < count; i++) {
		struct frame frame = layout_write_frame(&layout, i);

		lost.names |= frame.bottom.hides_names || frame.side.hides_names;
		lost.values |= frame.hides_values;
		lost.labels +=
			labels_write(&frame, legend_box(canvas, &legend, room, layout.frames));
		if (chart->request.tips.count > 0)
			write_tips(&frame);
		if (is_heatmap && canvas->format)
			heatmap_write_scale(canvas, chart, layout.frames);
		if (i + 1 == count) {
			captions_write(&layout, &frame, room);
			legend_write(canvas, &legend, room, layout.frames);
		}
		(is_heatmap ? heatmap_plot : plot_write)(&frame);
		if (count > 1)
			buffer_add_string(&canvas->script, i + 1 < count
			                                           ? "unset label\nunset arrow\n"
			                                           : "unset multiplot\n");
	}
	warn_of_losses(canvas, &chart->request, lost);
	legend_free(&legend);
}

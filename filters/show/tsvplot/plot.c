#include "filters/show/tsvplot/plot.h"

#include "filters/show/tsvplot/look.h"

struct buffer *plot_add_clause(struct plot *plot)
{
	buffer_add_string(&plot->command,
	                  plot->command.size == 0 ? "plot '-' " : ", \\\n     '-' ");
	return &plot->command;
}

void plot_end_data(const struct plot *plot)
{
	buffer_add_string(&plot->canvas->script, "e\n");
}

void plot_write_pair(const struct plot *plot, double x, double height, const char *after)
{
	draw_double(plot->canvas, x, " ");
	draw_double(plot->canvas, height, after);
}

static void write_settings(const struct plot *plot)
{
	const struct request *request = &plot->chart->request;
	const struct scale *heights = frame_heights(plot->frame);
	struct box box = plot->frame->box;
	struct buffer *script = &plot->canvas->script;

	if (plot->canvas->format)
		buffer_printf(script,
		              "set grid %stics back linetype 1 linewidth 0.7 linecolor '#dcdcdc'\n",
		              heights->name);
	if (request->errors.count > 0 || look_is_hatched(plot->chart))
		buffer_printf(script, "set x2range [%g:%g]\nset y2range [%g:%g]\n", box.left,
		              box.right, box.bottom, box.top);
	for (size_t i = 0; i < request->level_count; i++) {
		double level = request->levels[i];

		if (scale_clamp(heights, level) != level)
			continue;
		buffer_printf(
			script,
			request->is_horizontal
				? "set arrow from first %.16e, graph 0 to first %.16e, graph 1"
				: "set arrow from graph 0, first %.16e to graph 1, first %.16e",
			level, level);
		buffer_add_string(script, " nohead front linewidth 1 dashtype (5,3)\n");
	}
}

static void add_track(struct plot *plot, struct track track)
{
	if (plot->chart->request.style != STYLE_BARS) {
		plot_add_points(plot, track);
		return;
	}
	plot_add_bars(plot, track);
	if (plot->canvas->format && look_is_hatched(plot->chart))
		plot_add_hatching(plot, track);
}

void plot_write(const struct frame *frame)
{
	struct plot plot = {frame, frame->chart, frame->canvas};
	const struct request *request = &frame->chart->request;
	const struct track *first = frame->panel->tracks;
	size_t count = frame->panel->track_count;
	struct buffer *script = &frame->canvas->script;

	write_settings(&plot);
	size_t start = script->size;

	for (size_t i = 0; i < count && request->ideal != IDEAL_NONE; i++)
		plot_add_ideal(&plot, &first[i]);
	for (size_t i = 0; i < request->curve_count; i++)
		plot_add_curve(&plot, i);
	for (enum role role = ROLE_GUIDE; role <= ROLE_EVENTS; role++)
		for (size_t i = 0; i < count; i++)
			if (look_of(frame->chart, first[i].start->series, 0).role == role)
				add_track(&plot, first[i]);
	for (size_t i = 0; i < count && request->errors.count > 0; i++)
		plot_add_errors(&plot, first[i]);

	/* The command goes ahead of its data. */
	buffer_add_string(&plot.command, plot.command.size > 0 ? "\n" : "plot NaN\n");
	buffer_reserve(script, plot.command.size);
	memmove(script->data + start + plot.command.size, script->data + start,
	        script->size - start);
	memcpy(script->data + start, plot.command.data, plot.command.size);
	script->size += plot.command.size;
	buffer_free(&plot.command);
}

#include "filters/show/tsvplot/legend.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/show/tsvplot/look.h"

static const double entry_gap = 1, small = 0.8;

/* Series and markers that have nothing to draw get no entry. */
static void list_entries(struct legend *legend)
{
	const struct chart *chart = legend->chart;
	size_t series_count = chart->series.cells.count;
	size_t count = series_count + chart->markers.cells.count;
	bool has_markers = chart->markers.column_count > 0;
	bool *is_drawn = allocate(count, sizeof *is_drawn);
	struct legend_entry *entries = legend->entries = allocate(count + 1, sizeof *entries);

	for (size_t i = 0; i < chart->facets.cells.count; i++)
		for (size_t j = 0; j < chart->panels[i].track_count; j++) {
			struct track track = chart->panels[i].tracks[j];
			size_t series = track.start->series, marker = track.start->marker;

			entries[series] = (struct legend_entry){
				ENTRY_SERIES, series,
				look_is_crowded(look_of(chart, series, marker), track)};
			entries[series_count + marker] =
				(struct legend_entry){ENTRY_MARKER, marker};
			is_drawn[series] = chart->has_named_series || !has_markers;
			is_drawn[series_count + marker] = has_markers;
		}
	for (size_t i = 0; i < count; i++)
		if (is_drawn[i])
			entries[legend->count++] = entries[i];
	if (chart->request.ideal != IDEAL_NONE)
		entries[legend->count++] = (struct legend_entry){ENTRY_IDEAL};
	free(is_drawn);
}

static void name_entry(const struct legend *legend, struct legend_entry entry, struct buffer *name)
{
	const struct chart *chart = legend->chart;

	if (entry.kind == ENTRY_IDEAL)
		buffer_set(name, text_of("ideal"));
	else if (entry.kind == ENTRY_MARKER && chart->has_named_series)
		dimension_describe_fully(&chart->markers, entry.index, name);
	else if (entry.kind == ENTRY_MARKER)
		dimension_describe(&chart->markers, entry.index, name);
	else if (chart->has_named_series && chart->markers.column_count > 0)
		dimension_describe_fully(&chart->series, entry.index, name);
	else if (chart->has_named_series)
		dimension_describe(&chart->series, entry.index, name);
	else
		buffer_set(name, text_of("measured"));
}

/* A legend of both series and markers has none, since no one column names them all. */
static struct text title_of(const struct chart *chart)
{
	if (chart->markers.column_count == 0)
		return buffer_text(&chart->series.label);
	return chart->has_named_series ? text_of("") : buffer_text(&chart->markers.label);
}

/* With the space after it. */
static double sample_width(const struct canvas *canvas, const struct legend *legend)
{
	return !canvas->format ? 4 : legend->chart->request.style == STYLE_LINES ? 2.4 : 1.3;
}

static double entry_width(const struct canvas *canvas, const struct legend *legend,
                          struct legend_entry entry)
{
	struct buffer name = {0};

	name_entry(legend, entry, &name);
	double width = draw_width(canvas, buffer_text(&name)) * legend->size;

	buffer_free(&name);
	return sample_width(canvas, legend) + width + entry_gap;
}

static double title_width(const struct canvas *canvas, const struct legend *legend)
{
	struct text title = title_of(legend->chart);

	return title.size > 0 ? draw_width(canvas, title) * legend->size + entry_gap : 0;
}

static size_t row_count(const struct legend *legend)
{
	return (legend->count + legend->columns - 1) / legend->columns;
}

static void shape(const struct canvas *canvas, struct legend *legend, size_t columns)
{
	legend->columns = columns;
	legend->width = (double)columns * legend->column_width - entry_gap;
	legend->height = (double)(row_count(legend) + (title_width(canvas, legend) > 0)) *
	                 canvas->line * legend->size;
}

/* Shapes it for its place, and returns whether that leaves the chart enough. */
static bool fit(const struct canvas *canvas, struct legend *legend, double width, double height)
{
	bool is_wide = legend->place == LEGEND_TOP || legend->place == LEGEND_BOTTOM;
	double title = title_width(canvas, legend), line = title, widest = 0;

	for (size_t i = 0; i < legend->count; i++) {
		double entry = entry_width(canvas, legend, legend->entries[i]);

		widest = fmax(widest, entry);
		line += entry;
	}
	if (is_wide && line - entry_gap <= width) {
		legend->columns = 0;
		legend->width = line - entry_gap;
		legend->height = canvas->line;
		return true;
	}
	double most = width * (is_wide ? 1 : legend->place >= LEGEND_TOP_LEFT ? 0.6 : 0.45);

	legend->column_width = fmin(fmax(widest, title), most);
	legend->shortens = widest > most;
	if (is_wide) {
		shape(canvas, legend, (size_t)fmax((width + entry_gap) / legend->column_width, 1));
		shape(canvas, legend, (legend->count + row_count(legend) - 1) / row_count(legend));
		return legend->height <= height * 0.45;
	}
	double rows = fmax(floor(height / (canvas->line * legend->size)) - 2, 1);

	shape(canvas, legend, (size_t)ceil((double)legend->count / rows));
	return legend->width <= most;
}

static bool fit_at(const struct canvas *canvas, struct legend *legend, enum legend_place place,
                   struct box room)
{
	double width = room.right - room.left, height = room.top - room.bottom;

	legend->place = place;
	legend->size = 1;
	bool is_beside = place == LEGEND_LEFT || place == LEGEND_RIGHT;

	if (fit(canvas, legend, width, height) &&
	    (legend->columns == 0 ||
	     (!legend->shortens && (is_beside || legend->height < height / 5))))
		return true;
	legend->size = canvas->format ? small : 1;
	return fit(canvas, legend, width, height);
}

/* Left to itself, it goes at the right if it takes little of the width, and else on top. */
static bool choose_place(const struct canvas *canvas, struct legend *legend, struct box room)
{
	enum legend_place asked = legend->chart->request.legend;

	if (asked != LEGEND_ANYWHERE)
		return fit_at(canvas, legend, asked, room);
	return (fit_at(canvas, legend, LEGEND_RIGHT, room) && canvas->width > 40 &&
	        legend->width <= canvas->width / 4) ||
	       fit_at(canvas, legend, LEGEND_TOP, room) ||
	       fit_at(canvas, legend, LEGEND_RIGHT, room);
}

struct legend legend_plan(const struct canvas *canvas, const struct chart *chart, struct box *room)
{
	struct legend legend = {LEGEND_NONE, .chart = chart};

	if (chart->request.legend == LEGEND_NONE || chart->request.style == STYLE_HEATMAP ||
	    (!chart->has_named_series && chart->markers.column_count == 0 &&
	     chart->request.ideal == IDEAL_NONE))
		return legend;
	list_entries(&legend);
	if (!choose_place(canvas, &legend, *room)) {
		warn("%zu series are too many for a legend; choose some, or try --heatmap or a "
		     "larger --size",
		     legend.count);
		legend.place = LEGEND_NONE;
	}
	if (legend.place == LEGEND_TOP)
		room->top -= legend.height + canvas->space;
	else if (legend.place == LEGEND_BOTTOM)
		room->bottom += legend.height + canvas->space / 2;
	else if (legend.place == LEGEND_LEFT)
		room->left += legend.width + entry_gap;
	else if (legend.place == LEGEND_RIGHT)
		room->right -= legend.width + entry_gap;
	return legend;
}

struct hatching {
	struct canvas *canvas;
	char *style;
};

static void stroke(void *context, struct spot from, struct spot to)
{
	const struct hatching *hatching = context;

	draw_line(hatching->canvas, from, to, hatching->style);
}

static void write_swatch(struct canvas *canvas, const struct legend *legend, size_t series,
                         struct spot at)
{
	double half = 0.43 * legend->size;
	struct box box = {at.x, at.y - half, at.x + 0.95, at.y + half};

	draw_box(canvas, box, look_of(legend->chart, series, 0).fill, LOOK_OUTLINE);
	if (!look_is_hatched(legend->chart) || !look_hatch_colour(legend->chart, series))
		return;
	struct hatching hatching = {canvas,
	                            string_format("linewidth 0.6 linecolor '%s'",
	                                          look_hatch_colour(legend->chart, series))};

	look_hatch(series, box, stroke, &hatching);
	free(hatching.style);
}

/* gnuplot's terminal draws each series with these characters. */
static void write_characters(struct canvas *canvas, const struct legend *legend,
                             struct legend_entry entry, struct spot at)
{
	struct look look = look_of(legend->chart, entry.index, 0);
	char pen = "*#$%@&="[entry.index % 7], marker = (char)('A' + entry.index % 26);
	char sample[] = {pen, marker, pen, '\0'};

	if (legend->chart->request.style == STYLE_BARS || !look.has_markers)
		sample[1] = pen;
	else if (!look.has_line)
		sample[0] = sample[2] = ' ';
	draw_text(canvas, at, text_of(entry.kind == ENTRY_IDEAL ? "+++" : sample),
	          (struct lettering){"left", 3, 1});
}

/* With --marker, a series shows only its colour, and a marker only its shape. */
static void write_line_and_marker(struct canvas *canvas, const struct legend *legend,
                                  struct legend_entry entry, struct spot from, struct spot to)
{
	const struct chart *chart = legend->chart;
	bool is_marker = entry.kind == ENTRY_MARKER;
	struct look look = look_of(chart, is_marker ? 0 : entry.index, is_marker ? entry.index : 0);

	if (is_marker && chart->has_named_series)
		look.ink = LOOK_OUTLINE;
	if (!is_marker && chart->markers.column_count > 0) {
		char *style = string_format("linewidth 5 linecolor '%s'", look.ink);

		draw_line(canvas, from, to, style);
		free(style);
		return;
	}
	if (look.has_line)
		draw_line(canvas, from, to, look_line(look, entry.is_crowded).string);
	if (!look.has_markers)
		return;
	buffer_add_string(&canvas->script, "set label '' at ");
	draw_spot(canvas, (struct spot){(from.x + to.x) / 2, from.y});
	buffer_printf(&canvas->script, " front point %s linecolor '%s'\n",
	              look_marker(canvas, look, LOOK_MARKER).string, look.ink);
}

static void write_sample(struct canvas *canvas, const struct legend *legend,
                         struct legend_entry entry, struct spot at)
{
	struct spot end = {at.x + sample_width(canvas, legend) - 0.4, at.y};

	if (!canvas->format)
		write_characters(canvas, legend, entry, at);
	else if (legend->chart->request.style == STYLE_BARS)
		write_swatch(canvas, legend, entry.index, at);
	else if (entry.kind == ENTRY_IDEAL)
		draw_line(canvas, at, end, LOOK_IDEAL);
	else
		write_line_and_marker(canvas, legend, entry, at, end);
}

static struct spot top_left(const struct canvas *canvas, const struct legend *legend,
                            struct box room, struct box frame)
{
	const double inset = 0.6;
	double centred = fmax(room.left, fmin((frame.left + frame.right - legend->width) / 2,
	                                      room.right - legend->width));
	double left = frame.left + inset, right = frame.right - inset - legend->width;
	double high = frame.top - inset / 2, low = frame.bottom + inset + legend->height;
	double beside = fmin(room.top, fmax(frame.top, room.bottom + legend->height));
	const struct spot spots[] = {
		[LEGEND_TOP] = {centred, room.top + legend->height + canvas->space / 2},
		[LEGEND_BOTTOM] = {centred, room.bottom},
		[LEGEND_LEFT] = {room.left - entry_gap - legend->width, beside},
		[LEGEND_RIGHT] = {room.right + entry_gap, beside},
		[LEGEND_TOP_LEFT] = {left, high},
		[LEGEND_TOP_RIGHT] = {right, high},
		[LEGEND_BOTTOM_LEFT] = {left, low},
		[LEGEND_BOTTOM_RIGHT] = {right, low}};

	return spots[legend->place];
}

struct box legend_box(const struct canvas *canvas, const struct legend *legend, struct box room,
                      struct box frame)
{
	if (legend->place == LEGEND_NONE)
		return (struct box){0};
	struct spot corner = top_left(canvas, legend, room, frame);

	return (struct box){corner.x - 0.2, corner.y - legend->height, corner.x + legend->width,
	                    corner.y};
}

/* Where the entry of this rank starts, in a legend of columns whose first entry is at `first`. */
static struct spot place_entry(const struct canvas *canvas, const struct legend *legend,
                               size_t rank, struct spot first)
{
	const struct request *request = &legend->chart->request;
	bool is_wide = legend->place == LEGEND_TOP || legend->place == LEGEND_BOTTOM;

	/* Beside a stack, it reads in the stack's order. */
	if (!is_wide && request->is_stacked && !request->is_horizontal)
		rank = legend->count - 1 - rank;
	size_t column = is_wide ? rank % legend->columns : rank / row_count(legend);
	size_t row = is_wide ? rank / legend->columns : rank % row_count(legend);

	return (struct spot){first.x + (double)column * legend->column_width,
	                     first.y - (double)row * canvas->line * legend->size};
}

void legend_write(struct canvas *canvas, const struct legend *legend, struct box room,
                  struct box frame)
{
	if (legend->place == LEGEND_NONE)
		return;
	struct spot next = top_left(canvas, legend, room, frame);
	struct lettering how = {"left", legend->width, legend->size};
	double sample = sample_width(canvas, legend), line = canvas->line * legend->size;
	struct buffer name = {0};

	if (legend->place >= LEGEND_TOP_LEFT && canvas->format)
		draw_clearing(canvas, legend_box(canvas, legend, room, frame));
	next.y -= line / 2;
	draw_text(canvas, next, title_of(legend->chart), how);
	if (legend->columns == 0) {
		next.x += title_width(canvas, legend);
	} else {
		next.y -= title_width(canvas, legend) > 0 ? line : 0;
		how.room = legend->column_width - sample - entry_gap;
	}
	for (size_t i = 0; i < legend->count; i++) {
		struct spot at = legend->columns > 0 ? place_entry(canvas, legend, i, next) : next;

		write_sample(canvas, legend, legend->entries[i], at);
		name_entry(legend, legend->entries[i], &name);
		draw_text(canvas, (struct spot){at.x + sample, at.y}, buffer_text(&name), how);
		if (legend->columns == 0)
			next.x += entry_width(canvas, legend, legend->entries[i]);
	}
	buffer_free(&name);
}

void legend_free(struct legend *legend)
{
	free(legend->entries);
}

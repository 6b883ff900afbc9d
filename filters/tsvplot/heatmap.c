#include "filters/tsvplot/heatmap.h"

#include <math.h>

#include "filters/tsvplot/ruler.h"

/* From light to dark, so that it also reads in grey. */
static const char palette[] =
	"set palette defined (0 '#f5f3bd', 1 '#a5dbc0', 2 '#3fa7c4', 3 '#225ea8', 4 '#10205c')\n";

enum { NUMBER_WIDTH = sizeof "1.23e+06", LEVELS = 10 };

static bool has_room_for_numbers(const struct chart *chart, const struct canvas *canvas)
{
	return chart->x.cells.count * NUMBER_WIDTH <= canvas->columns * 3 / 4 &&
	       chart->series.cells.count <= canvas->lines * 2 / 3;
}

/* From 0 for the least height to 1 for the greatest. */
static double share_of(const struct chart *chart, double height)
{
	struct range range = chart->height_range;

	if (range.low == range.high)
		return 0.5;
	if (chart->options->log_y)
		return (log(height) - log(range.low)) / (log(range.high) - log(range.low));
	return (height - range.low) / (range.high - range.low);
}

static void write_colours(struct buffer *script, const struct chart *chart)
{
	for (const struct point *at = chart->points; at < chart->points + chart->count; at++)
		if (!isnan(at->height)) {
			write_double(script, at->x, " ");
			write_double(script, at->series, " ");
			write_double(script, at->height, "\n");
		}
	buffer_add_string(script, "e\n");
}

static void write_texts(struct buffer *script, const struct chart *chart, bool as_numbers)
{
	for (const struct point *at = chart->points; at < chart->points + chart->count; at++) {
		if (isnan(at->height))
			continue;
		double share = share_of(chart, at->height), size = fabs(at->height);

		buffer_printf(script, "%.0f %u ", at->x, at->series);
		if (as_numbers)
			buffer_printf(script, size >= 100 && size < 1e6 ? "%.0f" : "%.3g",
			              at->height);
		else
			buffer_printf(script, "%.0f", floor(fmin(share * LEVELS, LEVELS - 1)));
		buffer_add_string(script, share > 0.55 ? " 0xffffff\n" : " 0\n");
	}
	buffer_add_string(script, "e\n");
}

void heatmap_write(struct buffer *script, const struct chart *chart, const struct canvas *canvas)
{
	static const char cells[] = "'-' using 1:2:(0.5):(0.5):3 with boxxyerror linecolor palette";
	static const char texts[] = "'-' using 1:2:3:4 with labels textcolor rgb variable";
	struct ruler x = {script, canvas, "x"}, y = {script, canvas, "y"};
	struct ruler colours = {script, canvas, "cb"};
	bool as_numbers = has_room_for_numbers(chart, canvas);

	buffer_add_string(script, "unset key\n");
	ruler_names(x, &chart->x);
	ruler_names(y, &chart->series);
	if (!canvas->format) {
		buffer_printf(script, "plot %s\n", texts);
		write_texts(script, chart, as_numbers);
		return;
	}
	/* gnuplot leaves too little for long tics, and then drops the label. */
	buffer_add_string(script, "set rmargin 7\n");
	ruler_label(colours, buffer_text(&chart->height_label));
	ruler_numbers(colours, chart->height_range, chart->options->log_y);
	if (chart->height_range.high - chart->height_range.low >
	    1e-12 * fabs(chart->height_range.high))
		ruler_range(colours, chart->height_range); /* as share_of() has it */
	buffer_printf(script, "%sset style fill solid\nplot %s%s%s\n", palette, cells,
	              as_numbers ? ", " : "", as_numbers ? texts : "");
	write_colours(script, chart);
	if (as_numbers)
		write_texts(script, chart, as_numbers);
}

void heatmap_explain(struct buffer *title, const struct chart *chart, const struct canvas *canvas)
{
	buffer_add_string(title, " by ");
	buffer_add(title, buffer_text(&chart->series.label));
	if (!has_room_for_numbers(chart, canvas))
		buffer_printf(title, ", 0 to 9 for %.3g to %.3g", chart->height_range.low,
		              chart->height_range.high);
}

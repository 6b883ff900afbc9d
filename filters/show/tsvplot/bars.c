#include "filters/show/tsvplot/bars.h"

#include <math.h>

#include "common/base/memory.h"

static const double group_width = 0.8; /* of the bars at one position */

struct tag {
	double bar, position; /* along the canvas: the bar's, and the label's own */
	struct figure figure;
};

double bars_width(const struct chart *chart)
{
	return chart->request.is_stacked ? 0.7 : group_width / (double)chart->series.cells.count;
}

double bars_middle(const struct chart *chart, const struct point *point)
{
	if (chart->request.style != STYLE_BARS || chart->request.is_stacked)
		return point->x;
	return point->x + ((point->series + 0.5) * bars_width(chart) - group_width / 2);
}

static struct range span(const struct scale *scale, double from, double to)
{
	from = scale_position(scale, from);
	to = scale_position(scale, to);
	return (struct range){fmin(from, to), fmax(from, to)};
}

struct box bars_box(const struct frame *frame, const struct point *point)
{
	const struct scale *heights = frame_heights(frame);
	double middle = bars_middle(frame->chart, point), half = bars_width(frame->chart) / 2;
	struct range wide = span(frame_positions(frame), middle - half, middle + half);
	struct range high =
		span(heights, scale_clamp(heights, chart_detail(frame->chart, point).base),
	             scale_clamp(heights, point->height));

	return frame->chart->request.is_horizontal
	               ? (struct box){high.low, wide.low, high.high, wide.high}
	               : (struct box){wide.low, high.low, wide.high, high.high};
}

static int by_bar(const void *left, const void *right)
{
	const struct tag *a = left, *b = right;

	return (a->bar > b->bar) - (a->bar < b->bar);
}

static struct tag *find_tags(const struct frame *frame, bool is_high, size_t *count)
{
	const struct panel *panel = frame->panel;
	struct range shown = frame_heights(frame)->shown;
	struct tag *tags = allocate(1, sizeof *tags);
	size_t capacity = 1;

	for (const struct track *track = panel->tracks; track < panel->tracks + panel->track_count;
	     track++)
		for (const struct point *at = track->start; at < track->end; at++) {
			if (!(is_high ? at->height > shown.high : at->height < shown.low) ||
			    chart_detail(frame->chart, at).is_covered)
				continue;
			tags = grow(tags, &capacity, *count + 1, sizeof *tags);
			tags[(*count)++] =
				(struct tag){scale_position(frame_positions(frame),
			                                    bars_middle(frame->chart, at)),
			                     .figure = draw_figure(at->height)};
		}
	qsort(tags, *count, sizeof *tags, by_bar);
	return tags;
}

/* Moves labels `pitch` apart: to the mean of where pushing them each way would put them. */
static void spread(struct tag *tags, size_t count, double pitch, const struct scale *scale)
{
	double least = scale->start + pitch / 2, most = scale->end - pitch / 2, last = -HUGE_VAL;

	for (size_t i = 0; i < count; i++)
		tags[i].position = last = fmax(tags[i].bar, last + pitch);
	last = HUGE_VAL;
	for (size_t i = count; i-- > 0;) {
		last = fmin(tags[i].bar, last - pitch);
		tags[i].position =
			fmin(fmax((tags[i].position + last) / 2, least + (double)i * pitch),
		             most - (double)(count - 1 - i) * pitch);
	}
}

/* A thin line leads from each bar to its label. */
static void write_tags(const struct frame *frame, const struct tag *tags, size_t count,
                       struct lettering how, bool is_high)
{
	struct canvas *canvas = frame->canvas;
	const struct scale *positions = frame_positions(frame), *heights = frame_heights(frame);
	double edge = is_high ? heights->start - heights->end : 0, out = is_high ? -1 : 1;
	double lead = canvas->format ? 0.5 : 0;
	double text = lead + (strcmp(how.align, "center") == 0 ? 0.55 : canvas->format ? 0.15 : 1);

	for (const struct tag *at = tags; at < tags + count; at++) {
		if (canvas->format)
			draw_line(canvas, scale_spot(positions, at->bar, edge),
			          scale_spot(positions, at->position, edge + out * lead),
			          "linewidth 0.6");
		draw_text(canvas, scale_spot(positions, at->position, edge + out * text),
		          text_of(at->figure.string), how);
	}
}

struct overflow bars_label_overflow(const struct frame *frame, bool is_high)
{
	const struct canvas *canvas = frame->canvas;
	const struct scale *positions = frame_positions(frame);
	struct lettering how = {is_high ? "left" : "right", HUGE_VAL, canvas->format ? 0.8 : 1};
	size_t count = 0;
	struct tag *tags = find_tags(frame, is_high, &count);
	double length = positions->end - positions->start, widest = 0, nearest = length;
	double pitch = how.size * 1.05;

	for (size_t i = 0; i < count; i++)
		widest =
			fmax(widest, draw_width(canvas, text_of(tags[i].figure.string)) * how.size);
	for (size_t i = 1; i < count; i++)
		nearest = fmin(nearest, tags[i].bar - tags[i - 1].bar);
	struct overflow overflow = {widest + 1};

	if (scale_is_across(positions) &&
	    (!canvas->format ||
	     (nearest > widest / 2 && (double)count * (widest + 0.4) < length))) {
		how.align = "center";
		pitch = widest + (canvas->format ? 0.4 : 1);
		overflow.depth = canvas->format ? 1.6 : 1;
	} else if (scale_is_across(positions)) {
		how.angle = 90;
	}
	overflow.is_crowded = (double)count * pitch > length;
	if (count == 0 || overflow.is_crowded) {
		overflow.depth = 0;
	} else {
		spread(tags, count, pitch, positions);
		write_tags(frame, tags, count, how, is_high);
	}
	free(tags);
	return overflow;
}

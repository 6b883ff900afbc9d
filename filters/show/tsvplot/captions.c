#include "filters/show/tsvplot/captions.h"

#include <math.h>

#include "filters/show/tsvplot/heatmap.h"

/* Of the font. A name that needs less than the first goes on two lines. */
static const double small = 0.9, smallest = 0.75;

static struct text bottom_name(const struct chart *chart)
{
	return buffer_text(chart->request.is_horizontal ? &chart->height_label : &chart->x.label);
}

static struct text side_name(const struct canvas *canvas, const struct chart *chart)
{
	if (chart->request.is_horizontal)
		return buffer_text(&chart->x.label);
	return buffer_text(chart->request.style == STYLE_HEATMAP && canvas->format
	                           ? &chart->series.label
	                           : &chart->height_label);
}

/* The blank nearest to the middle of a name that is too long for one line, or NULL. */
static const char *find_break(const struct canvas *canvas, struct text name, double length)
{
	if (!canvas->format || draw_width(canvas, name) * small <= length)
		return NULL;
	for (size_t middle = name.size / 2, away = 0; away < middle; away++)
		if (name.data[middle + away] == ' ' || name.data[middle - away] == ' ')
			return name.data +
			       (name.data[middle + away] == ' ' ? middle + away : middle - away);
	return NULL;
}

static double depth_of(const struct canvas *canvas, struct text name, double length)
{
	return name.size == 0 ? 0 : canvas->line * (find_break(canvas, name, length) ? 2 : 1);
}

/* A terminal cannot turn text on its side, so there the title names the side. */
void captions_place_title(const struct canvas *canvas, const struct chart *chart, struct box *room)
{
	if (chart->title.size > 0 || !canvas->format)
		room->top -= canvas->line + canvas->space;
}

struct box captions_inside(const struct canvas *canvas, const struct chart *chart, struct box room)
{
	double side = depth_of(canvas, side_name(canvas, chart), room.top - room.bottom);

	room.bottom += depth_of(canvas, bottom_name(chart), room.right - room.left);
	room.left += side > 0 && canvas->format ? side + canvas->space / 2 : 0;
	return room;
}

/* One line of a caption. It is centred on `at` as far as `span` allows, and made to fit that. */
static void write_line(struct canvas *canvas, struct text line, double widest, struct spot at,
                       struct range span, int angle)
{
	double length = span.high - span.low;
	double size = canvas->format ? fmax(fmin(length / widest, 1), smallest) : 1;
	double half = fmin(widest * size, length) / 2, *along = angle == 0 ? &at.x : &at.y;

	*along = fmin(fmax(*along, span.low + half), span.high - half);
	draw_text(canvas, at, line, (struct lettering){"center", length, size, angle});
}

/* Appends the start that was left off a scale's names. */
static void add_shared_start(struct buffer *text, bool has_name, const struct scale *scale)
{
	if (scale->shared.size > 0)
		buffer_printf(text, "%s%.*s*", has_name ? ": " : "", (int)scale->shared.size,
		              scale->shared.data);
}

/* `at` is the middle of the line nearest to the panels. */
static void write_name(struct text name, const struct scale *scale, struct spot at,
                       struct range span)
{
	struct canvas *canvas = scale->canvas;
	const char *blank = find_break(canvas, name, span.high - span.low);
	struct text first = blank ? text_between(name.data, blank) : text_of("");
	struct buffer last = {0};
	struct spot first_at = at, last_at = at;
	int angle = scale_is_across(scale) ? 0 : 90;

	buffer_add(&last, blank ? text_between(blank + 1, text_end(name)) : name);
	add_shared_start(&last, name.size > 0, scale);
	double widest = fmax(draw_width(canvas, first), draw_width(canvas, buffer_text(&last)));

	if (blank && angle == 0)
		last_at.y -= canvas->line;
	else
		first_at.x -= canvas->line;
	write_line(canvas, first, widest, first_at, span, angle);
	write_line(canvas, buffer_text(&last), widest, last_at, span, angle);
	buffer_free(&last);
}

static void write_title(const struct frame *frame, double middle)
{
	struct canvas *canvas = frame->canvas;
	const struct chart *chart = frame->chart;
	struct buffer text = {0};

	buffer_add(&text, buffer_text(&chart->title));
	if (!canvas->format) {
		buffer_add_string(&text, text.size > 0 ? ": " : "");
		buffer_add(&text, side_name(canvas, chart));
		add_shared_start(&text, side_name(canvas, chart).size > 0, &frame->side);
		if (chart->request.style == STYLE_HEATMAP)
			heatmap_explain(&text, frame);
	}
	write_line(canvas, buffer_text(&text), draw_width(canvas, buffer_text(&text)),
	           (struct spot){middle, canvas->height - canvas->space - canvas->line / 2},
	           (struct range){canvas->space, canvas->width - canvas->space}, 0);
	buffer_free(&text);
}

void captions_write(const struct layout *layout, const struct frame *frame, struct box room)
{
	const struct canvas *canvas = layout->canvas;
	struct box frames = layout->frames;
	struct spot middle = {(frames.left + frames.right) / 2, (frames.bottom + frames.top) / 2};
	double half = canvas->line / 2;

	write_title(frame, middle.x);
	write_name(bottom_name(layout->chart), &frame->bottom,
	           (struct spot){middle.x, layout->room.bottom - half},
	           (struct range){room.left, room.right});
	if (canvas->format)
		write_name(
			side_name(canvas, layout->chart), &frame->side,
			(struct spot){frames.left - layout->margins.left - half - canvas->space / 2,
		                      middle.y},
			(struct range){room.bottom, room.top});
}

#include "filters/show/tsvplot/draw.h"

#include <math.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "common/table/row.h"

static const char dots[] = "...";

/*
 * gnuplot cannot measure text. These are about the widths of DejaVu, which is the widest usual font
 * and stands in for one that is not installed.
 */
static const struct glyphs {
	const char *letters;
	double width;
} glyphs[] = {
	{"ijlIJ'", 0.29}, {" .,:;/\\|f-", 0.34}, {"tr()[]!", 0.41},         {"cszx_*?\"", 0.54},
	{"mwMW%@", 0.95}, {"+=<>#~^&", 0.84},    {"ABCDGHKNOQRUVXZ", 0.74},
};

static bool is_font(const struct canvas *canvas, const char *name)
{
	for (size_t i = 0; i + strlen(name) <= canvas->font.size; i++)
		if (text_equal_folded((struct text){canvas->font.data + i, strlen(name)},
		                      text_of(name)))
			return true;
	return false;
}

/* Takes a character off `rest`, and returns its width. */
static double take_character(const struct canvas *canvas, struct text *rest)
{
	size_t size = text_utf8_step(*rest);
	char byte = rest->data[0];
	double width = 0.64;

	*rest = text_after(*rest, size > 0 ? size : 1);
	if (!canvas->format || size > 2)
		return 1;
	if (is_font(canvas, "Mono") || is_font(canvas, "Courier"))
		return 0.61;
	for (size_t i = 0; i < COUNT_OF(glyphs); i++)
		if (strchr(glyphs[i].letters, byte))
			width = glyphs[i].width;
	return width;
}

static double width_of(const struct canvas *canvas, struct text text)
{
	double width = 0;

	while (text.size > 0)
		width += take_character(canvas, &text);
	return width;
}

double draw_width(const struct canvas *canvas, struct text cell)
{
	struct buffer scratch = {0};
	double width = width_of(canvas, cell_unescape(cell, &scratch));

	buffer_free(&scratch);
	return width;
}

void draw_shorten(const struct canvas *canvas, struct text cell, double room, struct buffer *shown)
{
	struct buffer scratch = {0};
	struct text text = cell_unescape(cell, &scratch), rest = text, next = text;
	double left = width_of(canvas, text), kept = room - width_of(canvas, text_of(dots));

	shown->size = 0;
	if (left > room + 1e-6) {
		for (double start = 0; next.size > 0; rest = next) {
			double width = take_character(canvas, &next);

			if (start + width > kept / 2) {
				kept -= start;
				break;
			}
			start += width;
			left -= width;
		}
		buffer_add(shown, text_between(text.data, rest.data));
		buffer_add_string(shown, dots);
		while (left > kept && rest.size > 0)
			left -= take_character(canvas, &rest);
	}
	buffer_add(shown, rest);
	buffer_free(&scratch);
}

void draw_string(struct canvas *canvas, struct text cell, double room, enum quoting use)
{
	struct buffer shown = {0};

	draw_shorten(canvas, cell, room, &shown);
	quoting_write(&canvas->script, buffer_text(&shown), use);
	buffer_free(&shown);
}

void draw_font(struct canvas *canvas, double size)
{
	if (size != 1 && canvas->format)
		buffer_printf(&canvas->script, " font ',%.3g'", size * CANVAS_FONT_SIZE);
}

/* In the terminal, gnuplot's screen runs from the first character to the last, and it truncates. */
void draw_spot(struct canvas *canvas, struct spot spot)
{
	if (canvas->format)
		spot = (struct spot){spot.x / canvas->width, spot.y / canvas->height};
	else
		spot = (struct spot){(floor(spot.x) + 0.1) / (canvas->width - 1),
		                     (floor(spot.y) + 0.1) / (canvas->height - 1)};
	buffer_printf(&canvas->script, "screen %.4f,%.4f", spot.x, spot.y);
}

void draw_text(struct canvas *canvas, struct spot spot, struct text cell, struct lettering how)
{
	if (cell.size == 0)
		return;
	buffer_add_string(&canvas->script, "set label ");
	draw_string(canvas, cell, how.room / how.size, QUOTING_PLAIN);
	buffer_add_string(&canvas->script, " at ");
	draw_spot(canvas, spot);
	buffer_printf(&canvas->script, " front %s", how.align);
	if (how.angle != 0)
		buffer_printf(&canvas->script, " rotate by %d", how.angle);
	draw_font(canvas, how.size);
	buffer_add_byte(&canvas->script, '\n');
}

static void write_corners(struct canvas *canvas, const char *what, struct spot from, struct spot to)
{
	buffer_printf(&canvas->script, "set %s from ", what);
	draw_spot(canvas, from);
	buffer_add_string(&canvas->script, " to ");
	draw_spot(canvas, to);
}

void draw_line(struct canvas *canvas, struct spot from, struct spot to, const char *style)
{
	write_corners(canvas, "arrow", from, to);
	buffer_printf(&canvas->script, " nohead front %s\n", style);
}

static void write_box(struct canvas *canvas, struct box box, const char *layer, const char *colour,
                      const char *border)
{
	write_corners(canvas, "object rectangle", (struct spot){box.left, box.bottom},
	              (struct spot){box.right, box.top});
	buffer_printf(&canvas->script,
	              " %s noclip fillcolor rgb '%s' fillstyle solid border rgb '%s' "
	              "linewidth 0.5\n",
	              layer, colour, border);
}

void draw_box(struct canvas *canvas, struct box box, const char *colour, const char *border)
{
	write_box(canvas, box, "front", colour, border);
}

void draw_clearing(struct canvas *canvas, struct box box)
{
	write_box(canvas, box, "back", "#ffffff", "#ffffff");
}

void draw_double(struct canvas *canvas, double value, const char *after)
{
	char text[FORMAT_SIZE];

	buffer_add(&canvas->script, text_between(text, format_double(text, value)));
	buffer_add_string(&canvas->script, after);
}

struct figure draw_tic(double value, int digits, double largest)
{
	static const char prefixes[][2] = {"", "k", "M", "G", "T", "P"};
	struct figure figure;
	size_t prefix = 0;

	for (; largest >= 1e6 && largest < 1e17 && fabs(value) >= 1000; prefix++)
		value /= 1000;
	snprintf(figure.string, sizeof figure.string, "%.*g%s", digits, value + 0.0,
	         prefixes[prefix]);
	return figure;
}

struct figure draw_figure(double value)
{
	struct figure figure;
	bool is_whole = fabs(value) >= 100 && fabs(value) < 1e6;

	snprintf(figure.string, sizeof figure.string, is_whole ? "%.0f" : "%.3g", value);
	return figure;
}

struct figure draw_size(double bytes)
{
	static const char prefixes[][2] = {"", "K", "M", "G", "T", "P", "E"};
	struct figure figure;
	size_t prefix = 0;

	/* 1536 is 1.5K, but 1500 stays as it is. */
	for (; prefix + 1 < COUNT_OF(prefixes) && fabs(bytes) >= 1024 && fmod(bytes, 128) == 0;
	     prefix++)
		bytes /= 1024;
	snprintf(figure.string, sizeof figure.string, "%.15g%s", bytes + 0.0, prefixes[prefix]);
	return figure;
}

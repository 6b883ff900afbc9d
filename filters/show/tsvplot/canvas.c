#include "filters/show/tsvplot/canvas.h"

#include <math.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/parse.h"
#include "filters/show/tsvplot/quoting.h"

enum { LARGEST_SIDE = 10000, LARGEST_INCHES = 30, POINTS_PER_INCH = 72, PIXELS_PER_INCH = 96 };

/* The font's size in points, unless --font gives one: for a screen, and for a paper's column. */
static const double screen_points = 10, paper_points = 8;

/* A "unit" is that of the terminal's size. */
static const struct picture_format {
	const char *suffix, *terminal, *font;
	double pixel, inch; /* in units */
	double font_unit;   /* the em of a font of size 1, in units */
	double pen_unit;    /* the width of a line of width 1, in units */
	double marker_unit; /* the width of a point of size 1 in units; 0 if it follows the font */
} formats[] = {
	{".svg", "svg dashlength 1.5 background 'white'", "sans-serif", 1, 96, 1, 1, 0},
	{".png", "pngcairo dashlength 3 background 'white'", "sans", 1, 300, 4.0 / 3, 1, 6},
	{".pdf", "pdfcairo dashlength 2", "sans", 0.0072, 1, 4.0 / 3 / 72, 0.5 / 72, 6.0 / 72},
};

static const struct length_unit {
	const char *suffix;
	double inches;
} length_units[] = {{"in", 1}, {"cm", 1 / 2.54}, {"mm", 1 / 25.4}, {"pt", 1.0 / POINTS_PER_INCH}};

static const struct picture_format *format_of(struct text path)
{
	for (size_t i = 0; i < COUNT_OF(formats); i++) {
		struct text suffix = text_of(formats[i].suffix);

		if (path.size >= suffix.size &&
		    text_equal_folded(text_after(path, path.size - suffix.size), suffix))
			return &formats[i];
	}
	die_usage("--output needs a name that ends in .svg, .png or .pdf, not %s",
	          quote(path).string);
}

static double read_number(struct text text)
{
	struct number number;

	return parse_number(text, '.', &number) ? number_to_double(number) : (double)NAN;
}

/* Takes a unit off the end of a length, and returns its inches; 0 if there is none. */
static double take_unit(struct text *length)
{
	for (size_t i = 0; i < COUNT_OF(length_units); i++)
		if (text_take_end(length, length_units[i].suffix))
			return length_units[i].inches;
	return 0;
}

/* Sets the width and height, and returns whether they are inches. In 3x2in, both are. */
static bool read_size(struct canvas *canvas, const char *size)
{
	struct text height = text_of(size), width = text_cut(&height, 'x');
	double across = take_unit(&width), up = take_unit(&height);
	bool is_paper = across > 0 || up > 0;
	double least = is_paper ? 1 : canvas->format ? 200 : 15;
	double most = is_paper ? LARGEST_INCHES : LARGEST_SIDE;

	canvas->width = is_paper ? read_number(width) * (across > 0 ? across : up)
	                         : floor(read_number(width));
	canvas->height = is_paper ? read_number(height) * (up > 0 ? up : across)
	                          : floor(read_number(height));
	if (is_paper && !canvas->format)
		die_usage("--size %s is for a picture; give --output too", size);
	if (!(canvas->width >= least && canvas->width <= most && canvas->height >= least &&
	      canvas->height <= most))
		die_usage("--size needs WIDTHxHEIGHT, each from %g to %g%s, not %s", least, most,
		          is_paper ? " inches" : "", quote(text_of(size)).string);
	return is_paper;
}

/* Sets the font's name, and returns its size. gnuplot copies the name into SVG as it is. */
static double read_font(struct canvas *canvas, const char *font, double points)
{
	struct text size = text_of(font), name = text_trim(text_cut(&size, ','));

	if (size.size == 0 && name.size > 0 && !isnan(read_number(name))) {
		size = name;
		name.size = 0;
	}
	points = size.size > 0 ? read_number(size) : points;
	if (!(points >= 4 && points <= 72) || strpbrk(font, "\"'<>&\\"))
		die_usage("--font needs NAME, POINTS from 4 to 72, or NAME,POINTS, not %s",
		          quote(text_of(font)).string);
	if (name.size > 0)
		canvas->font = name;
	return points;
}

static struct canvas choose_picture(const char *path, const char *size, const char *font)
{
	const struct picture_format *format = format_of(text_of(path));
	struct canvas canvas = {format, 800, 480, 1.25, 0.4, .font = text_of(format->font)};
	bool is_paper = size && read_size(&canvas, size);
	double points =
		read_font(&canvas, font ? font : "", is_paper ? paper_points : screen_points);
	double em = points / POINTS_PER_INCH * (is_paper ? 1 : PIXELS_PER_INCH);

	canvas.width /= em;
	canvas.height /= em;
	canvas.em = em * (is_paper ? format->inch : format->pixel);
	canvas.can_grow = !size;
	return canvas;
}

struct canvas canvas_choose(const char *path, const char *size, const char *font)
{
	struct canvas canvas = {NULL, 79, 24, 1, 0, .em = 1, .can_grow = !size};
	struct winsize window;

	if (path)
		return choose_picture(path, size, font);
	if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 40)
		canvas.width = window.ws_col - 1;
	if (size)
		read_size(&canvas, size);
	return canvas;
}

void canvas_grow(struct canvas *canvas, double height)
{
	double most = LARGEST_SIDE * (canvas->format ? canvas->format->pixel : 1) / canvas->em;

	if (canvas->can_grow)
		canvas->height = fmax(canvas->height, floor(fmin(height, most)));
}

/* The font's size goes in as a scale, which every version of gnuplot takes with a fraction. */
void canvas_start(struct canvas *canvas)
{
	const struct picture_format *format = canvas->format;
	double width = canvas->width * canvas->em, height = canvas->height * canvas->em;
	bool is_whole = !format || format->pixel == 1;

	buffer_printf(&canvas->script, "set encoding utf8\nset terminal %s noenhanced size %g,%g",
	              format ? format->terminal : "dumb nofeed", is_whole ? round(width) : width,
	              is_whole ? round(height) : height);
	if (format) {
		char *font = string_format("%.*s,%d", (int)canvas->font.size, canvas->font.data,
		                           CANVAS_FONT_SIZE);

		buffer_add_string(&canvas->script, " font ");
		quoting_write(&canvas->script, text_of(font), QUOTING_PLAIN);
		buffer_printf(&canvas->script, " fontscale %.4g linewidth %.4g",
		              canvas->em / format->font_unit / CANVAS_FONT_SIZE,
		              canvas->em * CANVAS_PEN / format->pen_unit);
		free(font);
	}
	buffer_add_byte(&canvas->script, '\n');
}

bool canvas_is(const struct canvas *canvas, const char *suffix)
{
	return canvas->format && strcmp(canvas->format->suffix, suffix) == 0;
}

double canvas_pixels(const struct canvas *canvas)
{
	return canvas_is(canvas, ".png") ? canvas->em : 0;
}

double canvas_point_size(const struct canvas *canvas, double width)
{
	double unit = canvas->format->marker_unit;

	return unit > 0 ? width * canvas->em / unit : width / 0.75;
}

/* Adds what gnuplot cannot. A browser would blur the cells of an image. */
static void finish_svg(const struct canvas *canvas, struct text drawn, struct buffer *out)
{
	const char *end = text_find(drawn, "</svg>");
	struct text start = text_between(drawn.data, end ? end : text_end(drawn));

	buffer_add(out, start);
	if (text_find(drawn, "<image "))
		buffer_add_string(out, "<style>image { image-rendering: optimizeSpeed; "
		                       "image-rendering: pixelated }</style>\n");
	if (canvas->tips.size > 0) {
		buffer_add_string(out, "<metadata id=\"tips\">");
		buffer_add(out, buffer_text(&canvas->tips));
		buffer_add_string(out, "</metadata>\n");
	}
	buffer_add(out, text_after(drawn, start.size));
}

void canvas_show(const struct canvas *canvas, struct text drawn, struct buffer *out)
{
	size_t start = out->size, end = start;

	if (canvas_is(canvas, ".svg")) {
		finish_svg(canvas, drawn, out);
		return;
	}
	if (canvas->format) {
		buffer_add(out, drawn);
		return;
	}
	text_take(&drawn, "\f");
	while (drawn.size > 0) {
		struct text line = text_cut(&drawn, '\n');

		while (text_ends(line, " "))
			line.size--;
		if (line.size == 0 && end == start)
			continue;
		buffer_add(out, line);
		buffer_add_byte(out, '\n');
		end = line.size > 0 ? out->size : end;
	}
	out->size = end;
}

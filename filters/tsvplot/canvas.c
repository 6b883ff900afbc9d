#include "filters/tsvplot/canvas.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"

enum { CHARACTER_WIDTH = 8, LINE_HEIGHT = 18, LARGEST_SIDE = 10000 };

/* The fonts' sizes differ so that they come out alike. */
static const struct picture_format {
	const char *suffix, *terminal;
	double pixel; /* in the unit of the terminal's size */
} formats[] = {
	{".svg", "svg font 'sans-serif,13' background 'white'", 1},
	{".png", "pngcairo font 'sans,10' background 'white'", 1},
	{".pdf", "pdfcairo font 'sans,12' linewidth 0.7 pointscale 0.7", 0.0072},
};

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

static void set_size(struct canvas *canvas, const char *size)
{
	struct text rest = text_of(size);
	uint64_t width, height, least = canvas->format ? 200 : 15;

	if (!text_to_unsigned(text_cut(&rest, 'x'), &width) || !text_to_unsigned(rest, &height) ||
	    width < least || height < least || width > LARGEST_SIDE || height > LARGEST_SIDE)
		die_usage("--size needs WIDTHxHEIGHT, each from %d to %d, not %s", (int)least,
		          LARGEST_SIDE, quote(text_of(size)).string);
	canvas->width = (int)width;
	canvas->height = (int)height;
}

struct canvas canvas_choose(const char *path, const char *size)
{
	struct canvas canvas = {NULL, 79, 24};
	struct winsize window;

	if (path)
		canvas = (struct canvas){format_of(text_of(path)), 800, 480};
	else if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 40)
		canvas.width = window.ws_col - 1;
	if (size)
		set_size(&canvas, size);
	canvas.columns = (size_t)(canvas.width / (path ? CHARACTER_WIDTH : 1));
	canvas.lines = (size_t)(canvas.height / (path ? LINE_HEIGHT : 1));
	return canvas;
}

void canvas_write(const struct canvas *canvas, struct buffer *script)
{
	const struct picture_format *format = canvas->format;
	double pixel = format ? format->pixel : 1;

	buffer_printf(script, "set terminal %s noenhanced size %g,%g\n",
	              format ? format->terminal : "dumb nofeed", canvas->width * pixel,
	              canvas->height * pixel);
}

void canvas_show(const struct canvas *canvas, struct text drawn, struct buffer *out)
{
	size_t start = out->size, end = start;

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

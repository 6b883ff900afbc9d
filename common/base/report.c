#include "common/base/report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

static const char erase_line[] = "\r\033[K";
static atomic_bool progress_shown;

/* Control characters would break the line or drive the terminal. */
static char printable(char byte)
{
	if (byte == '\t' || byte == '\n')
		return ' ';
	if ((unsigned char)byte < ' ' || byte == 0x7f)
		return '?';
	return byte;
}

__attribute__((format(printf, 2, 0))) static void say(const char *level, const char *format,
                                                      va_list arguments)
{
	char message[4096];

	vsnprintf(message, sizeof message, format, arguments);
	for (char *byte = message; *byte; byte++)
		*byte = printable(*byte);
	fprintf(stderr, "%s%s: %s%s\n", atomic_exchange(&progress_shown, false) ? erase_line : "",
	        program_invocation_short_name, level, message);
}

void die(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say("", format, arguments);
	va_end(arguments);
	quick_exit(EXIT_FAILURE);
}

void die_usage(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say("", format, arguments);
	va_end(arguments);
	quick_exit(EXIT_USAGE);
}

void report(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say("", format, arguments);
	va_end(arguments);
}

void warn(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say("warning: ", format, arguments);
	va_end(arguments);
}

void report_progress(const char *line)
{
	if (atomic_exchange(&progress_shown, *line != '\0') || *line)
		fprintf(stderr, "%s%s", erase_line, line);
}

struct quoted quote(struct text text)
{
	struct quoted quoted = {"'"};
	size_t room = sizeof quoted.string - sizeof "'1234...'", size = 1;

	while (text.size > 0 && size < room) {
		size_t step = text_utf8_step(text);

		if (step > 1)
			memcpy(quoted.string + size, text.data, step);
		else
			quoted.string[size] = printable(*(step == 1 ? text.data : "?"));
		step += step == 0;
		size += step;
		text = text_after(text, step);
	}
	snprintf(quoted.string + size, sizeof quoted.string - size, "%s'", text.size ? "..." : "");
	return quoted;
}

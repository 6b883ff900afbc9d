/* A command with an option of every kind, which prints what it was given. */
#include <stdio.h>

#include "common/base/options.h"

static const char *colour = "-", *level = "-";
static struct strings keys;
static long size;
static bool quiet, hidden, siz;

static const struct option_spec options[] = {
	{'c', "colour", "NAME", "a single value", .string = &colour},
	{0, "hidden", NULL, NULL, .flag = &hidden},
	{'k', "key", "COL", "a list", .list = &keys},
	{0, "keep", NULL, "a flag", .flag = &quiet},
	{0, "size", "N", "a number", .integer = &size, .least = 1, .most = 9},
	{0, "level", "N", "an optional value", .string = &level, .implied = "1"},
	{0, "siz", NULL, "the start of --size", .flag = &siz},
	{0}};

int main(int argc, char **argv)
{
	struct command command = {"[OPTION]...", "Print the options.", "show_options -c red"};

	options_add(&command, options);
	struct strings operands = options_parse(&command, argc, argv);
	printf("%s %s %ld %s%s%s", colour, level, size, quiet ? "keep " : "",
	       hidden ? "hidden " : "", siz ? "siz " : "");
	for (size_t i = 0; i < keys.count; i++)
		printf("%s,", keys.items[i]);
	printf("%zu\n", operands.count);
}

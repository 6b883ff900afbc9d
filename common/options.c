#include "common/options.h"

#include <assert.h>
#include <errno.h>
#include <getopt.h>

#include "common/memory.h"
#include "common/output.h"
#include "common/report.h"

/* getopt_long's code for an option with no letter is FIRST_CODE plus its index. */
enum { HELP_COLUMN = 28, CODE_HELP = 256, CODE_VERSION, FIRST_CODE };

void strings_add(struct strings *strings, const char *string)
{
	strings->items = grow(strings->items, &strings->capacity, strings->count + 1,
	                      sizeof *strings->items);
	strings->items[strings->count++] = string;
}

void options_add(struct command *command, const struct option_spec *table)
{
	for (; table->name; table++) {
		assert(command->count < OPTIONS_MOST);
		command->options[command->count++] = *table;
	}
}

static void describe(struct buffer *help, const struct option_spec *option)
{
	size_t start = help->size;

	if (option->letter)
		buffer_printf(help, "  -%c, --%s", option->letter, option->name);
	else
		buffer_printf(help, "      --%s", option->name);
	if (option->argument)
		buffer_printf(help, option->implied ? "[=%s]" : " %s", option->argument);
	int gap = HELP_COLUMN - (int)(help->size - start);
	if (gap < 2)
		buffer_add_byte(help, '\n');
	buffer_printf(help, "%*s%s\n", gap < 2 ? HELP_COLUMN : gap, "", option->help);
}

static void write_help(struct buffer *help, const struct command *command)
{
	const char *program = program_invocation_short_name;

	buffer_printf(help, "usage: %s %s\n%s\n\n", program, command->usage, command->summary);
	for (size_t i = 0; i < command->count; i++)
		describe(help, &command->options[i]);
	describe(help, &(struct option_spec){.name = "help", .help = "show this help"});
	describe(help, &(struct option_spec){.name = "version", .help = "show the version"});
	buffer_add_string(help, "\nexample:\n");
	for (struct text rest = text_of(command->example); rest.size > 0;) {
		struct text line = text_cut(&rest, '\n');

		buffer_printf(help, "  %.*s\n", (int)line.size, line.data);
	}
	buffer_printf(help, "\nSee 'man %s'.\n", program);
}

static _Noreturn void answer(const struct command *command, int code)
{
	struct output output = output_standard();

	if (code == CODE_HELP)
		write_help(&output.buffer, command);
	else
		buffer_printf(&output.buffer, "%s (perfpipe) %s\n", program_invocation_short_name,
		              PERFPIPE_VERSION);
	output_close(&output);
	exit(EXIT_SUCCESS);
}

static void store(const struct option_spec *option, const char *value)
{
	int64_t integer;

	if (option->flag) {
		*option->flag = true;
	} else if (option->string) {
		*option->string = value;
	} else if (option->list) {
		strings_add(option->list, value);
	} else if (text_to_integer(text_of(value), &integer) && integer >= option->least &&
	           integer <= option->most) {
		*option->integer = integer;
	} else {
		die_usage("--%s needs a whole number from %ld to %ld, not %s", option->name,
		          option->least, option->most, quote(text_of(value)).string);
	}
}

static int code_of(const struct command *command, size_t index)
{
	char letter = command->options[index].letter;

	return letter ? letter : FIRST_CODE + (int)index;
}

static void translate(const struct command *command, char *letters, struct option *names)
{
	letters = stpcpy(letters, command->runs_operands ? "+:" : ":");
	for (size_t i = 0; i < command->count; i++) {
		const struct option_spec *option = &command->options[i];
		int takes = option->implied ? optional_argument : option->argument != NULL;

		*names++ = (struct option){option->name, takes, NULL, code_of(command, i)};
		if (option->letter) {
			*letters++ = option->letter;
			letters = mempcpy(letters, "::", (size_t)takes);
		}
	}
	*names++ = (struct option){"help", no_argument, NULL, CODE_HELP};
	*names = (struct option){"version", no_argument, NULL, CODE_VERSION};
}

static _Noreturn void refuse(int code, const char *last_word)
{
	const char letter[] = {'-', (char)optopt, '\0'};
	bool is_letter = code == '?' && optopt > 0 && optopt < CODE_HELP &&
	                 !text_starts(text_of(last_word), "--");

	die_usage("%s %s; try '%s --help'", code == ':' ? "no argument for" : "unknown option",
	          quote(text_of(is_letter ? letter : last_word)).string,
	          program_invocation_short_name);
}

struct strings options_parse(const struct command *command, int argc, char **argv)
{
	char letters[3 * OPTIONS_MOST + 3] = "";
	struct option names[OPTIONS_MOST + 3] = {0};

	translate(command, letters, names);
	for (int code; (code = getopt_long(argc, argv, letters, names, NULL)) != -1;) {
		if (code == CODE_HELP || code == CODE_VERSION)
			answer(command, code);
		if (code == '?' || code == ':')
			refuse(code, argv[optind - 1]);
		for (size_t i = 0; i < command->count; i++)
			if (code_of(command, i) == code)
				store(&command->options[i],
				      optarg ? optarg : command->options[i].implied);
	}
	return (struct strings){.items = (void *)(argv + optind), .count = (size_t)(argc - optind)};
}

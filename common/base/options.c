#include "common/base/options.h"

#include <assert.h>
#include <errno.h>
#include <getopt.h>
#include <signal.h>
#include <stdio.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/base/threads.h"

/* getopt_long's code for an option with no letter is FIRST_CODE plus its index. */
enum { HELP_COLUMN = 28, FIRST_CODE = 256 };

/* A command line being read: the command's options with ours added, and what each was given. */
struct parser {
	struct command command;
	bool help, version;
	const char *values[OPTIONS_MOST];

	char letters[3 * OPTIONS_MOST + 3];
	struct option names[OPTIONS_MOST + 1];
};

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

void options_add_jobs(struct command *command)
{
	options_add(command, (struct option_spec[]){
				     {'j', "jobs", "N",
	                              "use up to N threads; the output is the same for any N",
	                              .integer = &threads_asked, .least = 1, .most = THREADS_MOST},
				     {0}});
}

static void describe(const struct option_spec *option)
{
	int width = option->letter ? printf("  -%c, --%s", option->letter, option->name)
	                           : printf("      --%s", option->name);

	if (option->argument)
		width += printf(option->implied ? "[=%s]" : " %s", option->argument);
	if (width > HELP_COLUMN - 2) {
		putchar('\n');
		width = 0;
	}
	printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
}

static void print_help(const struct command *command)
{
	const char *program = program_invocation_short_name;

	printf("usage: %s %s\n%s\n\n", program, command->usage, command->summary);
	for (size_t i = 0; i < command->count; i++)
		if (command->options[i].help)
			describe(&command->options[i]);
	printf("\nexample:\n");
	for (struct text rest = text_of(command->example); rest.size > 0;) {
		struct text line = text_cut(&rest, '\n');

		printf("  %.*s\n", (int)line.size, line.data);
	}
	printf("\nSee 'man %s'.\n", program);
}

static _Noreturn void answer(const struct parser *parser)
{
	if (parser->help)
		print_help(&parser->command);
	else
		printf("%s (perfpipe) %s\n", program_invocation_short_name, PERFPIPE_VERSION);
	if (fclose(stdout) == 0)
		quick_exit(EXIT_SUCCESS);
	if (errno == EPIPE) /* our parent has SIGPIPE ignored */
		quick_exit(128 + SIGPIPE);
	die("standard output: cannot write: %s", strerror(errno));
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

static void take(struct parser *parser, size_t index, const char *value)
{
	const struct option_spec *option = &parser->command.options[index];

	store(option, value);
	if (!option->string && !option->integer)
		return;
	const char **earlier = &parser->values[index];
	if (*earlier && strcmp(*earlier, value) != 0)
		warn("--%s takes one value, so %s replaces %s", option->name,
		     quote(text_of(value)).string, quote(text_of(*earlier)).string);
	*earlier = value;
}

static int code_of(const struct command *command, size_t index)
{
	char letter = command->options[index].letter;

	return letter ? letter : FIRST_CODE + (int)index;
}

static int arguments_of(const struct option_spec *option)
{
	return option->implied ? optional_argument : option->argument != NULL;
}

static void translate(struct parser *parser)
{
	const struct command *command = &parser->command;
	char *letters = stpcpy(parser->letters, command->runs_operands ? "+:" : ":");

	for (size_t i = 0; i < command->count; i++) {
		const struct option_spec *option = &command->options[i];

		parser->names[i] = (struct option){option->name, arguments_of(option), NULL,
		                                   code_of(command, i)};
		if (option->letter) {
			*letters++ = option->letter;
			letters = mempcpy(letters, "::", (size_t)arguments_of(option));
		}
	}
}

/* For a long option that getopt_long did not know: it has no such name, or several start so. */
static _Noreturn void refuse_name(const struct command *command, struct text word)
{
	struct text rest = text_after(word, strlen("--")), typed = text_cut(&rest, '=');
	struct buffer names = {0};

	for (size_t i = 0; i < command->count; i++)
		if (typed.size > 0 &&
		    strncmp(command->options[i].name, typed.data, typed.size) == 0)
			buffer_printf(&names, "%s--%s", names.size > 0 ? " or " : "",
			              command->options[i].name);
	if (names.size > 0)
		die_usage("%s is ambiguous: it may mean %s", quote(word).string,
		          buffer_string(&names));
	die_usage("unknown option %s; try '%s --help'", quote(word).string,
	          program_invocation_short_name);
}

/* getopt_long leaves in `optopt` the code of the option that it refused, or 0. */
static _Noreturn void refuse(const struct command *command, int code, const char *last_word)
{
	const char *program = program_invocation_short_name, letter[] = {'-', (char)optopt, '\0'};

	if (optopt == 0)
		refuse_name(command, text_of(last_word));
	for (size_t i = 0; i < command->count; i++)
		if (code_of(command, i) == optopt)
			die_usage(code == ':' ? "no argument for '--%s'; try '%s --help'"
			                      : "'--%s' takes no argument; try '%s --help'",
			          command->options[i].name, program);
	die_usage("unknown option %s; try '%s --help'", quote(text_of(letter)).string, program);
}

struct strings options_parse(const struct command *command, int argc, char **argv)
{
	struct parser parser = {*command};

	options_add(&parser.command,
	            (struct option_spec[]){
			    {'h', "help", NULL, "show this help", .flag = &parser.help},
			    {0, "version", NULL, "show the version", .flag = &parser.version},
			    {0}});
	translate(&parser);
	for (int code;
	     (code = getopt_long(argc, argv, parser.letters, parser.names, NULL)) != -1;) {
		if (code == '?' || code == ':')
			refuse(&parser.command, code, argv[optind - 1]);
		for (size_t i = 0; i < parser.command.count; i++)
			if (code_of(&parser.command, i) == code)
				take(&parser, i,
				     optarg ? optarg : parser.command.options[i].implied);
		if (parser.help || parser.version)
			answer(&parser);
	}
	return (struct strings){.items = (void *)(argv + optind), .count = (size_t)(argc - optind)};
}

#include "filters/gem5/stat_config.h"

#include <ctype.h>

#include "common/base/memory.h"
#include "common/base/report.h"

static const char *const sections[] = {
	[ROLE_CPU] = "PER_CPU_STATS",
	[ROLE_SWITCH_CPU] = "PER_SWITCHCPU_STATS",
	[ROLE_L2] = "PER_L2_STATS",
	[ROLE_OTHER] = "OTHER_STATS",
};
#define SECTION_NAMES "PER_CPU_STATS, PER_SWITCHCPU_STATS, PER_L2_STATS or OTHER_STATS"

struct reader {
	struct stat_config *config;
	struct input *input;
	bool in_section;
	enum role role;
	char *chart; /* NULL until the section has one */
};

/* From names to regular expressions. */

/* Leaves out the zeros that pad an index such as cpu03, and allows any number of them. */
static const char *spell_padding(struct buffer *out, const char *digits)
{
	buffer_add_string(out, "0*");
	while (digits[0] == '0' && is_digit(digits[1]))
		digits++;
	return digits;
}

static void spell_name(struct buffer *out, const char *name)
{
	const char *index = "(?<index>[0-9]*)";

	for (const char *at = name; *at; at++) {
		unsigned char byte = (unsigned char)*at;
		unsigned char before = at > name ? (unsigned char)at[-1] : 0;

		if (byte == '#') {
			buffer_printf(out, "%s%s", before == '_' ? "_*" : "", index);
			index = "\\k<index>";
			continue;
		}
		if (byte == '_' || byte == '\\') /* the original needs a backslash before [ and + */
			continue;
		if ((byte & 0xc0) != 0x80) /* not inside a UTF-8 character */
			buffer_add_string(out, "_*");
		if (isdigit(byte) && isalpha(before))
			at = spell_padding(out, at);
		if (ispunct(byte))
			buffer_add_byte(out, '\\');
		buffer_add_byte(out, *at);
	}
}

static struct spelling spell(const char *before, const char *name, const char *after)
{
	struct buffer out = {0};

	buffer_printf(&out, "(?i)%s", before);
	spell_name(&out, name);
	buffer_printf(&out, "_*%s$", after);
	struct spelling spelling = {text_copy(buffer_text(&out))};
	spelling.pattern = pattern_compile("--config", spelling.expression);
	buffer_free(&out);
	return spelling;
}

static const char *stat_part(const char *name)
{
	const char *index = strchr(name, '#');

	if (!index)
		return name;
	return index[1] == '.' && !strchr(index + 1, '#') ? index + 2 : NULL;
}

/* Lines. */

static bool is_name(struct text word)
{
	for (size_t i = 0; i < word.size; i++)
		if (iscntrl((unsigned char)word.data[i]))
			return false;
	return text_is_utf8(word);
}

static bool add_entry(struct reader *reader, struct text name)
{
	struct stat_config *config = reader->config;

	if (!reader->chart)
		return input_fail(reader->input, "%s is in no chart: put a line TITLE = above it",
		                  quote(name).string);
	if (name.size > STAT_ENTRY_LIMIT || !is_name(name))
		return input_fail(reader->input, "%s is no stat's name: UTF-8 of at most %d bytes",
		                  quote(name).string, STAT_ENTRY_LIMIT);
	struct stat_entry entry = {reader->role, reader->input->line,
	                           text_copy(text_of(reader->chart)), text_copy(name)};
	entry.whole = spell("^", entry.name, "");
	entry.stat = entry.role == ROLE_OTHER ? NULL : stat_part(entry.name);
	if (entry.stat)
		entry.tail = spell("(?<stat>\\.", entry.stat, ")");
	config->entries = grow(config->entries, &config->capacity, config->count + 1, sizeof entry);
	config->entries[config->count++] = entry;
	return true;
}

static bool is_comment(struct text text)
{
	return text_starts(text, "#") || text_starts(text, ";");
}

static void read_names(struct reader *reader, struct text rest)
{
	for (struct text word; (word = text_word(&rest)).size > 0 && !is_comment(word);)
		for (struct text name; word.size > 0;)
			if ((name = text_cut(&word, ',')).size > 0 && !add_entry(reader, name))
				return;
}

/* TITLE = or TITLE: but a name may hold colons, and a comment anything. */
static const char *find_title_end(struct text line)
{
	for (size_t i = 0; i < line.size; i++) {
		struct text rest = text_after(line, i);

		if (i > 0 && is_blank(line.data[i - 1]) && is_comment(rest))
			break;
		if (text_starts(rest, "::"))
			i++;
		else if (rest.data[0] == '=' || (rest.data[0] == ':' && !is_blank(line.data[0])))
			return rest.data;
	}
	return NULL;
}

static void read_chart_line(struct reader *reader, struct text line)
{
	const char *title_end = find_title_end(line);

	if (title_end) {
		free(reader->chart);
		reader->chart = text_copy(text_trim(text_between(line.data, title_end)));
		for (char *at = reader->chart; *at; at++)
			*at = (char)tolower((unsigned char)*at);
		line = text_between(title_end + 1, text_end(line));
	}
	read_names(reader, line);
}

static void begin_section(struct reader *reader, struct text rest)
{
	struct text name = text_trim(text_cut(&rest, ']'));

	free(reader->chart);
	reader->chart = NULL;
	reader->in_section = true;
	for (reader->role = ROLE_CPU; reader->role <= ROLE_OTHER; reader->role++)
		if (text_equal_folded(name, text_of(sections[reader->role])))
			return;
	input_fail(reader->input, "a stat config has no section %s, only " SECTION_NAMES,
	           quote(name).string);
}

static void order_by_role(struct stat_config *config)
{
	struct stat_entry *ordered = allocate(config->count, sizeof *ordered), *next = ordered;

	for (enum role role = ROLE_CPU; role <= ROLE_OTHER; role++)
		for (size_t i = 0; i < config->count; i++)
			if (config->entries[i].role == role)
				*next++ = config->entries[i];
	free(config->entries);
	config->entries = ordered;
	config->capacity = config->count;
}

bool stat_config_read(struct stat_config *config, struct input *input)
{
	struct reader reader = {config, input};

	config->name = input->name;
	for (struct text line; input_line(input, &line);) {
		struct text content = text_trim(line);

		if (content.size == 0 || is_comment(content))
			continue;
		if (text_take(&content, "["))
			begin_section(&reader, content);
		else if (reader.in_section)
			read_chart_line(&reader, line);
		else
			input_fail(input, "not a stat config: expected [" SECTION_NAMES "], not %s",
			           quote(content).string);
	}
	free(reader.chart);
	order_by_role(config);
	input->line = 0;
	if (config->count == 0)
		input_fail(input, "the stat config names no stat");
	return !input->failure;
}

bool stat_config_wants(const struct stat_config *config, struct text metric)
{
	for (size_t i = 0; i < config->count; i++) {
		const struct stat_entry *entry = &config->entries[i];

		if (pattern_matches(entry->whole.pattern, metric) ||
		    (entry->stat && pattern_matches(entry->tail.pattern, metric)))
			return true;
	}
	return false;
}

void stat_config_free(struct stat_config *config)
{
	for (size_t i = 0; i < config->count; i++) {
		struct stat_entry *entry = &config->entries[i];

		pattern_free(entry->whole.pattern);
		pattern_free(entry->tail.pattern);
		free(entry->whole.expression);
		free(entry->tail.expression);
		free(entry->chart);
		free(entry->name);
	}
	free(config->entries);
}

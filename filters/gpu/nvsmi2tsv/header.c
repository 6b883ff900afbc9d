#include "filters/gpu/nvsmi2tsv/header.h"

#include <ctype.h>
#include <stdio.h>

#include "common/base/memory.h"

/*
 * Names are compared in lower case, with a dot for any other sign, since scripts write their own
 * headers. One that ends in a dot stands for all that start so. The first that fits decides.
 */
static const struct meaning { // NOLINT(clang-analyzer-optin.performance.Padding): as it is read
	const char *names;
	enum role role;
	const char *unit;  /* unless the log says */
	bool shows_header; /* no other text has a cell of that name */
	const char *usual_name;
} meanings[] = {
	{"timestamp time datetime date.time ts time.s elapsed elapsed.s elapsed.sec", STAMP},
	{"date", DATE},
	{"index gpu idx gpu.index gpu.idx gpu.id", INDEX},
	{"uuid gpu.uuid pci.bus.id gpu.bus.id serial gpu.serial", IDENTIFIER},
	{"host hostname node", HOST},
	{"name gpu.name", MODEL},
	{"driver.version vbios.version pstate compute.cap pci. inforom. power.management",
         OTHER_TEXT},
	{"power.draw power.draw.w power.w power.watts gpu.power gpu.power.w", POWER, "W", true,
         "power.draw"},
	{"power", POWER, "W", false, "power.draw"},
	{"pwr power.draw.average power.draw.instant", POWER, "W", true},
	{"power. module.power. enforced.power.", METRIC, "W", true},
	{"memory.total", FIXED_METRIC, "MiB", true},
	{"memory.used memory.free memory.reserved fb bar1", METRIC, "MiB", true},
	{"utilization utilization. fan.speed sm", METRIC, "%", true},
	{"temperature. gtemp", METRIC, "C", true},
	{"clocks.current. clocks.max. clocks.applications. clocks.sm clocks.gr clocks.mem "
         "clocks.graphics clocks.memory clocks.video mclk pclk",
         METRIC, "MHz", true},
	{"rxpci txpci", METRIC, "MB/s", true},
};

static bool is_among(const char *key, const char *names)
{
	for (struct text rest = text_of(names); rest.size > 0;) {
		struct text name = text_word(&rest);

		if (strncmp(key, name.data, name.size) == 0 &&
		    (text_ends(name, ".") || key[name.size] == '\0'))
			return true;
	}
	return false;
}

static const struct meaning *find_meaning(struct text name)
{
	static const struct meaning unknown = {"", METRIC};
	char key[LONGEST_NAME + 1] = "";

	for (size_t i = 0; i < name.size && i < LONGEST_NAME; i++)
		key[i] = isalnum((unsigned char)name.data[i]) ? (char)tolower(name.data[i]) : '.';
	for (size_t i = 0; i < COUNT_OF(meanings); i++)
		if (is_among(key, meanings[i].names))
			return &meanings[i];
	return &unknown;
}

/* dmon's MB of memory are the MiB of the other forms. */
static void set_unit(struct field *field, struct text unit)
{
	if (text_is(unit, "MB"))
		unit = text_of("MiB");
	if (unit.size > 0 && !text_is(unit, "-"))
		snprintf(field->unit, sizeof field->unit, "%.*s", (int)unit.size, unit.data);
}

/* Of a cell such as "power.draw [W]" or "Power Draw (W)". True if only a header has such a cell. */
static bool read_field(struct field *field, struct text cell)
{
	struct text name = cell, unit = text_of("");

	if (text_ends(cell, "]") || text_ends(cell, ")")) {
		unit = (struct text){cell.data, cell.size - 1};
		name = text_trim(text_cut(&unit, text_ends(cell, "]") ? '[' : '('));
	}
	const struct meaning *meaning = find_meaning(name);
	name = meaning->usual_name ? text_of(meaning->usual_name) : name;
	*field = (struct field){.role = name.size > 0 ? meaning->role : OTHER_TEXT};
	snprintf(field->name, sizeof field->name, "%.*s", (int)name.size, name.data);
	set_unit(field, text_of(meaning->unit ? meaning->unit : ""));
	set_unit(field, unit);
	return meaning->shows_header || (meaning->role == POWER && unit.size > 0);
}

static struct text take_cell(struct text *rest, char separator)
{
	while (rest->size > 0 && rest->data[0] == ' ')
		*rest = text_after(*rest, 1);
	if (!text_take(rest, "\""))
		return text_trim(text_cut(rest, separator));
	struct text cell = text_trim(text_cut(rest, '"'));
	text_cut(rest, separator);
	return cell;
}

size_t header_split(char separator, struct text line, struct text cells[MOST_FIELDS])
{
	size_t count = 0;

	for (line = separator == ' ' ? text_trim(line) : line; line.size > 0; count++) {
		struct text cell =
			separator == ' ' ? text_word(&line) : take_cell(&line, separator);

		if (count < MOST_FIELDS)
			cells[count] = cell;
	}
	return count;
}

static char find_separator(struct text *line)
{
	bool is_comment = text_take(line, "#");

	for (const char *sign = ",;"; *sign; sign++)
		if (text_find_byte(*line, *sign))
			return *sign;
	if (is_comment)
		return ' ';
	return text_find_byte(text_trim(*line), '\t') ? '\t' : ',';
}

static bool starts_as_number(struct text cell)
{
	return cell.size > 0 && is_digit(cell.data[0]);
}

/* dmon always has the column gpu, and a comment in words must not pass for its header. */
bool header_read(struct header *header, struct text line)
{
	struct text cells[MOST_FIELDS];
	char separator = find_separator(&line);
	size_t count = header_split(separator, line, cells);
	bool is_header = false, has_index = false;

	for (size_t i = 0; i < count; i++) {
		struct field field;

		if (count > MOST_FIELDS || cells[i].size > LONGEST_NAME ||
		    starts_as_number(cells[i]))
			return false;
		is_header |=
			read_field(&field, cells[i]) && !text_find_byte(text_of(field.name), ' ');
		is_header |= field.role == POWER && count > 1;
		has_index |= field.role == INDEX && text_equal_folded(cells[i], text_of("gpu"));
	}
	if (!is_header || (separator == ' ' && !has_index))
		return false;
	header->separator = separator;
	header->count = count;
	for (enum role role = 0; role < ROLE_COUNT; role++)
		header->first[role] = NO_FIELD;
	for (size_t i = count; i-- > 0;) {
		read_field(&header->fields[i], cells[i]);
		header->first[header->fields[i].role] = i;
	}
	return true;
}

bool header_read_units(struct header *header, struct text line)
{
	if (header->separator != ' ' || !text_take(&line, "#"))
		return false;
	struct text cells[MOST_FIELDS] = {0};
	if (header_split(' ', line, cells) != header->count ||
	    !text_equal_folded(cells[header->first[INDEX]], text_of("Idx")))
		return false;
	for (size_t i = 0; i < header->count; i++)
		if (header->fields[i].role <= POWER)
			set_unit(&header->fields[i], cells[i]);
	return true;
}

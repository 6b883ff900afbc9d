#include "common/table/display.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/order.h"
#include "common/table/names.h"
#include "common/table/unit_column.h"

enum { AS_WRITTEN = -1 };

struct display_column {
	int places;    /* from --digits COL=N */
	int best_sign; /* from --best: 1 for max, -1 for min */

	size_t number_count, text_count;
	bool has_fraction; /* a number is written with a point or a negative exponent */
	bool has_comma;    /* some text would be a number with --decimal-comma */

	size_t unit_column; /* or TABLE_ABSENT */
	struct unit_cache units;
	struct order order; /* reads quantities such as 1.5s, for --best */
	struct number best; /* in the base of `kind` */
	const struct unit *kind;
};

/* One item of --digits or --best. */
struct request {
	char *name; /* NULL for a bare --digits N */
	int places, best_sign;
};

struct requests {
	struct request *items;
	size_t count, capacity;
};

void display_add_options(struct command *command, struct display_options *options)
{
	options_add(command,
	            (struct option_spec[]){
			    {0, "digits", "[COL=]N,...", "round to N places after the point",
	                     .list = &options->digits},
			    {0, "best", "COL:max|min,...", "show the column's best value in bold",
	                     .list = &options->best},
			    {0}});
}

/* Takes [COL SIGN] WORD off a list and returns the word. A bare name may hold the sign too. */
static struct text take_item(struct text *rest, char sign, struct text *name)
{
	*name = text_of("");
	if (text_starts(text_trim(*rest), "{"))
		*name = name_take(rest, (char[]){sign, ',', '\0'});
	struct text item = name_take(rest, ",");
	const char *last = memrchr(item.data, sign, item.size);

	if (!last)
		return name->size > 0 ? text_of("") : item;
	if (name->size == 0)
		*name = text_trim(text_between(item.data, last));
	return text_trim(text_between(last + 1, text_end(item)));
}

static struct request take_digits(const char *list, struct text *rest)
{
	struct text name;
	uint64_t places;

	if (!text_to_unsigned(take_item(rest, '=', &name), &places) || places > NUMBER_DIGITS)
		die_usage("--digits needs N or COL=N, with N from 0 to %d, not %s", NUMBER_DIGITS,
		          quote(text_of(list)).string);
	return (struct request){name.size > 0 ? text_copy(name) : NULL, (int)places};
}

static struct request take_best(const char *list, struct text *rest)
{
	struct text name, word = take_item(rest, ':', &name);
	int sign =
		text_equal_folded(word, text_of("max")) - text_equal_folded(word, text_of("min"));

	if (name.size == 0 || sign == 0)
		die_usage("--best needs COL:max or COL:min, not %s", quote(text_of(list)).string);
	return (struct request){text_copy(name), .best_sign = sign};
}

static void add_requests(struct requests *requests, const struct strings *lists,
                         struct request (*take)(const char *list, struct text *rest))
{
	for (size_t i = 0; i < lists->count; i++) {
		struct text rest = text_of(lists->items[i]);

		do {
			requests->items = grow(requests->items, &requests->capacity,
			                       requests->count + 1, sizeof *requests->items);
			requests->items[requests->count++] = take(lists->items[i], &rest);
		} while (text_take(&rest, ","));
	}
}

static struct requests parse_requests(const struct display_options *options)
{
	struct requests requests = {0};

	add_requests(&requests, &options->digits, take_digits);
	add_requests(&requests, &options->best, take_best);
	return requests;
}

static void free_requests(struct requests *requests)
{
	for (size_t i = 0; i < requests->count; i++)
		free(requests->items[i].name);
	free(requests->items);
}

/* Of a bare --digits N. */
static int usual_places(const struct requests *requests)
{
	int places = AS_WRITTEN;

	for (size_t i = 0; i < requests->count; i++) {
		if (requests->items[i].name)
			continue;
		if (places != AS_WRITTEN && places != requests->items[i].places)
			warn("--digits has both %d and %d; the last one counts", places,
			     requests->items[i].places);
		places = requests->items[i].places;
	}
	return places;
}

static void apply_request(struct display_column *column, const struct request *request)
{
	if (request->best_sign == 0)
		column->places = request->places;
	else if (column->best_sign == -request->best_sign)
		die_usage("--best has both max and min for %s",
		          quote(text_of(request->name)).string);
	else
		column->best_sign = request->best_sign;
}

/* With no `found`, each name must be a column. */
static void begin(struct display *display, struct table *table, const struct requests *requests,
                  struct dictionary *found)
{
	*display = (struct display){table->width,
	                            .columns = allocate(table->width, sizeof *display->columns)};
	for (size_t i = 0; i < display->width; i++)
		display->columns[i] = (struct display_column){
			AS_WRITTEN, .unit_column = unit_column_of(&table->names, i)};
	for (size_t i = 0; i < requests->count; i++) {
		const char *name = requests->items[i].name;

		if (!name || (found && table_find(table, name) == TABLE_ABSENT))
			continue;
		apply_request(&display->columns[table_column(table, name)], &requests->items[i]);
		if (found)
			dictionary_add(found, text_of(name));
	}
}

static bool read_number(struct text cell, struct number *number)
{
	return parse_plain(cell, number) || parse_cell(cell, '.', number);
}

/* What a cell is compared by: a number in the base of its unit, or missing. */
static struct number size_of(struct display_column *column, struct text cell, struct text unit_cell,
                             const struct unit **unit)
{
	struct number number;

	*unit = unit_look_up(&column->units, unit_cell);
	if (read_number(cell, &number))
		return unit_to_base(number, *unit);
	if (!column->best_sign)
		return (struct number){0};
	struct order_value value = order_read(&column->order, cell);
	*unit = value.unit;
	return value.kind == VALUE_IS_NUMBER ? value.number : (struct number){0};
}

/* False if the cell is no number or quantity. */
static bool seek_best(struct display_column *column, struct table *table, size_t index)
{
	struct text cell = table_key(table, index);
	const struct unit *unit;
	struct number size =
		size_of(column, cell,
	                column->unit_column == TABLE_ABSENT ? text_of("")
	                                                    : table_key(table, column->unit_column),
	                &unit);

	if (column->order.is_stale)
		table_die(table, "--best cannot compare %s with the other quantities of column %s",
		          quote(cell).string, quote(table_name(table, index)).string);
	if (!number_present(size))
		return false;
	if (!unit_fits(column->kind, unit))
		table_die(table,
		          "--best cannot compare %s with %s, as they are units of different kinds; "
		          "keep one with -w metric=NAME",
		          quote(unit_name(column->kind)).string, quote(unit_name(unit)).string);
	column->kind = column->kind ? column->kind : unit;
	if (!number_present(column->best) ||
	    number_compare(size, column->best) * column->best_sign > 0)
		column->best = size;
	return true;
}

/* A column that an option names should hold numbers, so its first text draws a warning. */
static void survey(struct display_column *column, struct table *table, size_t index)
{
	struct text cell = table_key(table, index);
	bool is_compared = column->best_sign && seek_best(column, table, index);
	struct number number;

	if (read_number(cell, &number)) {
		column->number_count += number_present(number);
		column->has_fraction |= number_present(number) && number.exponent < 0;
	} else if (!is_compared) {
		column->has_comma |= column->text_count == 0 && parse_number(cell, ',', &number);
		if (column->text_count++ == 0 &&
		    (column->best_sign || column->places != AS_WRITTEN))
			input_warn(&table->input, "%s in column %s %s, so %s passes over it",
			           quote(cell).string, quote(table_name(table, index)).string,
			           parse_fault(cell), column->best_sign ? "--best" : "--digits");
	}
}

static void hold(struct display *display, size_t row, size_t column, struct text cell)
{
	size_t index = row * display->width + column + 1;

	buffer_add(&display->cells, cell);
	display->ends = grow(display->ends, &display->capacity, index + 1, sizeof *display->ends);
	display->ends[index] = display->cells.size;
}

static void load(struct display *display, const struct display_options *options,
                 struct table *table, int places, size_t most)
{
	if (options->see_row)
		options->see_row(options->context, table, 0);
	buffer_reserve(&display->cells, 0);
	for (size_t i = 0; i < table->width; i++)
		hold(display, 0, i, table_name(table, i));
	while (table_next(table)) {
		bool is_held = ++display->total_count <= most;

		display->row_count += is_held;
		if (is_held && options->see_row)
			options->see_row(options->context, table, display->row_count);
		for (size_t i = 0; i < table->width; i++) {
			survey(&display->columns[i], table, i);
			if (is_held)
				hold(display, display->row_count, i, table_key(table, i));
		}
	}
	for (size_t i = 0; i < table->width; i++) {
		struct display_column *column = &display->columns[i];

		/* Counts, such as of nodes, would look wrong as 4.00. */
		if (column->places == AS_WRITTEN && column->has_fraction &&
		    display_is_numeric(display, i))
			column->places = places;
		if (column->has_comma &&
		    (places != AS_WRITTEN || column->places != AS_WRITTEN || column->best_sign))
			warn("if the commas in column %s are decimal points, give --decimal-comma",
			     quote(table_name(table, i)).string);
	}
}

void display_open(struct display *display, const struct display_options *options,
                  const struct table_options *reading, struct strings files)
{
	struct table_options wanting = *reading;
	struct requests requests = parse_requests(options);
	struct table table;

	wanting.wanted = (struct strings){0};
	table_want_all(&wanting, &reading->wanted);
	for (size_t i = 0; i < requests.count; i++)
		if (requests.items[i].name)
			table_want(&wanting, requests.items[i].name);
	table_open(&table, &wanting, files);
	begin(display, &table, &requests, NULL);
	load(display, options, &table, usual_places(&requests), SIZE_MAX);
	table_close(&table);
	free_requests(&requests);
	free(wanting.wanted.items);
}

void display_read(struct display *display, const struct display_options *options,
                  const struct table_options *reading, struct input input, size_t most,
                  struct dictionary *found)
{
	struct requests requests = parse_requests(options);
	struct table table;

	if (table_start(&table, reading, input)) {
		begin(display, &table, &requests, found);
		load(display, options, &table, usual_places(&requests), most);
	}
	table_close(&table);
	free_requests(&requests);
}

void display_check_found(const struct display_options *options, const struct dictionary *found)
{
	struct requests requests = parse_requests(options);

	for (size_t i = 0; i < requests.count; i++) {
		const char *name = requests.items[i].name;

		if (name && dictionary_find(found, text_of(name)) == DICTIONARY_ABSENT)
			die("%s names the column %s, which no table has",
			    requests.items[i].best_sign ? "--best" : "--digits",
			    quote(text_of(name)).string);
	}
	free_requests(&requests);
}

void display_free(struct display *display)
{
	for (size_t i = 0; i < display->width; i++) {
		unit_cache_free(&display->columns[i].units);
		order_free(&display->columns[i].order);
	}
	free(display->columns);
	free(display->ends);
	buffer_free(&display->cells);
	buffer_free(&display->scratch);
}

bool display_is_numeric(const struct display *display, size_t column)
{
	size_t numbers = display->columns[column].number_count;

	return numbers > 0 && numbers >= display->columns[column].text_count;
}

static struct text held_cell(const struct display *display, size_t row, size_t column)
{
	if (column == TABLE_ABSENT)
		return text_of("");
	const size_t *ends = display->ends + row * display->width + column;
	return (struct text){display->cells.data + ends[0], ends[1] - ends[0]};
}

struct display_cell display_cell(struct display *display, size_t row, size_t column)
{
	struct display_column *format = &display->columns[column];
	struct text text = held_cell(display, row, column);
	struct number size = {0}, number;
	const struct unit *unit;

	if (row > 0)
		size = size_of(format, text, held_cell(display, row, format->unit_column), &unit);
	if (!number_present(size))
		return (struct display_cell){cell_unescape(text, &display->scratch)};
	/* A number of more digits than we hold would be rounded twice. */
	if (format->places != AS_WRITTEN && read_number(text, &number) && !number.rounded) {
		display->scratch.size = 0;
		char *out = buffer_reserve(&display->scratch, FORMAT_SIZE + 1);
		char *end = format_fixed(out, number, format->places);

		text = text_between(out, text_ends(text, "%") ? stpcpy(end, "%") : end);
	}
	return (struct display_cell){text, size,
	                             format->best_sign && number_compare(size, format->best) == 0};
}

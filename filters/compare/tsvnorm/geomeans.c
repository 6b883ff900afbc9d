#include "filters/compare/tsvnorm/geomeans.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/base/report.h"

enum { GEOMEAN_DIGITS = 15 };

struct product {
	long double logarithm;
	size_t count;
	uint32_t lacking; /* a benchmark whose figure is empty */
};

static bool is_among(struct table *table, const char *name, const struct keys *keys)
{
	size_t column = table_column(table, name);

	for (size_t i = 0; i < keys->groups.width; i++)
		if (keys->columns[i] == column)
			return true;
	return false;
}

void geomeans_init(struct geomeans *geomeans, struct table *table, const struct dictionary *header,
                   const struct strings *group_names, const struct strings *names)
{
	struct strings others = {0};

	*geomeans = (struct geomeans){table, header};
	keys_init(&geomeans->combinations, table, names);
	for (size_t i = 0; i < group_names->count; i++)
		if (!is_among(table, group_names->items[i], &geomeans->combinations))
			strings_add(&others, group_names->items[i]);
	if (others.count == 0)
		die_usage("--geomean averages over the groups, so --group needs a column that "
		          "--geomean does not name, as in -g bench --geomean config");
	keys_init(&geomeans->benchmarks, table, &others);
	free(others.items);
}

void geomeans_free(struct geomeans *geomeans)
{
	keys_free(&geomeans->combinations);
	keys_free(&geomeans->benchmarks);
	dictionary_free(&geomeans->memberships);
	dictionary_free(&geomeans->left_out);
	free(geomeans->products);
}

static size_t figure_count(const struct geomeans *geomeans)
{
	return geomeans->header->count - geomeans->table->width;
}

static struct product *product_of(struct geomeans *geomeans, size_t combination, size_t column)
{
	return &geomeans->products[combination * figure_count(geomeans) + column -
	                           geomeans->table->width];
}

struct membership geomeans_enter(struct geomeans *geomeans)
{
	struct membership membership = {(uint32_t)keys_find(&geomeans->combinations),
	                                (uint32_t)keys_find(&geomeans->benchmarks)};

	if (!dictionary_add_new(&geomeans->memberships, TEXT_OF_OBJECT(membership)))
		table_die(geomeans->table,
		          "%s would count twice in the geomean of %s; add to --geomean what tells "
		          "the rows apart, or average repeats with tsvagg first",
		          keys_describe(&geomeans->benchmarks, membership.benchmark),
		          keys_describe(&geomeans->combinations, membership.combination));
	geomeans->products = grow(geomeans->products, &geomeans->capacity,
	                          geomeans->combinations.groups.count * figure_count(geomeans),
	                          sizeof *geomeans->products);
	return membership;
}

void geomeans_leave_out(struct geomeans *geomeans, uint32_t benchmark)
{
	dictionary_add(&geomeans->left_out, TEXT_OF_OBJECT(benchmark));
}

static bool is_left_out(const struct geomeans *geomeans, uint32_t benchmark)
{
	return dictionary_find(&geomeans->left_out, TEXT_OF_OBJECT(benchmark)) != DICTIONARY_ABSENT;
}

static _Noreturn void refuse(struct geomeans *geomeans, struct membership membership,
                             const char *lack)
{
	die("%s has no %s for %s, and --geomean needs the same benchmarks in each mean; "
	    "supply it, or leave the benchmark out with -w",
	    keys_describe(&geomeans->combinations, membership.combination), lack,
	    keys_describe(&geomeans->benchmarks, membership.benchmark));
}

void geomeans_check(struct geomeans *geomeans)
{
	for (uint32_t i = 0; i < geomeans->combinations.groups.count; i++)
		for (struct membership wanted = {i};
		     wanted.benchmark < geomeans->benchmarks.groups.count; wanted.benchmark++)
			if (dictionary_find(&geomeans->memberships, TEXT_OF_OBJECT(wanted)) ==
			            DICTIONARY_ABSENT &&
			    !is_left_out(geomeans, wanted.benchmark))
				refuse(geomeans, wanted, "row");
}

void geomeans_add(struct geomeans *geomeans, struct membership membership, size_t column,
                  struct number figure)
{
	struct product *product = product_of(geomeans, membership.combination, column);

	if (is_left_out(geomeans, membership.benchmark))
		return;
	if (!number_present(figure)) {
		product->lacking = membership.benchmark;
		return;
	}
	if (figure.digits < 0 || figure.kind == NUMBER_INFINITE)
		die("%s is %s for %s and %s, so it has no geomean",
		    quote(dictionary_key(geomeans->header, column)).string,
		    figure.digits < 0 ? "negative" : "infinite",
		    keys_describe(&geomeans->benchmarks, membership.benchmark),
		    keys_describe(&geomeans->combinations, membership.combination));
	product->logarithm += logl(number_to_real(figure));
	product->count++;
}

static struct number mean_of(struct geomeans *geomeans, uint32_t combination, size_t column)
{
	const struct product *product = product_of(geomeans, combination, column);

	if (product->count == 0)
		return (struct number){.kind = NUMBER_MISSING};
	if (product->count + geomeans->left_out.count < geomeans->benchmarks.groups.count)
		refuse(geomeans, (struct membership){combination, product->lacking},
		       quote(dictionary_key(geomeans->header, column)).string);
	return number_from_real(expl(product->logarithm / product->count), GEOMEAN_DIGITS);
}

void geomeans_write(struct geomeans *geomeans, struct output *output)
{
	const struct keys *combinations = &geomeans->combinations;
	size_t width = geomeans->table->width;
	struct text *cells = allocate(width, sizeof *cells);

	for (size_t i = 0; i < geomeans->benchmarks.groups.width; i++)
		cells[geomeans->benchmarks.columns[i]] = text_of("geomean");
	for (uint32_t row = 0; row < combinations->groups.count; row++) {
		for (size_t i = 0; i < combinations->groups.width; i++)
			cells[combinations->columns[i]] = groups_key(&combinations->groups, row, i);
		for (size_t i = 0; i < width; i++)
			row_cell(&output->buffer, cells[i]);
		for (size_t i = width; i < geomeans->header->count; i++)
			row_number(&output->buffer, mean_of(geomeans, row, i));
		output_end_row(output);
	}
	free(cells);
}

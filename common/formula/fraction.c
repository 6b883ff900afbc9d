#include "common/formula/fraction.h"

#include "common/number/big.h"

static bool has_bottom(struct fraction a)
{
	return a.bottom.kind != NUMBER_MISSING;
}

static struct number times_bottom(struct number number, struct fraction a)
{
	return has_bottom(a) ? number_multiply(number, a.bottom) : number;
}

static struct number both_bottoms(struct fraction a, struct fraction b)
{
	return has_bottom(a) ? times_bottom(a.bottom, b) : b.bottom;
}

/* Moves the size of a positive bottom to the top, so that no product of bottoms can overflow. */
static struct fraction make(struct number top, struct number bottom, bool approximate)
{
	if (top.kind != NUMBER_FINITE || bottom.kind == NUMBER_MISSING)
		return (struct fraction){top, .approximate = approximate};
	int size = bottom.exponent + digit_count(magnitude_of(bottom.digits)) - 1;
	top.exponent -= size;
	bottom.exponent -= size;
	return (struct fraction){top, bottom, approximate};
}

/* The product turns a carry past the largest exponent into inf. */
static struct number shorten(struct number number, int digits)
{
	if (number.kind != NUMBER_FINITE)
		return number;
	return number_multiply(number_round(number, digits), number_integer(1));
}

struct number fraction_to_number(const struct fraction *a)
{
	struct number number = has_bottom(*a) ? number_divide(a->top, a->bottom) : a->top;

	if (a->approximate) {
		/* Only the loss of the exponent is worth a warning. */
		number = shorten(number, APPROXIMATE_DIGITS);
		number.rounded &= number.kind != NUMBER_FINITE || number.digits == 0;
	} else if (has_bottom(*a) && number.rounded) {
		number = shorten(number, NUMBER_QUOTIENT_DIGITS);
	}
	return number;
}

/* Drops the digits that floating point may have spoilt, before they can decide something. */
static struct fraction trusted(struct fraction a)
{
	return a.approximate ? (struct fraction){fraction_to_number(&a)} : a;
}

static struct number bottom_of(struct fraction a)
{
	return has_bottom(a) ? a.bottom : number_integer(1);
}

/* The sign of a * b - c * d, however many digits the products have. All must be finite. */
static int compare_products(struct number a, struct number b, struct number c, struct number d)
{
	struct number left = number_multiply(a, b), right = number_multiply(c, d);
	struct big difference = {0};

	if (!left.rounded && !right.rounded)
		return number_compare(left, right);
	big_add_product(&difference, a, b);
	big_add_product(&difference, number_negate(c), d);
	return number_sign(big_finish(&difference));
}

int fraction_compare(struct fraction a, struct fraction b)
{
	a = trusted(a);
	b = trusted(b);
	if (a.top.kind != NUMBER_FINITE || b.top.kind != NUMBER_FINITE ||
	    (!has_bottom(a) && !has_bottom(b)))
		return number_compare(a.top, b.top);
	return compare_products(a.top, bottom_of(b), b.top, bottom_of(a));
}

struct fraction fraction_negate(struct fraction a)
{
	a.top = number_negate(a.top);
	return a;
}

struct fraction fraction_abs(struct fraction a)
{
	return a.top.digits < 0 ? fraction_negate(a) : a;
}

static struct number floor_of(struct number number)
{
	if (number.kind != NUMBER_FINITE || number.exponent >= 0)
		return number;
	int places = -number.exponent < NUMBER_DIGITS ? -number.exponent : NUMBER_DIGITS;
	int128 one = (int128)power_of_ten(places);

	number.digits = number.digits / one - (number.digits % one < 0);
	number.exponent = 0;
	return number;
}

struct fraction fraction_floor(struct fraction a)
{
	a = trusted(a);
	if (!has_bottom(a))
		return (struct fraction){floor_of(a.top)};
	struct number whole = floor_of(number_divide(a.top, a.bottom));

	/* The quotient may have been rounded up to the next whole number. */
	if (whole.kind == NUMBER_FINITE &&
	    compare_products(whole, a.bottom, a.top, number_integer(1)) > 0)
		whole = number_subtract(whole, number_integer(1));
	whole.rounded |= whole.exponent + digit_count(magnitude_of(whole.digits)) > NUMBER_DIGITS;
	return (struct fraction){whole};
}

struct fraction fraction_ceil(struct fraction a)
{
	return fraction_negate(fraction_floor(fraction_negate(a)));
}

struct fraction fraction_add(struct fraction a, struct fraction b)
{
	bool approximate = a.approximate || b.approximate;

	if (a.bottom.digits == b.bottom.digits && !b.bottom.rounded)
		return make(number_add(a.top, b.top), a.bottom, approximate);
	return make(number_add(times_bottom(a.top, b), times_bottom(b.top, a)), both_bottoms(a, b),
	            approximate);
}

struct fraction fraction_subtract(struct fraction a, struct fraction b)
{
	return fraction_add(a, fraction_negate(b));
}

struct fraction fraction_multiply(struct fraction a, struct fraction b)
{
	return make(number_multiply(a.top, b.top), both_bottoms(a, b),
	            a.approximate || b.approximate);
}

struct fraction fraction_divide(struct fraction a, struct fraction b)
{
	if (b.top.kind != NUMBER_FINITE || b.top.digits == 0)
		return (struct fraction){number_divide(a.top, b.top)};
	if (b.top.digits < 0) {
		a = fraction_negate(a);
		b = fraction_negate(b);
	}
	struct fraction part = make(times_bottom(a.top, b), b.top, a.approximate || b.approximate);
	return has_bottom(a) ? make(part.top, both_bottoms(a, part), part.approximate) : part;
}

static int first_digit_of(struct number number)
{
	return number.exponent + digit_count(magnitude_of(number.digits));
}

struct fraction fraction_modulo(struct fraction a, struct fraction b)
{
	bool approximate = a.approximate || b.approximate;

	a = trusted(a);
	b = trusted(b);
	struct number dividend = times_bottom(a.top, b), divisor = times_bottom(b.top, a);
	struct number remainder = number_modulo(dividend, divisor);
	int known = approximate ? APPROXIMATE_DIGITS : NUMBER_DIGITS;

	if ((approximate || dividend.rounded || divisor.rounded) &&
	    remainder.kind == NUMBER_FINITE && divisor.kind == NUMBER_FINITE &&
	    dividend.digits != 0 && first_digit_of(dividend) - first_digit_of(divisor) >= known)
		return (struct fraction){{.kind = NUMBER_MISSING, .rounded = true}};
	remainder.rounded |= dividend.rounded || divisor.rounded;
	return make(remainder, both_bottoms(a, b), approximate);
}

struct fraction fraction_round(struct fraction a, struct fraction places)
{
	int count;

	if (!fraction_is_whole(places, NUMBER_EXPONENT_LIMIT, &count))
		return (struct fraction){0};
	a = trusted(a);
	if (!has_bottom(a))
		return (struct fraction){shorten(number_round_places(a.top, count), NUMBER_DIGITS)};
	return (struct fraction){number_divide_to_places(a.top, a.bottom, count)};
}

bool fraction_is_whole(struct fraction a, int limit, int *value)
{
	if (!fraction_present(a) || fraction_compare(fraction_abs(a), fraction_integer(limit)) > 0)
		return false;
	*value = (int)number_to_double(fraction_to_number(&a));
	return fraction_compare(a, fraction_integer(*value)) == 0;
}

#include "common/number/parse.h"

#include <stdlib.h>

#include "common/base/memory.h"

/* Takes a sign off `text`. */
static int take_sign(struct text *text)
{
	if (text_take(text, "-"))
		return -1;
	text_take(text, "+");
	return 1;
}

static bool parse_word(struct text text, int sign, struct number *number)
{
	static const struct {
		const char *word;
		enum number_kind kind;
	} words[] = {{"inf", NUMBER_INFINITE}, {"infinity", NUMBER_INFINITE}, {"nan", NUMBER_NAN}};

	for (size_t i = 0; i < COUNT_OF(words); i++)
		if (text_equal_folded(text, text_of(words[i].word))) {
			*number = (struct number){.digits = sign, .kind = words[i].kind};
			return true;
		}
	return false;
}

/* Takes the digits and their point off `text`, rounding them to NUMBER_DIGITS. */
static bool take_digits(struct text *text, char point, struct number *number)
{
	const int128 full = (int128)power_of_ten(NUMBER_DIGITS - 1);
	bool any = false, fraction = false;
	int first_lost = -1;

	*number = number_integer(0);
	for (; text->size > 0; *text = text_after(*text, 1)) {
		int digit = text->data[0] - '0';

		if (text->data[0] == point && !fraction) {
			fraction = true;
			continue;
		}
		if (!is_digit(text->data[0]))
			break;
		any = true;
		if (number->digits < full) {
			number->digits = number->digits * 10 + digit;
			number->exponent -= fraction;
		} else {
			first_lost = first_lost < 0 ? digit : first_lost;
			number->rounded |= digit != 0;
			number->exponent += !fraction;
		}
	}
	if (first_lost >= 5) {
		number->digits++;
		*number = number_round(*number, NUMBER_DIGITS);
	}
	return any;
}

static bool add_exponent(struct text text, struct number *number)
{
	enum { FAR_PAST_THE_LIMIT = 1000000000 }; /* no line has the zeros to make up for it */
	uint64_t exponent;

	if (!text_take(&text, "e") && !text_take(&text, "E"))
		return false;
	int sign = take_sign(&text);
	struct text digits = text_digits(&text);
	if (digits.size == 0 || text.size > 0)
		return false;
	if (!text_to_unsigned(digits, &exponent) || exponent > FAR_PAST_THE_LIMIT)
		exponent = FAR_PAST_THE_LIMIT;
	number->exponent += sign * (int)exponent;
	return true;
}

static bool parse_any_exponent(struct text text, char point, struct number *number)
{
	text = text_trim(text);
	if (text.size == 0 || text_is(text, "NA") || text_is(text, "--")) {
		*number = (struct number){.kind = NUMBER_MISSING};
		return true;
	}
	int sign = take_sign(&text);
	struct text rest = text;
	if (!take_digits(&rest, point, number))
		return parse_word(text, sign, number);
	if (rest.size > 0 && !add_exponent(rest, number))
		return false;
	if (number->digits == 0 && abs(number->exponent) > NUMBER_DIGITS)
		number->exponent = 0;
	number->digits *= sign;
	return true;
}

/* What is refused becomes missing: a reader that has failed still works out the rest of its row. */
bool parse_number(struct text text, char point, struct number *number)
{
	if (parse_any_exponent(text, point, number) &&
	    abs(number->exponent + digit_count(magnitude_of(number->digits)) - 1) <=
	            NUMBER_EXPONENT_LIMIT)
		return true;
	*number = (struct number){.kind = NUMBER_MISSING};
	return false;
}

bool parse_cell(struct text text, char point, struct number *number)
{
	text = text_trim(text);
	bool is_percent = text_ends(text, "%");

	text.size -= is_percent;
	return parse_number(text, point, number) && !(is_percent && number->kind == NUMBER_MISSING);
}

bool parse_is_out_of_range(struct text text)
{
	struct number number;

	return !parse_number(text, '.', &number) && parse_any_exponent(text, '.', &number);
}

const char *parse_fault(struct text text)
{
	return parse_is_out_of_range(text)
	               ? "is past the limit of exponents, which run to 999 either way"
	               : "is not a number";
}

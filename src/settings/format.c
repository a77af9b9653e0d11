#include "settings/format.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A relative difference up to this is rounding noise, not a further digit of the value.
#define NOISE_TOLERANCE 1e-13

// A smaller percentage is rounding noise, and is shown as 0.
#define MIN_PERCENT 1e-10

// Relative. It keeps a value that is round but for rounding noise from going up a step.
#define ROUND_NUMBER_TOLERANCE 1e-12

double round_to_digits(double value, int digits) {
    return strtod(phrase("%.*e", digits - 1, value).text, NULL);
}

Phrase format_without_exponent(double value, int digits) {
    if (value == 0)
        return phrase("0");
    int whole_digits = (int)floor(log10(fabs(value))) + 1;
    // log10 rounds up to a whole number just below a power of ten.
    if (fabs(value) < pow(10, whole_digits - 1))
        whole_digits--;
    Phrase result = phrase("%.*f", clamp_int(digits - whole_digits, 0, 60), value);
    if (strchr(result.text, '.')) {
        char *last = result.text + strlen(result.text) - 1;
        while (*last == '0')
            last--;
        last[*last != '.'] = '\0';
    }
    return result;
}

Phrase format_digits(double value, int digits) {
    double size = fabs(value);
    // Most numbers in a long table count frames, and integers print much faster.
    if (size < 1e9 && value == (int)value)
        return phrase("%d", (int)value);
    if (size >= 1e-6 && size < 1e15)
        return format_without_exponent(value, digits);
    return phrase("%.*g", digits, value);
}

Phrase format_number(double value) {
    bool short_enough = fabs(round_to_digits(value, 9) - value) <= NOISE_TOLERANCE * fabs(value);
    return format_digits(value, short_enough ? 9 : DIGITS_SHOWN);
}

Phrase format_short(double value) {
    enum { ROUNDED_DIGITS = 4 };
    const double error = fabs(round_to_digits(value, DIGITS_SHOWN) - value);
    return format_digits(value,
                         error <= NOISE_TOLERANCE * fabs(value) ? DIGITS_SHOWN : ROUNDED_DIGITS);
}

Phrase format_signed(double value) {
    return phrase("%s%s", value > 0 ? "+" : "", format_number(value).text);
}

Phrase format_error_percent(double value, double truth) {
    if (truth == 0)
        return phrase("%s", "");
    double percent = 100 * (value - truth) / truth;
    if (fabs(percent) < MIN_PERCENT)
        return phrase("0%%");
    return phrase("%s%s%%", percent > 0 ? "+" : "", format_digits(percent, 2).text);
}

Phrase format_ratio(double ratio) {
    int digits = 3 + (fabs(ratio) >= 1 ? (int)log10(fabs(ratio)) + 1 : 0);
    while (digits < DIGITS_DATA && round_to_digits(ratio, digits) == round(ratio) &&
           ratio != round(ratio))
        digits++;
    return format_digits(ratio, digits);
}

Phrase format_data(double value) {
    return format_digits(value, DIGITS_DATA);
}

Phrase format_exact(double value) {
    Phrase result = format_data(value);
    for (int digits = DIGITS_DATA + 1; digits <= 17 && strtod(result.text, NULL) != value; digits++)
        result = format_digits(value, digits);
    return result;
}

double round_number_above(double value) {
    double decade = pow(10, floor(log10(value)));
    double lead = value / decade * (1 - ROUND_NUMBER_TOLERANCE);
    return decade * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

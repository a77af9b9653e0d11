#include "game/guess/assumption.h"

#include "base/escape.h"

#include <math.h>
#include <stdlib.h>

static Symbol trimmed(const char *start, const char *end) {
    while (start < end && *start == ' ')
        start++;
    while (start < end && end[-1] == ' ')
        end--;
    return symbol_from_span(start, (size_t)(end - start));
}

static bool is_value(Symbol value) {
    char *end;
    const double number = strtod(value, &end);
    if (end > value && *end == '\0')
        return isfinite(number);
    return symbol_among(value, "true false guess code");
}

bool assumptions_add(Assumptions *assumptions, const char *text, Error *error) {
    const char *equals = strchr(text, '=');
    if (!equals || !*trimmed(text, equals))
        return FAIL(error, STATUS_BAD_INPUT, "assume needs NAME=VALUE, not '%.100s'", text);
    const Assumption added = {trimmed(text, equals), trimmed(equals + 1, strchr(equals, '\0'))};
    if (!is_value(added.value))
        return FAIL(error, STATUS_BAD_INPUT,
                    "assume %.100s: the value must be true, false, a number, guess or code", text);
    for (int i = 0; i < assumptions->count; i++) {
        if (assumptions->items[i].name == added.name) {
            assumptions->items[i] = added;
            return true;
        }
    }
    LIST_ADD(*assumptions, added);
    return true;
}

Symbol assumptions_find(const Assumptions *assumptions, Symbol name) {
    for (int i = 0; assumptions && i < assumptions->count; i++)
        if (assumptions->items[i].name == name)
            return assumptions->items[i].value;
    return NULL;
}

void assumption_format(Assumption assumption, Text *out) {
    escape_for_shell(out, symbol_printf("%s=%s", assumption.name, assumption.value));
}

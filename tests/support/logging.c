#include "support/logging.h"

#include "design/study.h"
#include "physics/flight.h"
#include "settings/format.h"

#include <math.h>
#include <string.h>

// A random number with two to four significant digits.
static double random_decimal(Random *random, double low, double high) {
    const int digits = random_int(random, 2, 4);
    return round_to_digits(random_between(random, low, high), digits);
}

static void add_button_rules(Random *random, Settings *settings) {
    Value *value = settings->value;
    const Model *model = settings_model(settings);
    const double speed = value[SET_FORCE].number;
    if (!model->launches)
        value[SET_FORCE].number =
            round_to_digits(value[SET_GRAVITY].number * random_between(random, 3, 5), 3);
    value[SET_HOLD_TIME] = number_value(random_int(random, 5, 14));
    if (random_chance(random, model->cuts ? 80 : 30))
        value[SET_HOLD] = number_value(random_int(random, 4, 10));
    if (model->cuts && random_chance(random, 50))
        value[SET_CUT_SPEED] = number_value(random_decimal(random, speed / 8, speed / 3));
    else if (model->cuts)
        value[SET_CUT_SCALE] = number_value(random_int(random, 2, 7) / 10.0);
    if (!model->cuts && random_chance(random, 20))
        value[SET_RELEASE_GRAVITY] = (Value){random_int(random, 3, 6) / 2.0, FORM_MULTIPLE};
}

// A game whose speed is an integer has whole speeds, and moves by them.
static Settings whole_speed_game(Random *random) {
    Settings settings = settings_defaults();
    settings.value[SET_FORCE] = number_value(random_int(random, 12, 24));
    settings.value[SET_GRAVITY] = number_value(random_decimal(random, 0.6, 1.9));
    settings.value[SET_ROUND_SPEED] = number_value(random_int(random, ROUND_UP, ROUND_NEAREST));
    return settings;
}

static Settings random_game(Random *random) {
    Settings settings = settings_defaults();
    Value *value = settings.value;
    const double speed = random_decimal(random, 5, 14);
    value[SET_FORCE] = number_value(speed);
    value[SET_GRAVITY] = number_value(random_decimal(random, speed / 30, speed / 15));
    value[SET_ORDER] = number_value(random_int(random, 0, ORDER_COUNT - 1));
    value[SET_MODEL] = number_value(random_int(random, 0, names_count(model_name_at) - 1));
    add_button_rules(random, &settings);
    if (random_chance(random, 25))
        value[SET_FALL_GRAVITY] = (Value){random_int(random, 13, 25) / 10.0, FORM_MULTIPLE};
    if (random_chance(random, 20))
        value[SET_MAX_FALL] = number_value(random_decimal(random, speed / 2, speed));
    if (random_chance(random, 12)) {
        value[SET_APEX_SPEED] = number_value(random_decimal(random, speed / 8, speed / 4));
        value[SET_APEX_SCALE] = number_value(random_int(random, 3, 7) / 10.0);
    }
    if (random_chance(random, 12))
        value[SET_DRAG] = number_value(random_int(random, 5, 30) / 1000.0);
    if (random_chance(random, 8))
        value[SET_SUBSTEPS] = number_value(random_int(random, 2, 4));
    if (random_chance(random, 10))
        value[SET_ROUND_MOVE] = number_value(random_int(random, ROUND_UP, ROUND_NEAREST));

    if (random_chance(random, 8)) {
        value[SET_AIR_JUMPS] = number_value(1);
        value[SET_AIR_FORCE] = (Value){random_int(random, 7, 10) / 10.0, FORM_MULTIPLE};
        value[SET_AIR_AT] = number_value(random_int(random, 22, 30));
    }
    return settings;
}

// Bounds on a played jump: long and tall enough to fit settings to, and of a real game's size.
enum { MIN_FRAMES = 24, MIN_HEIGHT = 30, MAX_HEIGHT = 300, MIN_AIR_JUMP_HEIGHT = 15 };

PlayedJump random_played_jump(Random *random) {
    for (;;) {
        PlayedJump played = {.settings = random_chance(random, 4) ? whole_speed_game(random)
                                                                  : random_game(random)};
        Jump jump = settings_jump(&played.settings);
        jump.frame_limit = MAX_PLAYED_FRAMES - 2;
        const Outcome outcome = outcome_of(&jump);
        if (!outcome.ends || outcome.last_frame > jump.frame_limit ||
            outcome.last_frame < MIN_FRAMES || outcome.height < MIN_HEIGHT ||
            outcome.height > MAX_HEIGHT)
            continue;
        for (Flight flight = flight_start(&jump); flight_step(&flight);)
            played.height[played.frames = flight.frame] = fmax(0, sum_value(&flight.hero.height));
        // Pressed just above the floor, an air jump cannot be told from a landing and another jump.
        if (jump.air_at == AIR_AT_OFF || played.height[jump.air_at] > MIN_AIR_JUMP_HEIGHT)
            return played;
    }
}

typedef enum {
    BARE,
    LABELLED,
    PAIR,
    JSON_LINES,
    CSV,
    DECIMAL_COMMAS,
    TIMESTAMPED,
    ONE_LINE,
    LAYOUT_COUNT
} Layout;

static void print_row(Layout layout, int row, Phrase y, Text *out) {
    const double x = 40 + 1.5 * row;
    if (layout == DECIMAL_COMMAS && strchr(y.text, '.'))
        *strchr(y.text, '.') = ',';
    switch (layout) {
    case LABELLED:
        text_printf(out, "hero x=%g y=%s\n", x, y.text);
        break;
    case PAIR:
        text_printf(out, "(%g, %s)\r\n", x, y.text);
        break;
    case JSON_LINES:
        text_printf(out, "{\"frame\": %d, \"pos\": {\"x\": %g, \"y\": %s}}\n", row, x, y.text);
        break;
    case CSV:
        text_printf(out, "%s%d,%s,%g\n", row == 0 ? "frame,height,x\n" : "", row, y.text, x);
        break;
    case DECIMAL_COMMAS:
        text_printf(out, "%s%d;%s\n", row == 0 ? "Jump test\n\nFrame;Y\n" : "", row, y.text);
        break;
    case TIMESTAMPED:
        text_printf(out, "[12:00:%06.3f] INFO y: %s\n", row / 60.0, y.text);
        break;
    case ONE_LINE:
        text_printf(out, "%s, ", y.text);
        break;
    case BARE:
    case LAYOUT_COUNT:
        text_printf(out, "%s\n", y.text);
    }
}

void print_log(Random *random, const double *heights, int frames, bool is_whole, Text *out) {
    const Layout layout = (Layout)random_int(random, 0, LAYOUT_COUNT - 1);
    const int before = random_int(random, 1, 20), after = random_int(random, 2, 20);
    const double up = random_chance(random, 50) ? 1 : -1,
                 ground = random_chance(random, 30) ? 0 : random_int(random, 0, 600);
    if (random_chance(random, 40))
        text_add(out, "Engine v4.2.1.stable - 2 screens, OpenGL 3.3\n\n");
    for (int row = 0; row < before + frames + after; row++) {
        const int frame = row - before + 1;
        const double y = ground + up * heights[max_int(0, min_int(frame, frames))];
        print_row(layout, row, is_whole ? phrase("%ld", lround(y)) : phrase("%.6g", y), out);
        if (layout != ONE_LINE && random_chance(random, 3))
            text_printf(out, "picked up coin %d\n", row);
    }
}

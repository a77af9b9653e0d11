#include "draw/stack.h"

#include "physics/flight.h"
#include "settings/format.h"
#include "settings/value_format.h"

// The layout of the stack. Its amounts are climbs: the distance risen in one frame.
typedef struct {
    const Study *study;
    int frames; // up to the apex
    int rows;   // how many of those frames are shown
    int stride;
    int cursor;
    int label_width, bar_width, number_width, decimals;
    double full;         // what a whole bar stands for
    double per_mark;     // what one character of a bar stands for
    bool counts_gravity; // a mark is one g
} Stack;

// The frame that a row shows. Frames are evenly spaced, but include the last, the cursor's, and the
// first after the release.
static int frame_of_row(const Stack *stack, int row) {
    if (row == stack->rows - 1)
        return stack->frames;
    const int wanted[] = {stack->cursor,
                          stack->study->is_variable_height ? stack->study->jump.hold + 1 : 0};
    for (int i = 0; i < COUNT_OF(wanted); i++)
        if (wanted[i] >= 1 && wanted[i] < stack->frames &&
            min_int((wanted[i] - 1) / stack->stride, stack->rows - 2) == row)
            return wanted[i];
    return 1 + row * stack->stride;
}

static Phrase climb_text(const Stack *stack, double climb) {
    double unit = pow(10, -stack->decimals);
    // A last frame that climbs by very little must not read as 0.
    if (stack->full >= 1e6 || stack->full < 1e-3 || (climb != 0 && fabs(climb) < unit / 2))
        return phrase("%.0e", climb);
    return phrase("%.*f", stack->decimals, round(climb / unit) * unit);
}

// Rounded up to two digits, so that the key can state it exactly.
static double round_scale(double minimum) {
    double unit = pow(10, floor(log10(minimum)) - 1);
    return round_to_digits(ceil(minimum / unit) * unit, 2);
}

static Stack layout_stack(Pane rows, const Study *study, int cursor) {
    const Jump *jump = &study->jump;
    Stack stack = {.study = study,
                   .frames = study->outcome.apex_frame,
                   .cursor = cursor,
                   .stride = 1,
                   .full = study->outcome.top_speed * jump_move_dt(jump)};
    if (jump->round_move != ROUND_OFF || !(stack.full > 0))
        stack.full = fmax(ceil(stack.full), study->outcome.height / stack.frames);
    stack.rows = min_int(stack.frames, rows.height);
    if (stack.frames > rows.height && rows.height > 1) {
        stack.stride = (stack.frames - 2) / (rows.height - 1) + 1;
        stack.rows = (stack.frames - 2) / stack.stride + 2;
    }
    stack.decimals =
        clamp_int(2 - (int)floor(log10(stack.full)), stack.full < 1e3 ? 2 : stack.full < 1e4, 5);
    stack.label_width = max_int(5, 1 + text_width(phrase("%d", stack.frames).text));
    stack.number_width = max_int(6, text_width(climb_text(&stack, -stack.full).text));
    stack.bar_width = max_int(1, rows.width - stack.label_width - 1 - stack.number_width);
    double gravities = stack.full / study->plain.gravity;
    stack.counts_gravity =
        !study->complication && exact_ceil(gravities, 2 * gravities) <= stack.bar_width;
    stack.per_mark =
        stack.counts_gravity ? study->plain.gravity : round_scale(stack.full / stack.bar_width);
    return stack;
}

static int marks_of(const Stack *stack, double climb) {
    return (int)fmax(0, fmin(stack->bar_width, round(climb / stack->per_mark)));
}

static void draw_counted_bar(Pane bar, const Stack *stack, int frame) {
    double lost = frame - 1 + order_weight(stack->study->jump.order);
    double whole = stack->full / stack->per_mark;
    int x = pane_repeat(bar, 0, 0, 'g', (int)lost, ROLE_LOSS);
    x = pane_repeat(bar, x, 0, '/', lost != (int)lost, ROLE_LOSS);
    x = pane_repeat(bar, x, 0, '=', max_int(0, (int)exact_floor(whole, 2 * whole) - x), ROLE_ARC);
    pane_repeat(bar, x, 0, '.', max_int(0, (int)exact_ceil(whole, 2 * whole) - x), ROLE_ARC);
}

// Draws the speed lost since the fastest frame so far, and then the speed that is left.
static void draw_scaled_bar(Pane bar, const Stack *stack, double fastest, double climb) {
    int left = marks_of(stack, climb), width = marks_of(stack, fastest);
    bool has_remainder = climb > 0 && climb < stack->per_mark;
    left = has_remainder ? 1 : left;
    int x = pane_repeat(bar, 0, 0, 'x', max_int(0, width - left), ROLE_LOSS);
    pane_repeat(bar, x, 0, has_remainder ? '.' : '=', left, ROLE_ARC);
}

static void draw_rows(Pane pane, const Stack *stack) {
    const Jump *jump = &stack->study->jump;
    Flight flight = flight_start(jump);
    double fastest = jump_launch_speed(jump) * jump_move_dt(jump);
    for (int row = 0; row < stack->rows; row++) {
        int frame = frame_of_row(stack, row);
        while (flight.frame < frame && flight_step(&flight))
            fastest = flight.hero.climb > fastest ? flight.hero.climb : fastest;
        Pane line = pane_part(pane, 0, row, pane.width, 1);
        Pane bar = pane_part(line, stack->label_width + 1, 0, stack->bar_width, 1);
        pane_text_right(line, stack->label_width, 0,
                        frame == stack->cursor ? ROLE_SELECTED : ROLE_TEXT,
                        phrase("%s%d", frame == stack->cursor ? "@" : "", frame).text);
        if (stack->counts_gravity)
            draw_counted_bar(bar, stack, frame);
        else
            draw_scaled_bar(bar, stack, fastest, flight.hero.climb);
        // The climb has the arc's colour, since climbs make up the arc. That also saves a third of
        // the output of a redraw.
        pane_text_right(line, line.width, 0, ROLE_ARC,
                        climb_text(stack, flight_climb(&flight)).text);
    }
}

static void draw_key(Pane pane, const Stack *stack) {
    const char *unit = length_unit_name(&stack->study->settings);
    const bool is_wide = pane.width >= 32;
    const char lost = (char)(stack->counts_gravity ? 'g' : 'x');
    const bool has_halves = stack->counts_gravity && stack->study->jump.order == ORDER_AVERAGE;
    const Phrase scale = phrase("%s %s", format_digits(stack->per_mark, 4).text, unit);
    const bool has_scale_row = pane.height > 2;
    pane_text_fitted(pane_take_top(&pane, 1), 0, 0, ROLE_TEXT,
                     (has_scale_row
                          ? phrase(is_wide && !has_halves ? "[%c] speed lost%s, [=] speed kept"
                                                          : "[%c] lost%s, [=] kept",
                                   lost, has_halves ? ", [/] half" : "")
                          : phrase("[%c] lost [=] kept; %s", lost, scale.text))
                         .text);
    if (has_scale_row)
        pane_text_fitted(
            pane_take_top(&pane, 1), 0, 0, ROLE_TEXT,
            phrase(is_wide ? "A mark is %s; [.] is less" : "A mark is %s", scale.text).text);
    Phrase sum = phrase("%s add up to h", is_wide ? "The climbs" : "Climbs");
    if (stack->rows < stack->frames)
        sum = is_wide ? phrase("%d climbs (%d shown) sum to h", stack->frames, stack->rows)
                      : phrase("%d climbs make h", stack->frames);
    if (pane.height > 0)
        pane_text_fitted(pane, 0, 0, ROLE_TEXT, sum.text);
}

static int key_rows_of(Pane pane) {
    if (pane.height >= 13)
        return 3;
    return pane.height >= 9 ? 2 : 1;
}

int stack_typical_frame(Pane pane, const Study *study) {
    if (study->outcome.apex_frame == 0)
        return -1;
    pane_take_top(&pane, 1 + key_rows_of(pane));
    const Stack stack = layout_stack(pane, study, -1);
    return frame_of_row(&stack, stack.rows / 4);
}

void stack_draw(Pane pane, const Study *study, int cursor) {
    const int key_rows = key_rows_of(pane);
    Pane heading = pane_take_top(&pane, 1);
    Pane rows = pane_part(pane, 0, 0, pane.width, pane.height - key_rows);
    if (study->outcome.apex_frame == 0) {
        pane_text_fitted(heading, 0, 0, ROLE_HEADING, "The stack");
        pane_text_fitted(pane, 0, 0, ROLE_TEXT, "No frame rises.");
        return;
    }
    Stack stack = layout_stack(rows, study, cursor);
    pane_text_right(heading, stack.label_width, 0, ROLE_HEADING, "frame");
    pane_text_right(heading, heading.width, 0, ROLE_HEADING, "climb");
    if (stack.bar_width >= 18)
        pane_text(heading, stack.label_width + 1 + (stack.bar_width - 15) / 2, 0, ROLE_HEADING,
                  "| speed stack |");
    draw_rows(rows, &stack);
    draw_key(pane_part(pane, 0, stack.rows, pane.width, key_rows), &stack);
}

#include "draw/stack.h"

#include "physics/flight.h"
#include "settings/format.h"

typedef struct {
    const Study *study;
    int frames; // that rise
    int rows;   // of them shown
    int stride;
    int cursor;
    int label_width, bar_width, number_width, decimals;
    double full;     // the speed that a whole bar stands for
    double per_cell; // speed
    double gravity;  // speed lost to it in a frame
} Stack;

// Evenly spaced frames, but always the last, partial one, the cursor's, and the release.
static int frame_of_row(const Stack *stack, int row) {
    if (row == stack->rows - 1)
        return stack->frames;
    const int wanted[] = {stack->cursor, stack->study->varies ? stack->study->jump.hold + 1 : 0};
    for (int i = 0; i < COUNT_OF(wanted); i++)
        if (wanted[i] >= 1 && wanted[i] < stack->frames &&
            min_int((wanted[i] - 1) / stack->stride, stack->rows - 2) == row)
            return wanted[i];
    return 1 + row * stack->stride;
}

static Phrase speed_text(const Stack *stack, double speed, bool with_sign) {
    double unit = pow(10, -stack->decimals);
    // A last frame that climbs by a hair must not read as 0.
    if (stack->full >= 1e6 || stack->full < 1e-3 || (speed != 0 && fabs(speed) < unit / 2))
        return phrase(with_sign ? "%+.0e" : "%.0e", speed);
    double rounded = round(speed / unit) * unit;
    return phrase(with_sign && speed != 0 ? "%+.*f" : "%.*f", stack->decimals, rounded);
}

static Stack plan(Pane rows, const Study *study, int cursor) {
    const Jump *jump = &study->jump;
    Stack stack = {.study = study,
                   .frames = study->outcome.apex_frame,
                   .cursor = cursor,
                   .stride = 1,
                   .full = study->outcome.top_speed,
                   .gravity = jump->gravity * jump_push_dt(jump)};
    stack.rows = min_int(stack.frames, rows.height);
    if (stack.frames > rows.height && rows.height > 1) {
        stack.stride = (stack.frames - 2) / (rows.height - 1) + 1;
        stack.rows = (stack.frames - 2) / stack.stride + 2;
    }
    stack.decimals = clamp_int(2 - (int)floor(log10(fmax(stack.full, 1e-9))), stack.full < 1e4, 5);
    stack.label_width = 1 + max_int(2, text_width(phrase("%d", stack.frames).text));
    stack.number_width =
        max_int(5, text_width(speed_text(&stack, stack.full, study->complication != NULL).text));
    stack.bar_width = max_int(1, rows.width - stack.label_width - 1 -
                                     (stack.number_width + 1) * (study->complication ? 2 : 1));
    stack.per_cell = stack.full / stack.bar_width;
    if (!study->complication &&
        exact_ceil(stack.full / stack.gravity, stack.full / stack.gravity) <= stack.bar_width)
        stack.per_cell = stack.gravity;
    return stack;
}

static int cells_of(const Stack *stack, double speed) {
    return (int)fmin(stack->bar_width, round(speed / stack->per_cell));
}

static void draw_plain_bar(Pane bar, const Stack *stack, int frame) {
    double lost = frame - 1 + order_share(stack->study->jump.order);
    double whole = stack->full / stack->per_cell;
    int width = min_int(stack->bar_width, (int)exact_ceil(whole, 2 * whole));
    bool unscaled = stack->per_cell == stack->gravity;
    int cells = unscaled ? (int)lost : min_int(width - 1, cells_of(stack, lost * stack->gravity));
    int x = pane_repeat(bar, 0, 0, 'g', cells, ROLE_LOSS);
    if (unscaled && lost != cells)
        x = pane_repeat(bar, x, 0, '/', 1, ROLE_LOSS);
    pane_repeat(bar, x, 0, '-', width - x, ROLE_ARC);
}

// What has gone since the top speed so far; then what is left, with this frame's gain at its end.
static void draw_real_bar(Pane bar, const Stack *stack, double top, double before, double speed) {
    int width = max_int(1, cells_of(stack, top));
    int left = clamp_int(cells_of(stack, speed), 1, width);
    int gained = speed > before ? clamp_int(cells_of(stack, speed - before), 1, left) : 0;
    int x = pane_repeat(bar, 0, 0, 'x', width - left, ROLE_LOSS);
    x = pane_repeat(bar, x, 0, '-', left - gained, ROLE_ARC);
    pane_repeat(bar, x, 0, '+', gained, ROLE_GAIN);
}

static void draw_rows(Pane pane, const Stack *stack) {
    const Jump *jump = &stack->study->jump;
    double dt = jump_move_dt(jump);
    Flight flight = flight_start(jump);
    double speed = jump_launch_speed(jump);
    double top = speed;
    for (int row = 0; row < stack->rows; row++) {
        int frame = frame_of_row(stack, row);
        double before = speed;
        while (flight.frame < frame && flight_step(&flight)) {
            before = speed;
            speed = flight.hero.climb / dt;
            top = speed > top ? speed : top;
        }
        double change = exact_settle(speed - before, 4 * top);
        Pane line = pane_part(pane, 0, row, pane.width, 1);
        Pane bar = pane_part(line, stack->label_width + 1, 0, stack->bar_width, 1);
        pane_text_right(line, stack->label_width, 0,
                        frame == stack->cursor ? ROLE_SELECTED : ROLE_TEXT,
                        phrase("%s%d", frame == stack->cursor ? "@" : "", frame).text);
        if (stack->study->complication) {
            draw_real_bar(bar, stack, top, speed - change, speed);
            pane_text_right(line, line.width - stack->number_width - 1, 0, ROLE_TEXT,
                            speed_text(stack, change, true).text);
        } else {
            draw_plain_bar(bar, stack, frame);
        }
        // What is left is what draws the arc. Sharing its colour also saves a third of a redraw.
        pane_text_right(line, line.width, 0, ROLE_ARC,
                        speed_text(stack, flight_climb(&flight) / dt, false).text);
    }
}

static Phrase caption(const Stack *stack) {
    Phrase shown = stack->rows < stack->frames
                       ? phrase("%d of %d frames", stack->rows, stack->frames)
                       : phrase_count(stack->frames, "frame");
    if (stack->study->complication)
        return phrase("%s; x is lost", shown.text);
    if (stack->per_cell != stack->gravity)
        return phrase("%s, scaled", shown.text);
    return phrase("%s; %s", shown.text,
                  stack->study->jump.order == ORDER_AVERAGE ? "/ is half a g" : "g is 1 gravity");
}

void stack_draw(Pane pane, const Study *study, int cursor) {
    Pane heading = pane_take_top(&pane, 1);
    Pane rows = pane_part(pane, 0, 0, pane.width, pane.height - 1);
    if (study->outcome.apex_frame == 0) {
        pane_text_fitted(heading, 0, 0, ROLE_HEADING, "speed lost to gravity");
        pane_text_fitted(pane, 0, 0, ROLE_TEXT, "No frame rises.");
        return;
    }
    Stack stack = plan(rows, study, cursor);
    pane_text_right(heading, heading.width, 0, ROLE_HEADING, "left");
    if (study->complication) {
        pane_text(heading, 0, 0, ROLE_HEADING, "frame speed");
        pane_text_right(heading, heading.width - stack.number_width - 1, 0, ROLE_HEADING, "change");
    } else {
        pane_text(heading, 0, 0, ROLE_HEADING,
                  heading.width >= 32 ? "frame speed lost to gravity" : "frame speed lost");
    }
    draw_rows(rows, &stack);
    pane_text_fitted(pane, 1, stack.rows, ROLE_TEXT, caption(&stack).text);
}

#include "game/write/patch/lines.h"

#include "settings/format.h"

#include <math.h>

// Lines as they are written, each ending in "\n".
typedef struct {
    const ModelLines *lines;
    const ScriptSyntax *syntax;
    const PatchPoint *point;
    Text text;
    int depth;
} Writer;

ModelLines model_lines_of(const PatchSites *sites, const Settings *wanted, const Settings *fixed) {
    const Jump own = settings_jump(fixed);
    return (ModelLines){sites, settings_jump(wanted), jump_launch_speed(&own)};
}

// `format` is one of the syntax's.
static void add_line(Writer *writer, const char *format, const char *argument) {
    const char *slot = strstr(format, "%s");
    text_add(&writer->text, writer->point->indent ? writer->point->indent : "");
    for (int i = 0; i < writer->depth; i++)
        text_add(&writer->text, writer->lines->sites->indent_step);
    if (slot)
        text_printf(&writer->text, "%.*s%s%s\n", (int)(slot - format), format, argument, slot + 2);
    else
        text_printf(&writer->text, "%s\n", format);
}

static void add_statement(Writer *writer, Symbol statement) {
    if (statement)
        add_line(writer, "%s", symbol_printf("%s%s", statement, writer->syntax->terminator));
}

static void assign_value(Writer *writer, Symbol target, const char *value) {
    add_statement(writer, symbol_printf("%s = %s", target, value));
}

static void change_value(Writer *writer, Symbol target, char operation, Symbol amount) {
    if (writer->syntax->lacks_compound_assignment)
        assign_value(writer, target, symbol_printf("%s %c %s", target, operation, amount));
    else
        add_statement(writer, symbol_printf("%s %c= %s", target, operation, amount));
}

static void open_if(Writer *writer, Symbol condition) {
    add_line(writer, writer->syntax->open_if, condition);
    writer->depth++;
}

// `condition` is NULL for a plain "else".
static void open_else(Writer *writer, Symbol condition) {
    writer->depth--;
    add_line(writer, condition ? writer->syntax->else_if : writer->syntax->otherwise, condition);
    writer->depth++;
}

static void close_if(Writer *writer) {
    writer->depth--;
    if (writer->syntax->close)
        add_line(writer, writer->syntax->close, "");
}

// With a point, so that no language takes it for an integer.
static Symbol literal_of(const Writer *writer, double value) {
    const Phrase number = format_without_exponent(value + 0.0, MODEL_LINES_DIGITS);
    return symbol_printf("%s%s%s", number.text, strchr(number.text, '.') ? "" : ".0",
                         writer->syntax->float_suffix);
}

static Symbol state_of(const Writer *writer, Symbol name) {
    return symbol_printf("%s%s", writer->point->owner, name);
}

static Symbol speed_literal(const Writer *writer, double upward) {
    return literal_of(writer, upward * writer->lines->sites->speed_scale);
}

static Symbol is_above(const Writer *writer, Symbol speed, Symbol other) {
    return symbol_printf("%s %c %s", speed, writer->lines->sites->speed_scale > 0 ? '>' : '<',
                         other);
}

static Symbol rises_faster_than(const Writer *writer, double upward) {
    return is_above(writer, writer->point->speed, speed_literal(writer, upward));
}

static Symbol joined(Symbol left, const char *operator_word, Symbol right) {
    return symbol_printf("%s %s %s", left, operator_word, right);
}

bool model_lines_count_seconds(const ModelLines *lines, const PatchPoint *point) {
    return point->time_step && units_scale_acceleration(lines->jump.units);
}

static bool counts_seconds(const Writer *writer) {
    return model_lines_count_seconds(writer->lines, writer->point);
}

static Symbol duration_of(const Writer *writer, double frames) {
    return literal_of(writer, counts_seconds(writer) ? frames / writer->lines->jump.rate : frames);
}

// `factor` is further text to multiply by.
static void accelerate(Writer *writer, double upward, const char *factor) {
    const Jump *jump = &writer->lines->jump;
    const double per_frame = upward * jump_accel_dt(jump) * writer->lines->sites->speed_scale;
    Symbol amount = literal_of(writer, fabs(per_frame));
    if (counts_seconds(writer))
        amount = symbol_printf("%s * %s", literal_of(writer, fabs(per_frame) * jump->rate),
                               writer->point->time_step);
    change_value(writer, writer->point->speed, per_frame > 0 ? '+' : '-',
                 symbol_printf("%s%s", amount, factor));
}

static bool has_release_gravity(const Jump *jump) {
    return jump->release_gravity != jump->gravity;
}

// A push of one frame is all in the launch.
bool model_lines_have_timer(const Jump *jump) {
    return model_has_window(jump->model) &&
           (jump->model->window == WINDOW_SUSTAINS || jump->window > 1);
}

bool model_lines_count_time(const Jump *jump) {
    return model_lines_have_timer(jump) || has_release_gravity(jump);
}

// Where the move comes first, a frame's button decides the acceleration that follows that move.
PointKind model_lines_best_point(const Jump *jump) {
    if (jump->order == ORDER_GRAVITY_FIRST)
        return POINT_BEFORE_GRAVITY;
    const bool accelerates = model_lines_count_time(jump) && !jump->model->cuts;
    return accelerates && jump->model->launches ? POINT_AFTER_MOVE : POINT_BEFORE_MOVE;
}

// A jump that starts from rest would not leave the ground on its first frame, so it starts with
// that frame's push.
static double first_speed(const Jump *jump) {
    if (jump->model->launches)
        return jump_launch_speed(jump);
    const double lost = jump->order == ORDER_GRAVITY_FIRST ? 0 : jump->gravity;
    return (jump_push(jump, jump->force) - lost) * jump_accel_dt(jump);
}

// The last speed, until a deferred launch acts.
static Symbol above_any_launch(const Writer *writer) {
    const double scale = writer->lines->sites->speed_scale;
    const double magnitude = ceil(log10(fabs(writer->lines->launch_speed * scale)));
    return literal_of(writer, copysign(pow(10, magnitude + 1), scale));
}

static bool changes_first_speed(const Writer *writer) {
    const ModelLines *lines = writer->lines;
    const Symbol factor = literal_of(writer, first_speed(&lines->jump) / lines->launch_speed);
    return model_has_window(lines->jump.model) && factor != literal_of(writer, 1);
}

static void write_first_speed(Writer *writer) {
    const ModelLines *lines = writer->lines;
    const double first = first_speed(&lines->jump);
    const double gain = (first - lines->launch_speed) * lines->sites->speed_scale;
    if (lines->sites->is_launch_deferred)
        change_value(writer, writer->point->speed, gain > 0 ? '+' : '-',
                     literal_of(writer, fabs(gain)));
    else
        change_value(writer, writer->point->speed, '*',
                     literal_of(writer, first / lines->launch_speed));
    add_statement(writer, writer->point->store);
}

static void write_launch(Writer *writer) {
    const double rounding_margin = 1.01; // an engine may give the speed back a little larger
    const PatchSites *sites = writer->lines->sites;
    const Symbol last = state_of(writer, sites->last_speed);
    assign_value(writer, state_of(writer, sites->rising), writer->syntax->yes);
    if (model_lines_have_timer(&writer->lines->jump))
        assign_value(writer, state_of(writer, sites->timer), literal_of(writer, 0));
    if (changes_first_speed(writer) || !sites->is_launch_deferred)
        add_statement(writer, writer->point->fetch);
    if (changes_first_speed(writer))
        write_first_speed(writer);
    if (sites->is_launch_deferred)
        assign_value(writer, last, above_any_launch(writer));
    else
        assign_value(writer, last,
                     joined(writer->point->speed, "*", literal_of(writer, rounding_margin)));
}

static void write_push(Writer *writer, Symbol timer) {
    const Jump *jump = &writer->lines->jump;
    const char *fading = "";
    if (jump->model->window == WINDOW_SUSTAINS) {
        accelerate(writer, jump->gravity, "");
        return;
    }
    if (jump->model->window == WINDOW_FADES)
        fading = symbol_printf(" * (1 - %s / %s)", timer, duration_of(writer, jump->hold_time));
    open_if(writer, symbol_printf("%s > 0", timer));
    accelerate(writer, jump_push(jump, jump->force), fading);
    close_if(writer);
}

static Symbol is_cut(const Writer *writer) {
    const Jump *jump = &writer->lines->jump;
    return rises_faster_than(writer, fmax(jump->cut_speed, jump->cut_above));
}

// A scale is applied once, so the jump ends with it.
static void write_cut(Writer *writer) {
    const Jump *jump = &writer->lines->jump;
    const Symbol speed = writer->point->speed;
    if (jump->cut_scale == 0) {
        assign_value(writer, speed, speed_literal(writer, jump->cut_speed));
        return;
    }
    assign_value(writer, state_of(writer, writer->lines->sites->rising), writer->syntax->no);
    change_value(writer, speed, '*', literal_of(writer, jump->cut_scale));
    if (jump->cut_speed == 0)
        return;
    open_if(writer, symbol_printf("%s(%s)", writer->syntax->negation,
                                  rises_faster_than(writer, jump->cut_speed)));
    assign_value(writer, speed, speed_literal(writer, jump->cut_speed));
    close_if(writer);
}

// A rise only slows, so a gain of speed is a spring, a dash or another jump, which is left alone.
static Symbol has_ended(const Writer *writer) {
    const PatchSites *sites = writer->lines->sites;
    const Symbol speed = writer->point->speed;
    const Symbol has_stopped =
        symbol_printf("%s %s 0", speed, sites->speed_scale > 0 ? "<=" : ">=");
    return joined(has_stopped, writer->syntax->either,
                  is_above(writer, speed, state_of(writer, sites->last_speed)));
}

// Until then the body is at rest, where an engine's speed is only nearly 0.
static Symbol has_deferred_launch_acted(const Writer *writer) {
    const ModelLines *lines = writer->lines;
    const double half_step = lines->jump.gravity * jump_accel_dt(&lines->jump) / 2;
    const Symbol has_acted =
        joined(state_of(writer, lines->sites->last_speed), "<", above_any_launch(writer));
    return joined(rises_faster_than(writer, half_step), writer->syntax->either, has_acted);
}

// NULL if letting go changes nothing.
static Symbol is_released(const Writer *writer) {
    const Jump *jump = &writer->lines->jump;
    const Symbol is_up = symbol_printf("%s%s", writer->syntax->negation, writer->point->held);
    if (!has_release_gravity(jump) && !jump->model->cuts)
        return NULL;
    if (!has_release_gravity(jump))
        return joined(is_up, writer->syntax->both, is_cut(writer));
    return is_up;
}

static void write_release(Writer *writer) {
    const Jump *jump = &writer->lines->jump;
    if (!has_release_gravity(jump)) {
        write_cut(writer);
        return;
    }
    if (jump->model->cuts) {
        open_if(writer, is_cut(writer));
        write_cut(writer);
        close_if(writer);
    }
    accelerate(writer, jump->gravity - jump->release_gravity, "");
}

static void advance_timer(Writer *writer) {
    const Symbol step = counts_seconds(writer) ? writer->point->time_step : symbol_from("1");
    change_value(writer, state_of(writer, writer->lines->sites->timer), '+', step);
}

// Two further branches of an "if": within the window, and after it.
static void write_window(Writer *writer) {
    const Jump *jump = &writer->lines->jump;
    const PatchPoint *point = writer->point;
    const Symbol timer = state_of(writer, writer->lines->sites->timer);
    // Half a frame short, so that no rounding of the timer adds a frame.
    const Symbol limit = duration_of(writer, jump->window - (counts_seconds(writer) ? 0.5 : 0));
    open_else(writer, joined(point->held, writer->syntax->both, joined(timer, "<", limit)));
    write_push(writer, timer);
    advance_timer(writer);
    open_else(writer, NULL);
    assign_value(writer, timer, duration_of(writer, jump->window));
    if (!is_released(writer))
        return;
    open_if(writer, is_released(writer));
    write_release(writer);
    close_if(writer);
}

static const char *purpose_of(const Jump *jump) {
    static const char *const OF_WINDOW[] = {
        [WINDOW_NONE] = "Letting go of the button ends the jump sooner.",
        [WINDOW_THRUSTS] = "Holding the button pushes the jump up, for a time.",
        [WINDOW_FADES] = "Holding the button pushes the jump up, less and less.",
        [WINDOW_SUSTAINS] = "Holding the button holds off gravity, for a time."};
    return OF_WINDOW[model_lines_have_timer(jump) ? jump->model->window : WINDOW_NONE];
}

static void write_rise(Writer *writer) {
    const ModelLines *lines = writer->lines;
    add_line(writer, writer->syntax->comment,
             "The jump is over at its top, or if something else adds speed.");
    open_if(writer, has_ended(writer));
    assign_value(writer, state_of(writer, lines->sites->rising), writer->syntax->no);
    if (model_lines_have_timer(&lines->jump)) {
        write_window(writer);
    } else if (is_released(writer)) {
        open_else(writer, is_released(writer));
        write_release(writer);
    }
    close_if(writer);
    assign_value(writer, state_of(writer, lines->sites->last_speed), writer->point->speed);
    add_statement(writer, writer->point->store);
}

static void write_deferred_rise(Writer *writer) {
    add_line(writer, writer->syntax->comment, "AddForce may act only in the next step.");
    open_if(writer, has_deferred_launch_acted(writer));
    write_rise(writer);
    if (model_lines_have_timer(&writer->lines->jump)) {
        open_else(writer, NULL);
        advance_timer(writer);
    }
    close_if(writer);
}

static void write_step(Writer *writer) {
    const ModelLines *lines = writer->lines;
    add_line(writer, writer->syntax->comment, purpose_of(&lines->jump));
    open_if(writer, state_of(writer, lines->sites->rising));
    add_statement(writer, writer->point->fetch);
    if (lines->sites->is_launch_deferred)
        write_deferred_rise(writer);
    else
        write_rise(writer);
    close_if(writer);
}

static void write_step_in_function(Writer *writer) {
    text_add_char(&writer->text, '\n');
    add_line(writer, "%s", writer->point->function);
    add_line(writer, "{", "");
    writer->depth++;
    write_step(writer);
    close_if(writer);
}

static void write_declarations(Writer *writer) {
    add_line(writer, writer->syntax->declare_flag, writer->lines->sites->rising);
    add_line(writer, writer->syntax->declare_number, writer->lines->sites->last_speed);
    if (model_lines_have_timer(&writer->lines->jump))
        add_line(writer, writer->syntax->declare_number, writer->lines->sites->timer);
}

void model_lines_write(const ModelLines *lines, LinesPart part, const PatchPoint *point,
                       Text *out) {
    Writer writer = {lines, lines->sites->syntax, .point = point};
    if (part == LINES_DECLARATIONS)
        write_declarations(&writer);
    else if (part == LINES_LAUNCH)
        write_launch(&writer);
    else if (point->function)
        write_step_in_function(&writer);
    else
        write_step(&writer);
    text_add(out, writer.text.bytes);
    text_free(&writer.text);
}

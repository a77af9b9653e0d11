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

static Writer writer_at(const ModelLines *lines, const PatchPoint *point) {
    return (Writer){lines, lines->sites->syntax, .point = point};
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

static Symbol rises_faster_than(const Writer *writer, double upward) {
    return symbol_printf("%s %c %s", writer->point->speed,
                         writer->lines->sites->speed_scale > 0 ? '>' : '<',
                         speed_literal(writer, upward));
}

static bool counts_seconds(const Writer *writer) {
    return writer->point->time_step && units_scale_acceleration(writer->lines->jump.units);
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

static void write_launch(Writer *writer) {
    const ModelLines *lines = writer->lines;
    assign_value(writer, state_of(writer, lines->sites->rising), writer->syntax->yes);
    if (!model_has_window(lines->jump.model))
        return;
    if (model_lines_have_timer(&lines->jump))
        assign_value(writer, state_of(writer, lines->sites->timer), literal_of(writer, 0));
    const double first = first_speed(&lines->jump);
    const double gain = (first - lines->launch_speed) * lines->sites->speed_scale;
    const Symbol factor = literal_of(writer, first / lines->launch_speed);
    if (factor == literal_of(writer, 1))
        return;
    add_statement(writer, writer->point->fetch);
    if (lines->sites->is_launch_deferred)
        change_value(writer, writer->point->speed, gain > 0 ? '+' : '-',
                     literal_of(writer, fabs(gain)));
    else
        change_value(writer, writer->point->speed, '*', factor);
    add_statement(writer, writer->point->store);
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

// A scale is applied once. `rising` is the state that ends with it.
static void write_cut(Writer *writer, Symbol rising) {
    const Jump *jump = &writer->lines->jump;
    const Symbol speed = writer->point->speed;
    const int depth = writer->depth;
    open_if(writer, rises_faster_than(writer, fmax(jump->cut_speed, jump->cut_above)));
    if (jump->cut_scale > 0) {
        assign_value(writer, rising, writer->syntax->no);
        change_value(writer, speed, '*', literal_of(writer, jump->cut_scale));
    }
    if (jump->cut_scale > 0 && jump->cut_speed > 0)
        open_if(writer, symbol_printf("%s(%s)", writer->syntax->negation,
                                      rises_faster_than(writer, jump->cut_speed)));
    if (jump->cut_scale == 0 || jump->cut_speed > 0)
        assign_value(writer, speed, speed_literal(writer, jump->cut_speed));
    while (writer->depth > depth)
        close_if(writer);
}

// Until a deferred launch acts, the body is at rest, where an engine's speed is only nearly 0.
static Symbol is_falling(const Writer *writer) {
    const ModelLines *lines = writer->lines;
    const double half_step = lines->jump.gravity * jump_accel_dt(&lines->jump) / 2;
    const Symbol limit =
        lines->sites->is_launch_deferred ? speed_literal(writer, -half_step) : symbol_from("0");
    return symbol_printf("%s %c %s", writer->point->speed,
                         lines->sites->speed_scale > 0 ? '<' : '>', limit);
}

// The state ends at the top of the jump, so that a spring or a knock is never cut short.
static void write_release(Writer *writer) {
    const Jump *jump = &writer->lines->jump;
    const ScriptSyntax *syntax = writer->syntax;
    const Symbol rising = state_of(writer, writer->lines->sites->rising);
    open_if(writer, is_falling(writer));
    assign_value(writer, rising, syntax->no);
    if (jump->model->cuts || has_release_gravity(jump))
        open_else(writer, symbol_printf("%s%s", syntax->negation, writer->point->held));
    if (jump->model->cuts)
        write_cut(writer, rising);
    if (has_release_gravity(jump))
        accelerate(writer, jump->gravity - jump->release_gravity, "");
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

static void write_step(Writer *writer) {
    const ModelLines *lines = writer->lines;
    const PatchPoint *point = writer->point;
    const Symbol timer = state_of(writer, lines->sites->timer);
    // Half a frame short, so that no rounding of the timer adds a frame.
    const Symbol limit =
        duration_of(writer, lines->jump.window - (counts_seconds(writer) ? 0.5 : 0));
    add_line(writer, writer->syntax->comment, purpose_of(&lines->jump));
    open_if(writer, state_of(writer, lines->sites->rising));
    add_statement(writer, point->fetch);
    if (model_lines_have_timer(&lines->jump)) {
        open_if(writer,
                symbol_printf("%s %s %s < %s", point->held, writer->syntax->both, timer, limit));
        write_push(writer, timer);
        change_value(writer, timer, '+',
                     counts_seconds(writer) ? point->time_step : symbol_from("1"));
        open_else(writer, NULL);
        assign_value(writer, timer, duration_of(writer, lines->jump.window));
    }
    write_release(writer);
    if (model_lines_have_timer(&lines->jump))
        close_if(writer);
    add_statement(writer, point->store);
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
    if (model_lines_have_timer(&writer->lines->jump))
        add_line(writer, writer->syntax->declare_number, writer->lines->sites->timer);
}

// `separator` replaces each line's end; NULL for the file's own.
static bool insert_text(Drafts *drafts, Symbol path, size_t offset, const char *text,
                        const char *separator, Error *error) {
    int index;
    if (!drafts_open(drafts, path, SCRIPT_LIMIT_MEBIBYTES, &index, error))
        return false;
    const Text *original = &drafts->items[index].original.text;
    const char *line_end = strstr(original->bytes, "\r\n") ? "\r\n" : "\n";
    Text added = {0};
    if (!separator && offset == original->length && original->bytes[offset - 1] != '\n')
        text_add(&added, line_end);
    for (const char *at = text; *at; at++) {
        if (*at != '\n')
            text_add_char(&added, *at);
        else if (!separator || (at[1] && at[1] != ';'))
            text_add(&added, separator ? separator : line_end);
    }
    draft_replace(&drafts->items[index], (Span){offset, offset}, text_string(&added));
    text_free(&added);
    return true;
}

static bool insert_written(const ModelLines *lines, const PatchPoint *point,
                           void (*write)(Writer *), Drafts *drafts, Error *error) {
    Writer writer = writer_at(lines, point);
    write(&writer);
    const bool ok =
        insert_text(drafts, point->path, point->offset, text_string(&writer.text), NULL, error);
    text_free(&writer.text);
    return ok;
}

static bool insert_on_launchs_line(const ModelLines *lines, Drafts *drafts, Error *error) {
    const PatchSites *sites = lines->sites;
    const char *separator = *sites->syntax->terminator ? " " : "; ";
    Writer writer = writer_at(lines, &sites->launch);
    text_add(&writer.text, sites->lacks_terminator ? "; " : " ");
    write_launch(&writer);
    text_add(&writer.text, sites->needs_braces ? "}" : "");
    // The launch's ";" may have had another statement after it.
    if (!sites->lacks_terminator && !*sites->syntax->terminator)
        text_add_char(&writer.text, ';');
    const bool ok = insert_text(drafts, sites->launch.path, sites->launch.offset, writer.text.bytes,
                                separator, error) &&
                    (!sites->needs_braces ||
                     insert_text(drafts, sites->launch.path, sites->launch_start, "{ ", "", error));
    text_free(&writer.text);
    return ok;
}

bool model_lines_insert(const ModelLines *lines, PointKind kind, Drafts *drafts, Error *error) {
    const PatchSites *sites = lines->sites;
    const PatchPoint *step = &sites->steps[kind], *declarations = &sites->declarations[kind];
    if (declarations->path &&
        !insert_written(lines, declarations, write_declarations, drafts, error))
        return false;
    const bool has_launch =
        sites->shares_line ? insert_on_launchs_line(lines, drafts, error)
                           : insert_written(lines, &sites->launch, write_launch, drafts, error);
    return has_launch &&
           insert_written(lines, step, step->function ? write_step_in_function : write_step, drafts,
                          error);
}

void model_lines_write(const ModelLines *lines, const PatchPoint *point, bool is_launch,
                       Text *out) {
    Writer writer = writer_at(lines, point);
    if (is_launch)
        write_launch(&writer);
    else
        write_step(&writer);
    text_add(out, writer.text.bytes);
    text_free(&writer.text);
}

#include "session/write/preview.h"

#include "base/escape.h"
#include "design/study.h"
#include "io/path.h"
#include "session/levels.h"
#include "settings/format.h"
#include "settings/value_format.h"

#include <math.h>
#include <string.h>

static void add_line(Text *out, char mark, const Text *text, Span number, const char *literal) {
    enum { CONTEXT = 100 }; // bytes kept on each side of the number in a long line
    Span line = span_trim(text->bytes, (Span){span_of_line(text, number.start).start,
                                              span_of_line(text, number.end).end});
    Text shown = {0};
    if (number.start - line.start > CONTEXT)
        line.start = number.start - CONTEXT;
    if (line.end - number.end > CONTEXT)
        line.end = number.end + CONTEXT;
    text_add_span(&shown, text->bytes + line.start, line.end - line.start);
    if (literal)
        text_replace(&shown, number.start - line.start, number.end - number.start, literal);
    for (char *blank = shown.bytes; (blank = strpbrk(blank, "\t\r\n"));)
        *blank = ' ';
    text_printf(out, "%c ", mark);
    escape_for_terminal(out, shown.bytes);
    text_add_char(out, '\n');
    text_free(&shown);
}

static void add_uses(const Number *number, SettingId id, Text *out) {
    enum { MAX_LISTED = 8 };
    const char *name = setting_at(id)->name;
    if (number->site.kind == SITE_WORLD)
        text_printf(out, "  This %s is the whole project's.\n", name);
    for (int i = 0; i < number->uses.count && i < MAX_LISTED; i++) {
        const Quote *use = &number->uses.items[i];
        text_printf(out, "  The same %s is used by ", id == SET_GRAVITY ? name : "number");
        escape_for_terminal(out, use->path);
        if (use->line > 0) {
            text_printf(out, ":%d: ", use->line);
            escape_for_terminal(out, use->text);
        }
        text_add_char(out, '\n');
    }
    if (number->uses.count > MAX_LISTED)
        text_printf(out, "  It has %d more uses.\n", number->uses.count - MAX_LISTED);
    for (int i = 0; i < number->lookalikes.count; i++) {
        text_add(out, "  The same statement at ");
        escape_for_terminal(out, number->lookalikes.items[i].path);
        text_printf(out, ":%d seems to be for something else, and stays.\n",
                    number->lookalikes.items[i].line);
    }
}

void preview_edits(const Write *write, Text *out) {
    const Edits *edits = &write->edits;
    int copies = 0;
    for (int i = 0; i < edits->list.count; i++) {
        const Edit *edit = &edits->list.items[i];
        const Draft *draft = &edits->drafts.items[edit->draft];
        escape_for_terminal(out, draft->path);
        text_printf(out, ":%d (%s", edit->line,
                    edit->jump ? "to keep " : setting_at(edit->setting)->name);
        escape_for_terminal(out, edit->jump ? edit->jump : "");
        if (edit->is_copy)
            text_printf(out, ", copy %d", ++copies);
        text_add(out, edit->is_left_out ? ") is left as it is\n" : ")\n");
        if (edit->is_left_out)
            continue;
        add_line(out, '-', &draft->original.text, edit->span, NULL);
        add_line(out, '+', &draft->original.text, edit->span, edit->literal.text);
        if (!edit->is_copy)
            add_uses(edit->number, edit->setting, out);
    }
}

const Edit *preview_copy(const Write *write, int number) {
    for (int i = 0; i < write->edits.list.count; i++)
        if (write->edits.list.items[i].is_copy && --number == 0)
            return &write->edits.list.items[i];
    return NULL;
}

// Empty where the jump has no such figure.
static Phrase format_figure(const Reading *reading, const Settings *settings, Metric metric) {
    const double figure = reading_figure(reading, settings, metric);
    if (!isfinite(figure))
        return (Phrase){""};
    if (metric == METRIC_APEX)
        return phrase("frame %.0f", figure);
    if (metric == METRIC_AIRTIME)
        return phrase_count(figure, "frame");
    if (metric == METRIC_MIN_HEIGHT && figure == reading_figure(reading, settings, METRIC_HEIGHT))
        return (Phrase){""};
    return format_length(settings, figure);
}

static Symbol describe_fate(const Write *write, int index) {
    static const char *const TEXTS[] = {
        [FATE_UNCHANGED] = "",
        [FATE_KEPT] = "kept",
        [FATE_LEFT] = "left, as asked",
        [FATE_HAS_NO_HEIGHT] = "NOT KEPT: it has no one height",
        [FATE_HAS_NO_NUMBER] = "NOT KEPT: it has no number of its own",
        [FATE_NUMBER_IS_SHARED] = "NOT KEPT: its number has other uses",
        [FATE_IS_IN_DOUBT] = "NOT KEPT: its height is in doubt",
        [FATE_MISSES] = "NOT KEPT: no value was found"};
    const ListedJump *jump = &write->jumps.jumps.items[index];
    const OtherJump *other = &write->others[index];
    const double excess = other->height / jump->reading.figures.of[METRIC_HEIGHT] - 1;
    if (other->fate == FATE_FOLLOWS)
        return symbol_printf("a multiple of %s", write->jumps.jumps.items[jump->multiple_of].name);
    if (other->fate == FATE_KEPT && fabs(excess) > 2 * WRITE_OVER_TOLERANCE)
        return "as near as its number allows";
    return TEXTS[other->fate];
}

static Phrase format_height(const Settings *settings, double height) {
    return height > 0 ? phrase("%s %s", format_digits(height, 5).text, length_unit_name(settings))
                      : phrase("-");
}

static void add_jumps(const Write *write, Text *out) {
    const JumpList *list = &write->jumps;
    if (list->jumps.count > 1)
        text_printf(out, "\n%-15s %-15s %s\n", "jump", "before", "after");
    for (int i = 0; i < list->jumps.count && list->jumps.count > 1; i++) {
        const ListedJump *jump = &list->jumps.items[i];
        Symbol fate = describe_fate(write, i);
        escape_for_terminal(
            out,
            symbol_printf(
                "%-15s %-15s %-*s%s", jump->name,
                format_height(&write->before, jump->reading.figures.of[METRIC_HEIGHT]).text,
                *fate ? 11 : 0, format_height(&write->before, write->others[i].height).text, fate));
        text_add_char(out, '\n');
    }
    for (int i = 0; i < list->notes.count; i++) {
        escape_for_terminal(out, symbol_printf("note: %s", list->notes.line[i]));
        text_add_char(out, '\n');
    }
}

// One line, and none if no level changes or none can be searched.
static void add_levels(const Write *write, Text *out) {
    enum { MOST_NAMED = 3 };
    const Project *project = write->project;
    const Settings *after = &write->result.judged;
    const LevelChange change = {project_settings_before(project, after), *after, &write->jumps,
                                !write->request.leaves_others};
    GameLevels game;
    Error unused;
    int changed = 0;
    const bool has_levels = project_read_levels(project, after, &write->jumps, &game, &unused);
    for (int i = 0; has_levels && i < game.levels.count; i++) {
        Survey survey;
        const bool ok = level_survey(&game, &game.levels.items[i], &change, &survey, &unused);
        const int lost = survey.count[LEDGE_LOST], gained = survey.count[LEDGE_GAINED];
        if (ok && lost + gained > 0 && changed++ < MOST_NAMED) {
            text_add(out, changed == 1 ? "\nLevels: " : "; ");
            escape_for_terminal(out, path_name(survey.level->name));
            text_printf(out, " %s %s", lost > 0 ? "loses" : "gains",
                        phrase_count(lost > 0 ? lost : gained, "platform").text);
            text_add(out, lost > 0 && gained > 0 ? phrase(" and gains %d", gained).text : "");
        }
        survey_free(&survey);
    }
    if (changed > MOST_NAMED)
        text_printf(out, "; %d more change", changed - MOST_NAMED);
    text_add(out, changed > 0 ? ".\n" : "");
    levels_free(&game.levels);
}

void preview_figures(const Write *write, Text *out) {
    static const Metric SHOWN[] = {METRIC_HEIGHT, METRIC_APEX, METRIC_AIRTIME, METRIC_MIN_HEIGHT,
                                   METRIC_DISTANCE};
    text_printf(out, "%-15s %-15s %s\n", "", "before", "after");
    for (int i = 0; i < COUNT_OF(SHOWN); i++) {
        const Phrase before = format_figure(&write->project->reading, &write->before, SHOWN[i]);
        const Phrase after = format_figure(&write->result.reading, &write->result.alone, SHOWN[i]);
        if (*before.text || *after.text)
            text_printf(out, "%-15s %-15s %s\n", metric_label(SHOWN[i]),
                        *before.text ? before.text : "-", *after.text ? after.text : "-");
    }
    add_jumps(write, out);
    add_levels(write, out);
    const Doubts *doubts = &write->result.reading.doubts;
    for (int i = 0; i < doubts->count; i++) {
        if (doubts_have(&write->project->doubts, doubts->items[i].text))
            continue;
        text_add(out, "doubt after the change: ");
        escape_for_terminal(out, doubts->items[i].text);
        text_add_char(out, '\n');
    }
}

void preview_height(const Write *write, Text *out) {
    const Attempt *result = &write->result;
    const Phrase alone = format_figure(&result->reading, &result->alone, METRIC_HEIGHT);
    const Phrase judged = format_figure(&result->reading, &result->judged, METRIC_HEIGHT);
    if (write->project->subject)
        escape_for_terminal(out, write->project->subject);
    else
        text_add(out, write->project->has_jump ? "the game's jump" : "the jump");
    text_printf(out, " is %s high.", alone.text);
    if (strcmp(alone.text, judged.text) != 0)
        text_printf(out, " With the settings that you gave, it is %s.", judged.text);
}

Phrase preview_overshoot(double reached, double target) {
    return phrase("%s, which is %s (%s%%) over", format_number(reached).text,
                  format_digits(reached - target, 4).text,
                  format_digits(100 * (reached / target - 1), 3).text);
}

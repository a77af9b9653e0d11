// The page that lays the textbook's smooth line over the stack.
#include "draw/lesson/cells.h"
#include "draw/lesson/scene.h"
#include "physics/exact.h"
#include "settings/format.h"

#include <math.h>

static void write_textbook(const Page *page, Text *prose) {
    static const char *const IN_GAME[ORDER_COUNT] = {
        "A game keeps a frame's first speed for the whole frame, and so climbs the + marks too",
        "This order uses a frame's average speed, so the + and x marks cancel, except at the end",
        "This order uses a frame's last speed for the whole frame, and so misses the x marks"};
    const WorkedJump *worked = &page->worked;
    const double error = worked->height - worked->textbook;
    if (worked->textbook == 0) {
        text_add(prose, "With no force, the textbook's f*f/(2*g) and the game both give 0. Raise "
                        "the force to compare them.");
        return;
    }
    text_printf(
        prose,
        "The rows are the climbs. The textbook loses speed smoothly, along the line \\. That is a "
        "triangle, f wide and f/g frames tall: half of f*(f/g) is %s. %s. ",
        format_short(worked->textbook).text, IN_GAME[worked->plain.order]);
    if (error == 0)
        text_printf(prose, "Here he also reaches %s.", format_short(worked->height).text);
    else
        text_printf(prose, "He reaches %s: %s %s.", format_short(worked->height).text,
                    format_digits(fabs(error), 3).text, error > 0 ? "more" : "less");
}

typedef enum { PANEL_TEXTBOOK, PANEL_GAME, PANEL_BOTH, PANEL_COUNT } Panel;

// `smooth` and `stepped` are the columns that the textbook and the game have lost.
static void draw_line_of_stack(Pane line, int smooth, int stepped) {
    for (int x = min_int(smooth, stepped); x < line.width; x++) {
        if (x < smooth)
            pane_put(line, x, 0, '+', ROLE_GAIN);
        else if (x < stepped)
            pane_put(line, x, 0, 'x', ROLE_WARNING);
        else
            pane_put(line, x, 0, '=', ROLE_ARC);
    }
}

// `pitch` is in columns for each g.
static void draw_panel(Pane marks, const WorkedJump *worked, Panel panel, double frames_per_row,
                       double pitch) {
    for (int y = 0; y < marks.height; y++) {
        const double time = (y + 0.5) * frames_per_row;
        const int smooth = (int)(time * pitch);
        const int stepped = (int)lround(lost_by(worked, (int)time + 1) * pitch);
        const Pane line = pane_part(marks, 0, y, marks.width, 1);
        draw_line_of_stack(line, panel == PANEL_GAME ? stepped : smooth,
                           panel == PANEL_TEXTBOOK ? smooth : stepped);
        if (panel != PANEL_GAME && smooth < line.width)
            pane_put(line, smooth, 0, '\\', ROLE_HEADING);
    }
}

// What the panel shows of a frame's climb.
static double climb_in(Panel panel, const WorkedJump *worked, int frame) {
    const Plain plain = worked->plain;
    const double before = plain.force - plain.gravity * (frame - 1);
    const double after = fmax(0, before - plain.gravity);
    const double smooth = (before * before - after * after) / (2 * plain.gravity);
    const double stepped = frame <= worked->t ? plain_climb(plain, frame) : 0;
    if (panel == PANEL_BOTH)
        return exact_zero_if_tie(stepped - smooth, plain.force * plain.force / plain.gravity);
    return panel == PANEL_GAME ? stepped : smooth;
}

static int draw_textbook(const Page *page, Pane pane) {
    // A flatter line would fall apart into single marks.
    enum { LABEL_WIDTH = 7, NUMBER_WIDTH = 6, MOST_COLUMNS_A_ROW = 2 };
    const WorkedJump *worked = &page->worked;
    if (worked->textbook == 0) {
        scene_draw(pane, worked, (Scene){.hero = 0});
        return pane.height;
    }
    const double cells = worked->plain.force / worked->plain.gravity;
    const int frames = (int)exact_ceil(cells, 2 * cells), room = pane.height - 2;
    const int rows = frames <= room ? room / frames * frames : room;
    const double frames_per_row = (double)frames / rows;
    const int width = (pane.width - LABEL_WIDTH) / PANEL_COUNT;
    const double pitch =
        fmin((width - NUMBER_WIDTH) / fmax(cells, 1), MOST_COLUMNS_A_ROW / frames_per_row);
    const int marks = max_int(1, (int)lround(cells * pitch));
    const Phrase headings[PANEL_COUNT] = {
        phrase("textbook %s", format_short(worked->textbook).text),
        phrase("game %s", format_short(worked->height).text),
        phrase("difference %s", format_digits(worked->height - worked->textbook, 3).text)};
    pane_text_right(pane, LABEL_WIDTH - 1, 0, ROLE_HEADING, "frame");
    for (int y = 0, labelled = 0; y < rows; y++) {
        const int frame = (int)((y + 0.5) * frames_per_row) + 1;
        if (frame > labelled)
            pane_text_right(pane, LABEL_WIDTH - 1, y + 1, ROLE_TEXT, phrase("%d", frame).text);
        labelled = frame;
    }
    for (Panel panel = 0; panel < PANEL_COUNT; panel++) {
        const Pane column =
            pane_part(pane, LABEL_WIDTH + (int)panel * width, 0, width - 1, rows + 1);
        pane_text_fitted(column, 0, 0, ROLE_HEADING, headings[panel].text);
        draw_panel(pane_part(column, 0, 1, marks, rows), worked, panel, frames_per_row, pitch);
        for (int frame = 1; frames <= room && frame <= frames; frame++) {
            const Phrase climb = format_digits(climb_in(panel, worked, frame), 3);
            if (marks + 1 + text_width(climb.text) <= column.width)
                pane_text(column, marks + 1, 1 + (frame - 1) * rows / frames, ROLE_TEXT,
                          climb.text);
        }
    }
    cells_draw_key(pane_part(pane, 1, rows + 1, pane.width - 1, 1),
                   pane_part(pane, LABEL_WIDTH, 1, pane.width - LABEL_WIDTH, rows),
                   "[\\] the line");
    return rows + 2;
}

const PageKind PAGE_TEXTBOOK = {"Why the textbook is wrong for a game", write_textbook,
                                draw_textbook, NULL, false};

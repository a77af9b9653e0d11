// The page that compares the textbook's smooth speed graph with the game's stepped one.
#include "draw/lesson/page.h"
#include "physics/exact.h"
#include "settings/format.h"

// The length of a frame after the halvings, as a fraction of the example's frame.
static double frame_length(const Page *page) {
    return 1.0 / (1 << page->lesson->halvings);
}

static Plain in_short_frames(const Page *page) {
    const Plain plain = page->worked.plain;
    const double length = frame_length(page);
    return (Plain){plain.force * length, plain.gravity * length * length, plain.order};
}

static void write_textbook(const Page *page, Text *prose) {
    static const char *const EXPLANATIONS[ORDER_COUNT] = {
        "A game keeps a frame's first speed all through it, so each step sticks out by a sliver "
        "(+)",
        "This order keeps a frame's mean speed, so the slivers (+ and x) cancel, except where the "
        "slope reaches 0",
        "This order keeps a frame's last speed all through it, so each step lacks a sliver (x)"};
    const double unrounded = textbook_height(page->worked.plain),
                 height = plain_height(in_short_frames(page));
    const double error =
        exact_denoise(exact_zero_if_tie(height - unrounded, 4 * unrounded), 4 * unrounded);
    if (unrounded == 0) {
        text_add(prose, "With no force, the textbook's f*f/(2*g) and the game both give 0. Raise "
                        "the force to compare them.");
        return;
    }
    text_printf(
        prose,
        "The textbook's %s is the area under a smooth slope of speed, f high and f/g long. %s. ",
        no_wrap("f*f/(2*g) = %s", format_short(unrounded).text).text,
        EXPLANATIONS[page->worked.plain.order]);
    if (error == 0)
        text_printf(prose, "Here the game also reaches %s.", format_short(height).text);
    else
        text_printf(prose, "The game reaches %s: %s %s.", format_short(height).text,
                    format_digits(fabs(error), 3).text, error > 0 ? "more" : "less");
    if (page->lesson->has_keys)
        text_add(prose, " Press d for shorter frames, and the slivers shrink.");
}

// Fills each cell by where its centre lies: "=" under both graphs, "+" under only the game's, and
// "x" under only the textbook's.
static void draw_areas(Pane plot, const Page *page, int rows_per_gravity, int columns_per_frame) {
    const Plain plain = page->worked.plain, stepped = in_short_frames(page);
    const double length = frame_length(page);
    for (int x = 0; x < plot.width; x++) {
        double time = (x + 0.5) / columns_per_frame;
        double step = plain_climb(stepped, floor(time / length) + 1) / length;
        double slope = plain.force - plain.gravity * time;
        for (int y = 0; y < plot.height; y++) {
            double speed = plain.force - (y + 0.5) * plain.gravity / rows_per_gravity;
            if (speed > 0 && speed < step && speed < slope)
                pane_put(plot, x, y, '=', ROLE_ARC);
            else if (speed > 0 && (speed < step || speed < slope))
                pane_put(plot, x, y, speed < step ? '+' : 'x',
                         speed < step ? ROLE_GAIN : ROLE_LOSS);
        }
    }
}

// Draws only the first frames. At the scale of the whole jump, the gaps between the graphs would be
// less than a row.
static int draw_textbook(const Page *page, Pane pane) {
    enum { ROWS_PER_GRAVITY = 1 << LESSON_MAX_HALVINGS, GUTTER = 9, MAX_FRAMES = 3 };
    const Plain plain = page->worked.plain;
    if (plain.force == 0)
        return 0;
    const int frames = clamp_int((pane.height - 2) / ROWS_PER_GRAVITY, 2, MAX_FRAMES);
    const int rows_to_zero = (int)fmin(1e6, ceil(plain.force / plain.gravity * ROWS_PER_GRAVITY));
    const int rows = min_int(rows_to_zero, min_int(frames * ROWS_PER_GRAVITY, pane.height - 2));
    const bool is_cut = rows < rows_to_zero;

    const int columns = min_int(24, (pane.width - GUTTER) / frames / 8 * 8);
    draw_areas(pane_part(pane, GUTTER, 0, frames * columns, rows), page, ROWS_PER_GRAVITY, columns);
    for (int y = 0; y < rows; y++) {
        double speed = plain.force - (double)y / ROWS_PER_GRAVITY * plain.gravity;
        Phrase label = y == 1                                   ? phrase("speed")
                       : y % ROWS_PER_GRAVITY == 0 && speed > 0 ? phrase("%.4g", speed)
                                                                : phrase("%s", "");
        pane_text_right(pane, GUTTER, y, ROLE_TEXT, phrase("%.8s|", label.text).text);
    }
    if (is_cut)
        pane_text_fitted(pane, GUTTER - 1, rows, ROLE_TEXT,
                         ": the = area, under both, goes on down to speed 0");
    for (int frame = 0; frame < frames; frame++) {
        Phrase label = page->lesson->halvings == 0
                           ? phrase("+-- frame %d ", frame + 1)
                           : phrase("+-- now %d frames ", 1 << page->lesson->halvings);
        Pane segment = pane_part(pane, GUTTER - 1 + frame * columns, rows + is_cut, columns, 1);
        pane_fill(segment, '-', ROLE_TEXT);
        pane_text_fitted(segment, 0, 0, ROLE_TEXT, label.text);
    }
    return rows + is_cut + 1;
}

const PageKind PAGE_TEXTBOOK = {"The physics textbook's formula", write_textbook, draw_textbook,
                                NULL, false};
